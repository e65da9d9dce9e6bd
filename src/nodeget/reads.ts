import { chunks, halves } from '../values/collections';
import type { Json } from '../values/json';
import type { Client } from './client';
import { isDenied, isMissingNamespace, isTooLarge } from './replies';

/** An exact key, or a prefix followed by `*`. */
export type Item = { namespace: string; key: string };
export type Row = Item & { value: Json };

const ITEMS_PER_CALL = 50;

/** For a namespace that one reply cannot hold, and for the one named `""`, which no multi-read accepts. */
async function readKeyByKey(client: Client, { namespace, key: pattern }: Item): Promise<Row[]> {
  const { result, error } = pattern.endsWith('*')
    ? await client.ask<string[]>('kv_get_all_keys', { namespace })
    : { result: [pattern], error: undefined };
  if (isMissingNamespace(error)) return [];
  if (error) throw await client.explain(error);
  const keys = result.filter((key) => key.startsWith(pattern.replace('*', '')));
  return Promise.all(
    keys.map(async (key) => ({
      namespace,
      key,
      value: await client.need<Json>('kv_get_value', { namespace, key }),
    })),
  );
}

async function readAll(client: Client, groups: Item[][]): Promise<Row[] | undefined> {
  const parts = await Promise.all(groups.map((group) => readGroup(client, group)));
  return parts.includes(undefined) ? undefined : (parts as Row[][]).flat();
}

async function readGroup(client: Client, items: Item[]): Promise<Row[] | undefined> {
  const first = items[0] as Item;
  if (first.namespace === '') return readKeyByKey(client, first);
  const { result, error } = await client.ask<Row[]>(
    'kv_get_multi_value',
    { namespace_key: items },
    items.length,
  );
  if (!error) return result;
  if (isTooLarge(error))
    return items.length > 1 ? readAll(client, halves(items)) : readKeyByKey(client, first);
  if (isDenied(error)) return undefined;
  throw await client.explain(error);
}

/** The rows for these items, or `undefined` when the token may not read one of them. */
export function readItems(client: Client, items: Item[]): Promise<Row[] | undefined> {
  const unnamed = items.filter(({ namespace }) => namespace === '').map((item) => [item]);
  const named = items.filter(({ namespace }) => namespace !== '');
  return readAll(client, [...chunks(named, ITEMS_PER_CALL), ...unnamed]);
}
