import { MARKER } from '../../core/conventions/namespaces';
import type { Message } from '../../core/language';
import { groupBy } from '../../core/values/collections';
import { fingerprint } from '../../core/values/fingerprint';
import { type Json, sameValue } from '../../core/values/json';
import {
  type Change,
  type Intent,
  type KeyChange,
  keyChanges,
  pathOf,
  remove,
  set,
} from '../../plan/model';
import { mayHaveChanged } from '../../plan/steps';
import { deniedRead } from '../../server/read-errors';
import type { Snapshot } from '../../server/snapshot';
import { msg } from './messages';

export interface Reversal {
  intents: Intent[];
  /** Keys that hold neither the value written nor the old one. */
  conflicts: KeyChange[];
  /** What stays as it is, and why. */
  left: Message[];
  /** Some of the write stands afterwards. */
  isPartial: boolean;
  /** Keys whose write got no answer and is not there now, but could still arrive. */
  unarrived: string[];
}

/** Tells which of a write's keys to take back. */
export type KeyFilter = (namespace: string, key: string) => boolean;

function fitsCheck(
  value: Json | undefined,
  { salt, check }: { salt: string; check: string },
): boolean {
  return value !== undefined && fingerprint(value, salt) === check;
}

function reverseKey(change: KeyChange, snapshot: Snapshot, reversal: Reversal): void {
  const { namespace, key, before, after, secret } = change;
  if (change.before_unknown) {
    const why = change.not_kept ? msg.oldValueNotKept : msg.oldValueHidden;
    reversal.left.push(why({ path: pathOf(change) }));
    reversal.isPartial = true;
    return;
  }
  const restoring =
    before === undefined ? remove(namespace, key) : set(namespace, key, { value: before });
  if (change.after_unknown && snapshot.isUndecodable(namespace, key)) {
    reversal.intents.push(restoring);
    return;
  }
  const now = snapshot.need(namespace, key);
  // A token that may read just this key sees a stored `null` as an absent key.
  const written = after === null && !snapshot.isCertain(namespace, key) ? undefined : after;
  if (sameValue(now, before)) {
    if (change.status === 'unknown') reversal.unarrived.push(pathOf(change));
  } else if (change.after_check ? fitsCheck(now, change.after_check) : sameValue(now, written)) {
    reversal.intents.push({ ...restoring, ...(secret && { secret }) });
  } else {
    reversal.conflicts.push(change);
    reversal.isPartial = true;
  }
}

/** The intents for a namespace that the write created or deleted, given those for its keys. */
function reverseNamespace(
  change: Change,
  forKeys: Intent[],
  snapshot: Snapshot,
  reversal: Reversal,
): Intent[] {
  const { namespace } = change;
  if (change.op === 'delete-namespace') {
    if (change.before_unknown) {
      reversal.left.push(msg.partlyRestored({ namespace, lost: change.lost_keys }));
      reversal.isPartial = true;
    }
    return [{ op: 'create-namespace', namespace }, ...forKeys];
  }
  if (!snapshot.isComplete(namespace)) throw deniedRead(msg.cannotReadNamespace({ namespace }));
  const going = new Set([MARKER]);
  for (const intent of forKeys) if (intent.op === 'delete') going.add(intent.key);
  const staying = [...snapshot.values(namespace).keys()].filter((key) => !going.has(key));
  if (staying.length === 0) return [{ op: 'delete-namespace', namespace }];
  reversal.left.push(msg.namespaceStays({ namespace }));
  return forKeys;
}

/** What would put back the state before these changes, given what the server holds now. */
export async function reverse(
  all: Change[],
  snapshot: Snapshot,
  isChosen: KeyFilter = () => true,
): Promise<Reversal> {
  const made = all.filter(mayHaveChanged);
  const [madeKeys, madeWhole] = [
    made.flatMap(keyChanges),
    made.filter(({ key }) => key === undefined),
  ];
  const keys = madeKeys.filter(({ namespace, key }) => isChosen(namespace, key));
  const whole = madeWhole.filter(({ namespace }) => isChosen(namespace, MARKER));
  const wholeNames = new Set(whole.map(({ namespace }) => namespace));
  await Promise.all([
    snapshot.loadUnder('', wholeNames),
    snapshot.loadKeys(
      keys.filter(({ namespace, before_unknown }) => !before_unknown && !wholeNames.has(namespace)),
    ),
  ]);

  const isPartial = keys.length < madeKeys.length || whole.length < madeWhole.length;
  const reversal: Reversal = { intents: [], conflicts: [], left: [], unarrived: [], isPartial };
  for (const change of keys) reverseKey(change, snapshot, reversal);
  const byNamespace = groupBy(reversal.intents, ({ namespace }) => namespace);
  for (const change of whole) {
    const forKeys = byNamespace.get(change.namespace) ?? [];
    byNamespace.set(change.namespace, reverseNamespace(change, forKeys, snapshot, reversal));
  }
  const isNeeded = ({ op, namespace }: Intent): boolean =>
    op === 'create-namespace'
      ? !snapshot.exists(namespace)
      : op === 'set' || snapshot.exists(namespace) !== false;
  reversal.intents = [...byNamespace.values()].flat().filter(isNeeded);
  // Where a namespace had to stay and nothing else was due, nothing at all has been taken back.
  if (reversal.left.length > 0 && reversal.intents.length === 0) reversal.isPartial = true;
  return reversal;
}
