import { setTimeout as sleep } from 'node:timers/promises';
import { chunks } from '../../src/core/values/collections';
import { type Bench, ngkv } from '../bench';
import { uuidOf } from '../data';
import { count, duration, megabytes, print, table } from '../report';
import { type Call, send } from '../rpc';

const AGENTS = 20;
const ROWS = 100_000;
const DAY = 86_400_000;
/** The real server answers a report at once, and stores it within this time. */
const STORED_WITHIN = 1000;
/** It drops reports when too many wait to be stored. */
const MOST_WAITING = 5000;

export async function purge(bench: Bench): Promise<void> {
  const uuids = Array.from({ length: AGENTS }, (_, agent) => uuidOf(agent));
  const each = Math.ceil(bench.size(ROWS) / AGENTS);
  const forAll = (call: (uuid: string) => Call): Call[] => uuids.map(call);
  const reportsAt = (time: number): Call[] =>
    forAll((uuid) => ['agent_report_dynamic_summary', { data: { uuid, time, uptime: 5 } }]);
  const empty = (): Promise<unknown> =>
    send(
      bench.server,
      forAll((uuid) => ['agent_delete_dynamic_summary', { conditions: [{ uuid }] }]),
    );

  /** Agents report in turn, so every page of the table holds rows of them all. */
  async function fill(): Promise<void> {
    const now = Date.now();
    const old = Array.from({ length: each }, (_, n) => now - 2 * DAY - (each - n) * 1000);
    // The first reports go alone, since two that register one agent at once collide.
    for (const times of [[now], ...chunks(old, MOST_WAITING / AGENTS)]) {
      await send(bench.server, times.flatMap(reportsAt));
      await sleep(STORED_WITHIN);
    }
  }

  await bench.reset({});
  const cases = [
    ngkv('limits purge --older-than 1d --yes', {
      before: fill,
      prints: `Deleted ${count(each * AGENTS)} rows`,
    }),
    ngkv('limits shrink', { prints: 'Gave back' }),
  ];
  try {
    const how = { builds: [bench.builds[0]] };
    const near = await bench.measure(cases, 3, { ...how, weigh: true });
    const far = await bench.measure(cases, 1, { ...how, slow: true });
    print(
      '## Purging rows',
      `${count(each * AGENTS)} old summaries of ${AGENTS} agents, by the executable. Medians of ${bench.runs(3)} runs.`,
      table(
        ['Command', 'Time', 'Memory', 'Round trips'],
        cases.map((item) => [
          item.name,
          duration(near(item).ms),
          megabytes(near(item).peak),
          `${far(item).trips}`,
        ]),
      ),
    );
  } finally {
    await empty();
    await send(
      bench.server,
      forAll((agent_uuid) => ['agent-uuid_delete', { agent_uuid }]),
    );
  }
}
