import {
  type Change,
  type Intent,
  keyChanges,
  mayHaveChanged,
  pathOf,
  remove,
  set,
} from '../changes/model';
import { MARKER } from '../conventions/namespaces';
import { deniedRead, type Snapshot } from '../nodeget/snapshot';
import { groupBy } from '../values/collections';
import { sameValue } from '../values/json';

export interface Reversal {
  intents: Intent[];
  /** Keys that hold neither the value written nor the old one. */
  conflicts: string[];
  /** What stays as it is, and why. */
  left: string[];
}

/** What would put back the state before these changes, given what the server holds now. */
export async function reverse(all: Change[], snapshot: Snapshot): Promise<Reversal> {
  const changes = all.filter(mayHaveChanged);
  const keys = changes.flatMap(keyChanges);
  const whole = changes.filter(({ key }) => key === undefined);
  const wholeNames = new Set(whole.map(({ namespace }) => namespace));
  await Promise.all([
    snapshot.loadUnder('', wholeNames),
    snapshot.loadKeys(
      keys.filter(({ namespace, before_unknown }) => !before_unknown && !wholeNames.has(namespace)),
    ),
  ]);

  const reversal: Reversal = { intents: [], conflicts: [], left: [] };
  for (const change of keys) {
    const { namespace, key, before, after, secret } = change;
    if (change.before_unknown) {
      reversal.left.push(
        `${pathOf(change)} is left alone: its old value was hidden from the token that wrote it.`,
      );
      continue;
    }
    const now = snapshot.need(namespace, key);
    if (sameValue(now, before)) continue;
    // A token that may read just this key sees a stored `null` as an absent key.
    const written = after === null && !snapshot.isComplete(namespace, key) ? undefined : after;
    if (!sameValue(now, written)) reversal.conflicts.push(pathOf(change));
    else {
      const intent =
        before === undefined ? remove(namespace, key) : set(namespace, key, { value: before });
      reversal.intents.push({ ...intent, ...(secret && { secret }) });
    }
  }

  const byNamespace = groupBy(reversal.intents, ({ namespace }) => namespace);
  for (const { op, namespace, before_unknown } of whole) {
    const own = byNamespace.get(namespace) ?? [];
    if (op === 'delete-namespace') {
      byNamespace.set(namespace, [{ op: 'create-namespace', namespace }, ...own]);
      if (before_unknown)
        reversal.left.push(
          `${namespace} gets back only the keys that the token that deleted it could read.`,
        );
      continue;
    }
    if (!snapshot.isComplete(namespace))
      throw deniedRead(`all of ${namespace}, so it cannot tell whether to remove it`);
    const going = new Set(own.map((intent) => intent.op === 'delete' && intent.key)).add(MARKER);
    if ([...snapshot.values(namespace).keys()].every((key) => going.has(key)))
      byNamespace.set(namespace, [{ op: 'delete-namespace', namespace }]);
    else reversal.left.push(`${namespace} stays: other keys have been written to it.`);
  }
  return { ...reversal, intents: [...byNamespace.values()].flat() };
}
