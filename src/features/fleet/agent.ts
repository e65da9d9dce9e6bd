import { FIELD, isAgentField, ruleNamed } from '../../core/conventions/catalogue';
import { expiryTime } from '../../core/conventions/dates';
import { MINUTE } from '../../core/conventions/durations';
import { bare, type Json } from '../../core/values/json';
import { byText } from '../../core/values/text';
import type { Report } from '../../server/machines';
import type { Snapshot } from '../../server/snapshot';
import type { AgentState } from './roster';

export interface Agent {
  uuid: string;
  state: AgentState;
  /** What has been read of its namespace. */
  values: ReadonlyMap<string, Json>;
  /**
   * These three are absent when it has reported none, or they were not asked for, or may not be
   * read.
   */
  readonly hostname?: string;
  readonly os?: string;
  readonly lastSeen?: number;
  /** Whether the server has said when it was last seen, even if that is never. */
  readonly isSeenKnown?: boolean;
}

/** An agent as the snapshot knows it, now and after later reads. */
export class KnownAgent implements Agent {
  readonly values: ReadonlyMap<string, Json>;

  constructor(
    private readonly snapshot: Snapshot,
    readonly uuid: string,
    readonly state: AgentState,
  ) {
    this.values = snapshot.values(uuid);
  }

  get hostname(): string | undefined {
    return this.snapshot.machines.hostname(this.uuid);
  }

  get os(): string | undefined {
    return this.snapshot.machines.os(this.uuid);
  }

  get lastSeen(): number | undefined {
    return this.snapshot.machines.lastSeen(this.uuid);
  }

  get isSeenKnown(): boolean {
    return isReportKnown(this.snapshot, this, 'seen');
  }
}

/** Whether this report of the agent has been read, or is known not to exist. */
export function isReportKnown(snapshot: Snapshot, { uuid, state }: Agent, report: Report): boolean {
  return state === 'unreported' || snapshot.machines.knows(report, uuid);
}

/** Its stored name. */
export function nameOf({ values }: Agent): string | undefined {
  const name = values.get(FIELD.name.key);
  return name === undefined || name === null || name === '' ? undefined : bare(name);
}

/** The dashboard names an agent that it finds without a name `节点` and the end of its UUID. */
export function hasChosenName(agent: Agent): boolean {
  const name = nameOf(agent);
  return name !== undefined && name !== `节点${agent.uuid.slice(-6)}`;
}

/** What people call it. */
export function labelOf(agent: Agent): string {
  return nameOf(agent) ?? agent.hostname ?? agent.uuid;
}

export function expiryOf({ values }: Agent): number | undefined {
  return expiryTime(values.get(FIELD.expiry.key));
}

/** Whether it has the mark of `agent set --no-renew`. */
export function isLetGo({ values }: Agent): boolean {
  return values.get(FIELD.noRenew.key) === true;
}

/** Seen within a minute; `undefined` when this token cannot tell. */
export function isOnline({ isSeenKnown, lastSeen }: Agent, now: number): boolean | undefined {
  return isSeenKnown ? lastSeen !== undefined && now - lastSeen <= MINUTE : undefined;
}

/** A field's or a column's name in any case and spacing. */
export function foldName(name: string): string {
  return name.toLowerCase().replace(/[\s_-]+/g, '');
}

/** The `metadata_*` and `private_*` keys that these agents hold and the catalogue lacks. */
export function thirdPartyKeys(agents: readonly Agent[]): string[] {
  const keys = new Set<string>();
  for (const { values } of agents) for (const key of values.keys()) keys.add(key);
  return [...keys].filter((key) => isAgentField(key) && !ruleNamed(key)).sort(byText);
}
