import type { Bench, Case, Figure } from './bench';
import { duration, megabytes, print, table, times } from './report';
import { DELAY } from './server';

const RUNS = 3;

export interface Series {
  title: string;
  about: string;
  /** The second is ten times the first. */
  sizes: [number, number];
  label(size: number): string;
  /** Fills the server, and gives the same cases in the same order for every size. */
  prepare(size: number): Promise<Case[]>;
}

/** Prints how the time of each case grows with the data. */
export async function growth(bench: Bench, series: Series): Promise<void> {
  const [small, large] = [bench.size(series.sizes[0]), bench.size(series.sizes[1])];
  const [executable, npm] = bench.builds;
  const few = await series.prepare(small);
  const before = await bench.measure(few, RUNS, { builds: [executable] });
  const many = await series.prepare(large);
  const after = await bench.measure(many, RUNS, { weigh: true });
  const far = await bench.measure(many, 1, { builds: [executable], slow: true });

  const rows = many.map((item, i) => {
    const cells = ({ ms, peak }: Figure): string[] => [
      duration(ms),
      item.isWrapped ? '-' : megabytes(peak),
    ];
    const smaller = before(few[i] as Case).ms;
    return [
      item.name,
      duration(smaller),
      ...cells(after(item)),
      times(after(item).ms / smaller),
      duration(far(item).ms),
      `${far(item).trips}`,
      ...cells(after(item, npm)),
    ];
  });
  const head = [series.label(small), series.label(large), 'Memory', 'Growth', `With ${DELAY} ms`];
  print(
    `## ${series.title}`,
    `${series.about}
Medians of ${bench.runs(RUNS)} runs, and of ${bench.runs(1)} with the delay. The last two columns are the npm package's, and
the others the executable's. All but the first are at the larger size.`,
    table(['Command', ...head, 'Round trips', npm.name, 'Memory'], rows),
  );
}
