import type { JsonObject } from '../../core/values/json';
import type { Client } from '../../server/client';
import { means } from '../../server/methods';
import { isTooLarge } from '../../server/replies';
import { newestRows, type Rows, type Span } from '../../server/tables';

export interface Page {
  /** Newest first. */
  rows: { time: number; row: JsonObject }[];
  /** The span may hold more. */
  isFull: boolean;
}

/** The newest rows in a span. */
export async function readPage(
  client: Client,
  of: Rows,
  span: Span,
  count: number,
  fields?: string[],
): Promise<Page> {
  const { method, params } = newestRows(of, span, count, fields);
  const { result, error } = await client.ask(method, params, Math.ceil(count / 100));
  if (isTooLarge(error) && count > 1)
    return readPage(client, of, span, Math.ceil(count / 2), fields);
  if (means(method, error, 'absent')) return { rows: [], isFull: false };
  if (error) throw client.refusal(error);
  const rows = result.map((row) => ({ time: Number(row[of.table.timeField]), row }));
  return { rows: rows.sort((a, b) => b.time - a.time), isFull: rows.length >= count };
}
