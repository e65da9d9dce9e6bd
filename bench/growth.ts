import type { Bench, Case, Figure } from './bench';
import { duration, judged, megabytes, print, roundTrips, table, times } from './report';
import { DELAY } from './server';

const RUNS = 3;
const MOST_GROWTH = 10;
const MOST_MEMORY = 500e6;

export interface Series {
  title: string;
  about: string;
  /** The last is ten times the one before. */
  sizes: number[];
  /** The size that is also run with the delay. */
  slowSize: number;
  label(size: number): string;
  /** Fills the server, and gives the same cases in the same order for every size. */
  prepare(size: number): Promise<Case[]>;
}

/** Prints how the time of each case grows with the data. */
export async function growth(
  bench: Bench,
  { title, about, sizes, slowSize, label, prepare }: Series,
): Promise<void> {
  const rows = new Map<string, { near: Figure[]; far: string[] }>();
  for (const size of sizes) {
    console.error(`${title}: ${label(bench.size(size))}`);
    const cases = await prepare(bench.size(size));
    const near = await bench.measure(cases, RUNS, { weigh: true });
    const far = size === slowSize && (await bench.measure(cases, RUNS, { slow: true }));
    for (const item of cases) {
      const row = rows.get(item.name) ?? { near: [], far: [] };
      rows.set(item.name, row);
      row.near.push(near(item));
      if (far)
        row.far = [duration(far(item).ms), roundTrips(item.name, far(item).trips, item.trips)];
    }
  }

  const cells = [...rows].map(([name, { near, far }]) => {
    const [smaller, largest] = near.slice(-2) as [Figure, Figure];
    const ratio = largest.ms / smaller.ms;
    const limited = (figure: string, target: string, met: boolean): string =>
      met ? figure : judged(`${title}, ${name}`, figure, target, met);
    return [
      name,
      ...near.map(({ ms }) => duration(ms)),
      limited(times(ratio), `at most ${MOST_GROWTH}×`, ratio <= MOST_GROWTH),
      limited(
        megabytes(largest.peak),
        `under ${megabytes(MOST_MEMORY)}`,
        largest.peak < MOST_MEMORY,
      ),
      ...far,
    ];
  });
  const labels = sizes.map((size) => label(bench.size(size)));
  const slow = `${label(bench.size(slowSize))} with ${DELAY} ms`;
  print(
    `## ${title}`,
    `${about}
Medians of ${bench.runs(RUNS)} runs. Growth compares the last two sizes, and memory is the peak at the last.
Their targets, at most ${MOST_GROWTH}× and under ${megabytes(MOST_MEMORY)}, are met unless marked.`,
    table(['Command', ...labels, 'Growth', 'Memory', slow, 'Round trips'], cells),
  );
}
