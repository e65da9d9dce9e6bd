import { MARKER } from '../../core/conventions/namespaces';
import { usageError } from '../../core/errors';
import { unique } from '../../core/values/collections';
import type { Json } from '../../core/values/json';
import { memberAt, type Pointer, withMember } from '../../core/values/pointer';
import { byText, showPath } from '../../core/values/text';
import { type Intent, remove, risk, set } from '../../plan/model';
import { deniedRead, NoSuchNamespace } from '../../server/read-errors';
import type { Snapshot } from '../../server/snapshot';
import type { Handler } from '../define';
import { carryOut } from '../writing/carry-out';
import { prepare } from '../writing/prepare';
import type * as commands from './delete';
import { LOOK_FIRST } from './member';
import { msg } from './messages';
import { assertKey, assertPrefix } from './shared';

async function keysUnder(snapshot: Snapshot, namespace: string, prefix: string): Promise<string[]> {
  await snapshot.loadWhatCanBe([prefix, MARKER].map((each) => ({ namespace, prefix: each })));
  const keys = snapshot.isComplete(namespace, prefix)
    ? [...snapshot.values(namespace).keys()]
    : await snapshot.keysOf(namespace);
  if (!keys) throw deniedRead(msg.cannotReadPrefix({ path: showPath(namespace, `${prefix}*`) }));
  return keys.filter((key) => key.startsWith(prefix) && key !== MARKER).sort(byText);
}

function withoutMember(
  snapshot: Snapshot,
  namespace: string,
  key: string,
  path: Pointer,
): Intent[] {
  const whole = snapshot.need(namespace, key);
  if (memberAt(whole, path) === undefined) return [];
  return [set(namespace, key, { value: withMember(whole as Json, path, undefined) })];
}

export const del: Handler<typeof commands.del> = async (session, input) => {
  const { ns: namespace, prefix, path } = input;
  if ((input.key.length === 0) === (prefix === undefined)) throw usageError(msg.keysOrPrefix);
  if (path && input.key.length > 1) throw usageError(msg.pathTakesOne);
  input.key.forEach(assertKey);
  assertPrefix(prefix ?? '');
  const snapshot = await session.snapshot();
  const keys =
    prefix === undefined ? unique(input.key) : await keysUnder(snapshot, namespace, prefix);
  const made = await prepare(
    session,
    snapshot,
    keys.map((key) => remove(namespace, key)),
    input,
    {
      decide: path && (() => withoutMember(snapshot, namespace, keys[0] as string, path)),
      risks: (changes) =>
        prefix
          ? [risk('delete-prefix', msg.deletesByPrefix({ count: keys.length, prefix }), changes)]
          : [],
    },
  );
  if (snapshot.exists(namespace) === false) throw new NoSuchNamespace(namespace);

  return carryOut(session, made, input, {
    idle: msg.nothingToDelete({ namespace }),
    rerun: path && (() => LOOK_FIRST),
  });
};
