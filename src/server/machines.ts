import { chunks } from '../core/values/collections';
import { isObject, type Json, type JsonObject } from '../core/values/json';
import type { Client } from './client';
import type { Grants } from './permissions';

/**
 * What agents report of themselves: `system` describes the machine, and `seen` is its newest
 * summary.
 */
export type Report = 'system' | 'seen';

const SOURCES = {
  system: {
    method: 'agent_static_data_multi_last_query',
    field: 'system',
    area: 'static_monitoring',
  },
  seen: {
    method: 'agent_dynamic_summary_multi_last_query',
    field: 'uptime',
    area: 'dynamic_monitoring_summary',
  },
} as const;

/** SQLite fails a call that has to look up over 500 agents, as it must just after a restart. */
const AGENTS_PER_CALL = 250;

function textOf(value: Json | undefined): string | undefined {
  return typeof value === 'string' && value.trim() !== '' ? value.trim() : undefined;
}

/**
 * The newest reports of the agents that have been asked about. Whatever cannot be had is merely
 * unknown.
 */
export class Machines {
  /** `null` for an agent of which the server keeps no such row. */
  private readonly rows = {
    system: new Map<string, JsonObject | null>(),
    seen: new Map<string, JsonObject | null>(),
  };
  private readonly asked = { system: new Set<string>(), seen: new Set<string>() };

  constructor(private readonly client: Client) {}

  private async ask(report: Report, uuids: string[]): Promise<void> {
    const { method, field } = SOURCES[report];
    const { result } = await this.client.ask(
      method,
      { uuids, fields: [field] },
      Math.ceil(uuids.length / 4),
    );
    if (!result) return;
    for (const uuid of uuids) this.rows[report].set(uuid, null);
    for (const row of result) this.rows[report].set(row.uuid, row);
  }

  /**
   * One UUID that the server does not know, or that the token may not ask about, fails a whole
   * call. So only `registered` agents share calls, and each of the `others` gets one of its own.
   */
  async load(
    reports: readonly Report[],
    {
      registered = [],
      others = [],
      grants,
    }: { registered?: string[]; others?: string[]; grants?: Grants },
  ): Promise<void> {
    const calls = reports.flatMap((report) => {
      const { area, field } = SOURCES[report];
      const isDue = (uuid: string): boolean =>
        !this.asked[report].has(uuid) &&
        (grants?.allows(area, 'read', { agent_uuid: uuid }, field) ?? true);
      const groups = [
        ...chunks(registered.filter(isDue), AGENTS_PER_CALL),
        ...chunks(others.filter(isDue), 1),
      ];
      for (const uuid of groups.flat()) this.asked[report].add(uuid);
      return groups.map((uuids) => this.ask(report, uuids));
    });
    await Promise.all(calls);
  }

  /** Takes over the descriptions that were read before, so that only the stale are asked for. */
  keepSystems(earlier: Machines, stale: ReadonlySet<string>): void {
    for (const [uuid, row] of earlier.rows.system) {
      if (stale.has(uuid)) continue;
      this.rows.system.set(uuid, row);
      this.asked.system.add(uuid);
    }
  }

  /** Whether the server has said what it keeps, even if that is nothing. */
  knows(report: Report, uuid: string): boolean {
    return this.rows[report].has(uuid);
  }

  private system(uuid: string): JsonObject {
    const system = this.rows.system.get(uuid)?.system;
    return isObject(system) ? system : {};
  }

  hostname(uuid: string): string | undefined {
    return textOf(this.system(uuid).system_host_name);
  }

  os(uuid: string): string | undefined {
    const {
      system_os_long_version: long,
      system_name: name,
      system_os_version: version,
    } = this.system(uuid);
    return textOf(long) ?? textOf([textOf(name), textOf(version)].join(' '));
  }

  /** The time of the newest summary, by the agent's own clock. */
  lastSeen(uuid: string): number | undefined {
    const row = this.rows.seen.get(uuid);
    return row ? Number(row.timestamp) : undefined;
  }
}
