import { type Bench, type Case, change, ngkv } from '../bench';
import { agents, manifestOf, SETTINGS, uuidOf, writesOf } from '../data';
import { count, duration, megabytes, print, table, times } from '../report';
import { batchesOf } from '../rpc';
import { DELAY } from '../server';

const AGENTS = 1000;
const [READ_RUNS, WRITE_RUNS] = [11, 3];

/** Posts each wave of requests once the one before has been answered. */
function bareClient(bench: Bench, name: string, waves: string[][]): Case {
  const file = bench.file(`${name}.json`, JSON.stringify(waves));
  return { name: 'bare client', run: ({ build }) => [...build.bare, file], prints: 'errors: 0' };
}

/** Prints each command beside its baseline, for both builds. They run in the order of `all`. */
async function compare(bench: Bench, all: Case[], pairs: Case[][], runs: number): Promise<void> {
  const near = await bench.measure(all, runs, { weigh: true });
  const far = await bench.measure(all, 1, { builds: [bench.builds[0]], slow: true });
  const rows = (pairs as [Case, Case][]).flatMap(([item, bare]) =>
    bench.builds.map((build, i) => {
      const [own, base] = [near(item, build), near(bare, build)];
      const delayed = [item, bare].map((each) => (i === 0 ? duration(far(each).ms) : '-'));
      const figures = [duration(own.ms), duration(base.ms), times(own.ms / base.ms)];
      return [item.name, build.name, ...figures, megabytes(own.peak), ...delayed];
    }),
  );
  const slow = [`With ${DELAY} ms`, `Bare client with ${DELAY} ms`];
  print(
    `Medians of ${bench.runs(runs)} runs, and of ${bench.runs(1)} with the delay.`,
    table(['Command', 'Build', 'Time', 'Bare client', 'Ratio', 'Memory', ...slow], rows),
  );
}

export async function reads(bench: Bench): Promise<void> {
  await bench.reset({ ...SETTINGS, ...agents(bench.size(AGENTS)) });
  const pairs: Case[][] = [];
  for (const words of ['agent list', 'export']) {
    const item = ngkv(words, { prints: uuidOf(0) });
    const { requests } = await bench.once(item, { slow: true });
    // ngkv may ask for what a server does not offer, so some replies can be errors.
    pairs.push([item, { ...bareClient(bench, words, requests), prints: 'errors:' }]);
  }
  print(
    '## Reading a fleet',
    `${count(bench.size(AGENTS))} agents. The bare client posts the very requests that ngkv made, on the same runtime, and
only parses the replies.`,
  );
  await compare(bench, pairs.flat(), pairs, READ_RUNS);
}

export async function apply(bench: Bench): Promise<void> {
  const [old, wanted] = [agents(bench.size(AGENTS)), agents(bench.size(AGENTS), 1)];
  const restore = writesOf(old);
  await bench.reset(old);

  // The baseline writes the old values back, so that every write of every case is a change.
  const command = `apply ${bench.file('wanted.yaml', manifestOf(wanted))} --yes`;
  const first = change('`apply`', restore.length, command);
  const again = ngkv(command, { name: '`apply` again, nothing changed' });
  const bare = bareClient(bench, 'writes', [batchesOf(bench.server.token, restore)]);
  print(
    '## Bulk writes',
    `${count(restore.length)} changed keys of ${count(bench.size(AGENTS))} agents, from YAML. The bare client only writes as many, on the
same runtime, in batches of 250, four at a time.`,
  );
  const pairs = [first, again].map((item) => [item, bare]);
  await compare(bench, [first, again, bare], pairs, WRITE_RUNS);
}
