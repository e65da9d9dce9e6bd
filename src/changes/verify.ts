import type { Client } from '../nodeget/client';
import { Snapshot } from '../nodeget/snapshot';
import { sameValue } from '../values/json';
import type { Change } from './model';
import { stateOf } from './plan';

/** What the server holds now of the thing that a change touches. */
export type Standing = 'before' | 'after' | 'other' | 'hidden';

function standingOf(change: Change, fresh: Snapshot): Standing {
  if (change.key === undefined && fresh.exists(change.namespace) === false) return 'after';
  const { before: now, before_unknown } = stateOf(fresh, change);
  if (change.key !== undefined && before_unknown) return 'hidden';
  if (change.key !== undefined && sameValue(now, change.after)) return 'after';
  return sameValue(now, change.before) ? 'before' : 'other';
}

/** Reads again, in one round trip, what these sets and deletes touch. */
export async function standings(client: Client, changes: Change[]): Promise<Standing[]> {
  const fresh = new Snapshot(client);
  await Promise.all([
    fresh.loadKeys(
      changes.flatMap(({ namespace, key }) => (key === undefined ? [] : { namespace, key })),
    ),
    fresh.loadWhatCanBe(
      changes.flatMap(({ namespace, key }) => (key === undefined ? { namespace, prefix: '' } : [])),
    ),
  ]);
  return changes.map((change) => standingOf(change, fresh));
}
