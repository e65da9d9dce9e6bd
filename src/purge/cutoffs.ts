import type { Client } from '../nodeget/client';
import { CODE, isTooLarge } from '../nodeget/replies';
import { MAX_ROWS, newestRows, type Rows } from '../nodeget/tables';
import { chunks } from '../values/collections';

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

/** About this many rows are asked for at once, which bounds memory however large the fleet and the cap. */
const ROWS_IN_FLIGHT = 400_000;

/** The times of the newest rows in a span, newest first, and whether the span may hold more. */
async function page(
  client: Client,
  rows: Rows,
  from: number,
  to: number,
  count: number,
): Promise<{ times: number[]; full: boolean }> {
  const { method, params } = newestRows(rows, from, to, count);
  const { result, error } = await client.ask<Record<string, number>[]>(
    method,
    params,
    Math.ceil(count / 100),
  );
  if (isTooLarge(error) && count > 1) return page(client, rows, from, to, Math.ceil(count / 2));
  if (error?.code === CODE.notFound) return { times: [], full: false };
  if (error) throw await client.explain(error);
  const times = result.map((row) => row[rows.table.timeField] as number).sort((a, b) => b - a);
  return { times, full: times.length >= count };
}

async function cutoffOf(
  client: Client,
  rows: Rows,
  { window, maxRecords }: Keep,
  now: number,
): Promise<Cutoff> {
  const cutoff: Cutoff = {};
  let [wanted, to] = [maxRecords ?? 1, now];
  for (;;) {
    const { times, full } = await page(
      client,
      rows,
      cutoff.keepFrom ?? 0,
      to,
      Math.min(wanted, MAX_ROWS),
    );
    cutoff.newest ??= times[0];
    // A window that reaches back beyond 1970 holds every row.
    if (cutoff.newest !== undefined && window !== undefined && window <= cutoff.newest)
      cutoff.keepFrom = cutoff.newest - window;
    const oldest = times.at(-1);
    if (maxRecords === undefined || oldest === undefined || oldest < (cutoff.keepFrom ?? oldest))
      return cutoff;
    if (times.length >= wanted) return { ...cutoff, keepFrom: oldest };
    if (!full) return cutoff;

    // The page may end among rows of one time, so the next starts with that time and counts them whole.
    const newer = times.indexOf(oldest);
    if (newer > 0) [wanted, to] = [wanted - newer, oldest];
    else [wanted, to, cutoff.inexact] = [wanted - times.length, oldest - 1, true];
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
    cutoffs.push(await Promise.all(group.map((target) => cutoffOf(client, target, target, now))));
  }
  return cutoffs.flat();
}
