import type { Bench } from '../bench';
import { smallCases } from '../cases';
import { agents, SETTINGS } from '../data';
import { duration, print, table } from '../report';
import { DELAY } from '../server';

const RUNS = 5;

export async function commands(bench: Bench): Promise<void> {
  await bench.reset({ ...SETTINGS, ...agents(10) });
  const { builds } = bench;
  const all = smallCases(bench);
  const near = await bench.measure(all, RUNS);
  const far = await bench.measure(all, 1, { builds: [builds[0]], slow: true });
  print(
    '## Small commands',
    `Ten agents. Medians of ${bench.runs(RUNS)} runs, and of ${bench.runs(1)} of the executable with the delay.`,
    table(
      ['Command', ...builds.map(({ name }) => name), `With ${DELAY} ms`, 'Round trips'],
      all.map((item) => [
        item.name,
        ...builds.map((build) => duration(near(item, build).ms)),
        duration(far(item).ms),
        `${far(item).trips}`,
      ]),
    ),
  );
}
