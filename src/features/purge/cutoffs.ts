import { chunks } from '../../core/values/collections';
import type { Client } from '../../server/client';
import { MAX_ROWS, type Rows } from '../../server/tables';
import { readPage } from './rows';

export interface Keep {
  /** Milliseconds back from the newest row. */
  window?: number;
  maxRecords?: number;
}

export interface Cutoff {
  /** The time of the oldest row to keep; absent when nothing is to be deleted. */
  keepFrom?: number;
  /** The newest row that is not in the future; absent when there is none. */
  newest?: number;
  /** More rows share one time than a query can count, so more than `maxRecords` may stay. */
  inexact?: boolean;
}

/**
 * About this many rows are asked for at once, which bounds memory however large the fleet and the
 * cap.
 */
const ROWS_IN_FLIGHT = 400_000;

function windowStart(newest: number | undefined, window: number | undefined): number | undefined {
  if (newest === undefined || window === undefined) return undefined;
  // A window that reaches back beyond 1970 holds every row.
  return window <= newest ? newest - window : undefined;
}

async function cutoffOf(client: Client, target: Rows & Keep, now: number): Promise<Cutoff> {
  const cutoff: Cutoff = {};
  let stillToCount = target.maxRecords ?? 1;
  let to = now;
  for (;;) {
    const span = { from: cutoff.keepFrom ?? 0, to };
    const { rows, isFull } = await readPage(client, target, span, Math.min(stillToCount, MAX_ROWS));
    cutoff.newest ??= rows[0]?.time;
    cutoff.keepFrom = windowStart(cutoff.newest, target.window);

    const oldest = rows.at(-1)?.time;
    if (target.maxRecords === undefined || oldest === undefined) return cutoff;
    const isPastWindow = cutoff.keepFrom !== undefined && oldest < cutoff.keepFrom;
    if (isPastWindow) return cutoff;
    if (rows.length >= stillToCount) return { ...cutoff, keepFrom: oldest };
    if (!isFull) return cutoff;

    const newer = rows.filter(({ time }) => time > oldest).length;
    if (newer > 0) {
      // The page may end among rows of one time, so the next starts with that time and counts them
      // whole.
      stillToCount -= newer;
      to = oldest;
    } else {
      // The whole page has one time. There may be more such rows, and no query can reach them.
      stillToCount -= rows.length;
      to = oldest - 1;
      cutoff.inexact = true;
    }
  }
}

/** Where to cut each set of rows. Questions about all of them share round trips, page by page. */
export async function findCutoffs(
  client: Client,
  targets: (Rows & Keep)[],
  now: number,
): Promise<Cutoff[]> {
  const pageSize = Math.min(targets[0]?.maxRecords ?? 1, MAX_ROWS);
  const cutoffs: Cutoff[][] = [];
  for (const group of chunks(targets, Math.floor(ROWS_IN_FLIGHT / pageSize))) {
    cutoffs.push(await Promise.all(group.map((target) => cutoffOf(client, target, now))));
  }
  return cutoffs.flat();
}
