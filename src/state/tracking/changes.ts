import { MARKER } from '../../core/conventions/namespaces';
import { MASK } from '../../core/conventions/secret-signs';
import type { Secrets } from '../../core/conventions/secrets';
import { groupBy } from '../../core/values/collections';
import { byText, sortedEntries } from '../../core/values/text';
import { type Change, placeId } from '../../plan/model';
import type { Found } from './known-state';

/** Changes made elsewhere that can be one history entry: no key is in it twice. */
export interface Batch {
  since: number;
  changes: Change[];
}

/** What a run knows beside the changes themselves. */
interface Circumstances {
  isGone(namespace: string): boolean;
  /** Whether some run has looked at every key of the namespace. */
  wasWhole(namespace: string): boolean;
  secrets: Secrets;
  salt: string;
}

function keyChange(
  { namespace, key, before, after }: Found,
  { secrets, salt }: Circumstances,
): Change {
  const change: Change = { op: after ? 'set' : 'delete', namespace, key, status: 'applied' };
  if (before && 'value' in before) change.before = before.value;
  else if (before) Object.assign(change, { before_unknown: true, not_kept: true });
  if (after && 'value' in after) change.after = after.value;
  const isSecret = [change.before, change.after].some((value) =>
    secrets.covers(namespace, key, value),
  );
  if (after && 'check' in after)
    Object.assign(change, { after: MASK, after_unknown: true, after_check: { salt, ...after } });
  return isSecret ? { ...change, secret: true } : change;
}

function namespaceChanges(namespace: string, own: Found[], circumstances: Circumstances): Change[] {
  const keys = own.filter(({ key }) => key !== MARKER).sort((a, b) => byText(a.key, b.key));
  const changes = keys.map((each) => keyChange(each, circumstances));
  const marker = own.find(({ key }) => key === MARKER);
  if (marker && !marker.before)
    return [{ op: 'create-namespace', namespace, status: 'applied' }, ...changes];
  if (!marker || !circumstances.isGone(namespace) || changes.some(({ op }) => op !== 'delete'))
    return changes;
  const kept = changes.filter((change) => !change.before_unknown);
  const before = Object.fromEntries(kept.map((change) => [change.key, change.before]));
  const gone: Change = { op: 'delete-namespace', namespace, before, status: 'applied' };
  const lost = changes.flatMap(({ before_unknown, key = '' }) => (before_unknown ? key : []));
  if (lost.length > 0) return [{ ...gone, before_unknown: true, lost_keys: lost }];
  return [circumstances.wasWhole(namespace) ? gone : { ...gone, before_unknown: true }];
}

/**
 * A key that others changed both before and after a write of ours is in two batches, the older
 * first.
 */
export function batchesOf(found: Found[], circumstances: Circumstances): Batch[] {
  const seen = new Map<string, number>();
  const rounds = groupBy(found, ({ namespace, key }) => {
    const round = (seen.get(placeId(namespace, key)) ?? 0) + 1;
    seen.set(placeId(namespace, key), round);
    return round;
  });
  const batches = [...rounds.values()].map((round) => {
    const byNamespace = sortedEntries(groupBy(round, ({ namespace }) => namespace));
    return {
      since: round.reduce((earliest, { since }) => Math.min(earliest, since), Infinity),
      changes: byNamespace.flatMap(([namespace, own]) =>
        namespaceChanges(namespace, own, circumstances),
      ),
    };
  });
  return batches.filter(({ changes }) => changes.length > 0);
}
