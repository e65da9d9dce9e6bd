import { remove, type WriteOptions } from '../changes/model';
import { readFor } from '../changes/read';
import { write } from '../changes/write';
import type { Context } from '../cli/context';
import { MARKER } from '../conventions/namespaces';
import { usageError } from '../errors';
import { deniedRead, noSuchNamespace, type Snapshot } from '../nodeget/snapshot';
import { unique } from '../values/collections';
import { byText, plural, quote } from '../values/text';
import { assertKey, assertPrefix } from './key-shared';

async function keysUnder(snapshot: Snapshot, namespace: string, prefix: string): Promise<string[]> {
  await snapshot.load([prefix, MARKER].map((each) => ({ namespace, prefix: each })));
  const keys = snapshot.isComplete(namespace, prefix)
    ? [...snapshot.values(namespace).keys()]
    : await snapshot.client.may<string[]>('kv_get_all_keys', { namespace });
  if (!keys) throw deniedRead(`${namespace}/${prefix}*, so it cannot tell which keys to delete`);
  return keys.filter((key) => key.startsWith(prefix) && key !== MARKER).sort(byText);
}

export async function del(
  context: Context,
  input: WriteOptions & { ns: string; key: string[]; prefix?: string },
): Promise<void> {
  const { ns: namespace, prefix } = input;
  if ((input.key.length === 0) === (prefix === undefined))
    throw usageError('Give either keys or --prefix.');
  input.key.forEach(assertKey);
  assertPrefix(prefix ?? '');
  const snapshot = await context.snapshot();
  const keys =
    prefix === undefined ? unique(input.key) : await keysUnder(snapshot, namespace, prefix);
  const intents = keys.map((key) => remove(namespace, key));
  await readFor(intents, snapshot);
  if (snapshot.exists(namespace) === false) throw noSuchNamespace(namespace);
  const risk = (): string | undefined =>
    prefix && `deletes ${plural(keys.length, 'key')} by the prefix ${quote(prefix)}`;
  await write(
    context,
    { intents, snapshot, risk, idle: `Nothing to delete in ${namespace}.` },
    input,
  );
}
