import { chunks, halves } from '../core/values/collections';
import type { Json } from '../core/values/json';
import type { Client } from './client';
import { means } from './methods';
import { NoSuchNamespace, undecodableKey } from './read-errors';
import { isDenied, isTooLarge } from './replies';

/** An exact key, or a prefix followed by `*`. */
export type Item = { namespace: string; key: string };
/** It has no value when the server cannot decode the one that it holds. */
export type Row = Item & { value?: Json };

const ITEMS_PER_CALL = 50;

/**
 * A namespace's keys, the marker included; `'absent'` when it has none, `'denied'` when it may not
 * be listed.
 */
export async function listKeys(
  client: Client,
  namespace: string,
): Promise<string[] | 'absent' | 'denied'> {
  const { result, error } = await client.ask('kv_get_all_keys', { namespace });
  if (!error) return result;
  if (means('kv_get_all_keys', error, 'absent')) return 'absent';
  if (isDenied(error)) return 'denied';
  throw client.refusal(error);
}

async function readRow(client: Client, item: Item): Promise<Row | undefined> {
  const { result, error } = await client.ask('kv_get_value', item);
  if (!error) return { ...item, value: result };
  if (means('kv_get_value', error, 'absent')) return undefined;
  if (means('kv_get_value', error, 'undecodable')) return item;
  throw client.refusal(error);
}

/**
 * For a namespace that one reply cannot hold or decode, and for `""`, which no multi-read accepts.
 */
async function readKeyByKey(
  client: Client,
  { namespace, key: pattern }: Item,
): Promise<Row[] | undefined> {
  const listed = pattern.endsWith('*') ? await listKeys(client, namespace) : [pattern];
  if (typeof listed === 'string') return listed === 'absent' ? [] : undefined;
  const keys = listed.filter((key) => key.startsWith(pattern.replace('*', '')));
  const rows = await Promise.all(keys.map((key) => readRow(client, { namespace, key })));
  return rows.filter((row) => row !== undefined);
}

async function readAll(client: Client, groups: Item[][]): Promise<Row[] | undefined> {
  const parts = await Promise.all(groups.map((group) => readGroup(client, group)));
  return parts.includes(undefined) ? undefined : (parts as Row[][]).flat();
}

async function readGroup(client: Client, items: Item[]): Promise<Row[] | undefined> {
  const first = items[0] as Item;
  if (first.namespace === '') return readKeyByKey(client, first);
  const { result, error } = await client.ask(
    'kv_get_multi_value',
    { namespace_key: items },
    items.length,
  );
  if (!error) return result;
  if (isDenied(error)) return undefined;
  if (!isTooLarge(error) && !means('kv_get_multi_value', error, 'undecodable'))
    throw client.refusal(error);
  if (items.length > 1) return readAll(client, halves(items));
  const rows = await readKeyByKey(client, first);
  if (!rows) throw client.refusal(error);
  return rows;
}

/** The rows for these items, or `undefined` when the token may not read one of them. */
export function readItems(client: Client, items: Item[]): Promise<Row[] | undefined> {
  const unnamed = items.filter(({ namespace }) => namespace === '').map((item) => [item]);
  const named = items.filter(({ namespace }) => namespace !== '');
  return readAll(client, [...chunks(named, ITEMS_PER_CALL), ...unnamed]);
}

/**
 * A token that can neither list keys nor read by prefix cannot tell, and takes the key for absent.
 */
async function isStored(client: Client, { namespace, key }: Item): Promise<boolean> {
  const listed = await listKeys(client, namespace);
  if (listed !== 'denied') return listed !== 'absent' && listed.includes(key);
  const rows = await readItems(client, [{ namespace, key: `${key}*` }]);
  return rows?.some((row) => row.key === key) ?? false;
}

/**
 * One value in one call, or `undefined` for an absent key, for which the server answers `null` too.
 */
export async function readKey(client: Client, item: Item): Promise<Json | undefined> {
  const row = await readRow(client, item);
  if (!row) throw new NoSuchNamespace(item.namespace);
  if (row.value === undefined) throw undecodableKey(item.namespace, item.key);
  return row.value !== null || (await isStored(client, item)) ? row.value : undefined;
}

/**
 * Whether a namespace exists, by way of a key that the token may read; `undefined` when it may not.
 */
export async function probeNamespace(client: Client, item: Item): Promise<boolean | undefined> {
  const { error } = await client.ask('kv_get_value', item);
  return !error || (means('kv_get_value', error, 'absent') ? false : undefined);
}
