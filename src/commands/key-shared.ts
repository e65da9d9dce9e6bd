import type { Context } from '../cli/context';
import { usageError } from '../errors';
import { deniedRead, noSuchNamespace } from '../nodeget/snapshot';
import type { Json } from '../values/json';
import { quote } from '../values/text';

export function assertKey(key: string): void {
  if (key.includes('*'))
    throw usageError(
      `A key cannot hold a *: ${quote(key)}.`,
      'To reach many keys, give their prefix: `key list NS PREFIX`, `key del NS --prefix PREFIX`.',
    );
}

export function assertPrefix(prefix: string): void {
  if (prefix.includes('*'))
    throw usageError(
      `A prefix is plain text, not a pattern: ${quote(prefix)}.`,
      'Leave out the *.',
    );
}

/** The keys under a prefix. A narrow token gets those that it may read, and is told so unless `quiet`. */
export async function readUnder(
  context: Context,
  namespace: string,
  prefix: string,
  quiet = false,
): Promise<Map<string, Json>> {
  const snapshot = await context.snapshot();
  await snapshot.loadUnder(prefix, [namespace]);
  if (snapshot.exists(namespace) === false) throw noSuchNamespace(namespace);
  const values = new Map(snapshot.values(namespace));
  if (snapshot.isComplete(namespace, prefix)) return values;
  if (!snapshot.mayReadUnder(namespace, prefix)) throw deniedRead(`${namespace}/${prefix}*`);
  if (!quiet)
    context.out.warn(`This token may read only some keys of ${namespace}; there may be others.`);
  return values;
}
