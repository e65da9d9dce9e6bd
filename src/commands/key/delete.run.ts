import { remove } from '../../changes/model';
import { MARKER } from '../../conventions/namespaces';
import { usageError } from '../../errors';
import { deniedRead, NoSuchNamespace } from '../../nodeget/read-errors';
import type { Snapshot } from '../../nodeget/snapshot';
import { unique } from '../../values/collections';
import { byText, plural, quote } from '../../values/text';
import type { Handler } from '../define';
import { carryOut, plan } from '../writing/carry-out';
import type * as commands from './delete';
import { assertKey, assertPrefix } from './shared';

async function keysUnder(snapshot: Snapshot, namespace: string, prefix: string): Promise<string[]> {
  await snapshot.loadWhatCanBe([prefix, MARKER].map((each) => ({ namespace, prefix: each })));
  const keys = snapshot.isComplete(namespace, prefix)
    ? [...snapshot.values(namespace).keys()]
    : await snapshot.keysOf(namespace);
  if (!keys) throw deniedRead(`${namespace}/${prefix}*, so it cannot tell which keys to delete`);
  return keys.filter((key) => key.startsWith(prefix) && key !== MARKER).sort(byText);
}

export const del: Handler<typeof commands.del> = async (session, input) => {
  const { ns: namespace, prefix } = input;
  if ((input.key.length === 0) === (prefix === undefined))
    throw usageError('Give either keys or --prefix.');
  input.key.forEach(assertKey);
  assertPrefix(prefix ?? '');
  const snapshot = await session.snapshot();
  const keys =
    prefix === undefined ? unique(input.key) : await keysUnder(snapshot, namespace, prefix);
  const made = await plan(
    session,
    snapshot,
    keys.map((key) => remove(namespace, key)),
    input,
  );
  if (snapshot.exists(namespace) === false) throw new NoSuchNamespace(namespace);
  if (prefix && keys.length > 0)
    made.risks.unshift(`deletes ${plural(keys.length, 'key')} by the prefix ${quote(prefix)}`);
  return carryOut(session, made, input, { idle: `Nothing to delete in ${namespace}.` });
};
