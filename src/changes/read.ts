import { FIELD, LIMIT_PREFIX, LIMITS } from '../conventions/catalogue';
import { GLOBAL, isUuid, MARKER } from '../conventions/namespaces';
import type { Item } from '../nodeget/reads';
import type { Snapshot } from '../nodeget/snapshot';
import { groupBy } from '../values/collections';
import { locationRemarks } from './location-cron';
import type { Intent } from './model';

/** The key that an intent touches, and those that its report and its confirmation depend on. */
function keysFor(intent: Intent): Item[] {
  const { namespace } = intent;
  // The server would fail the whole read for a key with a *, which the plan refuses with its origin.
  if (!('key' in intent) || intent.key.includes('*')) return [];
  const keys = [{ namespace, key: intent.key }];
  if (intent.op === 'delete') keys.push({ namespace, key: MARKER });
  if (!isUuid(namespace)) return keys;
  keys.push({ namespace, key: FIELD.name.key });
  if (LIMITS.some(({ key }) => key === intent.key))
    keys.push({ namespace: GLOBAL, key: intent.key });
  return keys;
}

/** Namespaces in which these intents delete every key that has been read, and set none. */
export function drainedBy(intents: Intent[], snapshot: Snapshot): string[] {
  const deleting = intents.some(({ op }) => op === 'delete');
  return [...groupBy(deleting ? intents : [], ({ namespace }) => namespace)].flatMap(
    ([namespace, own]) => {
      const deleted = new Set(own.map((intent) => intent.op === 'delete' && intent.key));
      return !deleted.has(false) &&
        [...snapshot.values(namespace).keys()].every((key) => deleted.has(key))
        ? namespace
        : [];
    },
  );
}

/** Reads whatever planning these intents needs and the snapshot lacks: usually in one round trip, or none. */
export async function readFor(intents: Intent[], snapshot: Snapshot): Promise<void> {
  const keys = intents.flatMap(keysFor);
  const withKeys = new Set(keys.map(({ namespace }) => namespace));
  const named = (op: Intent['op']): string[] =>
    intents.flatMap((intent) => (intent.op === op ? intent.namespace : []));
  const empty = named('create-namespace').filter((namespace) => !withKeys.has(namespace));
  await Promise.all([
    snapshot.loadKeys([...keys, ...empty.map((namespace) => ({ namespace, key: MARKER }))]),
    snapshot.loadUnder('', named('delete-namespace')),
    snapshot.loadUnder(LIMIT_PREFIX, named('delete-namespace').some(isUuid) ? [GLOBAL] : []),
    // Asked now, it shares this round trip.
    locationRemarks(snapshot.client, intents),
  ]);
  // Where the marker is gone, only the whole namespace tells whether another key remains.
  await snapshot.loadUnder('', drainedBy(intents, snapshot));
  if (empty.some((namespace) => snapshot.exists(namespace) === undefined))
    await snapshot.namespaces();
}
