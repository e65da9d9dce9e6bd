import { type JsonObject, sameValue } from '../../core/values/json';
import type { Client } from '../../server/client';
import { means } from '../../server/methods';
import type { Rows } from '../../server/tables';
import { readPage } from './rows';

// The server stores a static report only once, however often the agent repeats it. So the row that
// describes the machine now need not be its newest: it may date from before its clock was set, or a
// rollback.

export const STATIC_FIELDS = ['cpu', 'system', 'gpu'];
const PAGE = 100;

export interface StaticCut {
  /** The spans to delete, each up to a time and from just after the spared row before it. */
  spans: { from?: number; to: number }[];
  /** The token may read only part of each row, so every row that agrees in that part is spared. */
  isUnsure: boolean;
}

async function readableFields(client: Client, uuid: string): Promise<string[]> {
  const { grants } = await client.identity();
  return STATIC_FIELDS.filter(
    (field) => grants?.allows('static_monitoring', 'read', { agent_uuid: uuid }, field) ?? true,
  );
}

async function latestRow(
  client: Client,
  uuid: string,
  fields: string[],
): Promise<JsonObject | undefined> {
  const method = 'agent_static_data_multi_last_query';
  const { result, error } = await client.ask(method, { uuids: [uuid], fields });
  if (error && !means(method, error, 'absent')) throw client.refusal(error);
  return result?.[0];
}

/** The times of the rows that are, or may be, what the server gives as the agent's latest. */
async function currentTimes(client: Client, rows: Rows, fields: string[]): Promise<number[]> {
  const pageUpTo = (to: number, count = PAGE) =>
    readPage(client, rows, { from: 0, to }, count, fields);
  let [latest, page] = await Promise.all([
    latestRow(client, rows.uuid as string, fields),
    pageUpTo(Number.MAX_SAFE_INTEGER),
  ]);
  const times: number[] = [];
  for (;;) {
    const matches = page.rows.filter(
      ({ row }) => latest && fields.every((field) => sameValue(row[field], latest[field])),
    );
    times.push(...matches.map(({ time }) => time));
    if (times.length > 0 && fields.length === STATIC_FIELDS.length) return times.slice(0, 1);
    const [newest, oldest] = [page.rows[0]?.time, page.rows.at(-1)?.time];
    if (!latest || !page.isFull || oldest === undefined) return times;
    // The page may end among rows of one time, so the next starts with that time, unless all had
    // it.
    page = await pageUpTo(oldest === newest ? oldest - 1 : oldest, 10 * PAGE);
  }
}

/** The rows of this agent to spare when those before some time are deleted. */
export async function staticCutter(
  client: Client,
  rows: Rows,
): Promise<(keepFrom: number) => StaticCut> {
  const fields = await readableFields(client, rows.uuid as string);
  const times = await currentTimes(client, rows, fields);
  return (keepFrom) => {
    const spared = [...new Set(times)].filter((time) => time < keepFrom).sort((a, b) => a - b);
    const spans = [...spared, keepFrom].map((next, i) => {
      const previous = spared[i - 1];
      return { from: previous === undefined ? undefined : previous + 1, to: next - 1 };
    });
    return {
      spans: spans.filter(({ from = -Infinity, to }) => from <= to),
      isUnsure: spared.length > 0 && fields.length < STATIC_FIELDS.length,
    };
  };
}
