import { FIELD, LIMIT_PREFIX } from '../core/conventions/catalogue';
import { GLOBAL, isUuid, MARKER } from '../core/conventions/namespaces';
import { groupBy, unique } from '../core/values/collections';
import type { Item } from '../server/reads';
import { enabledCrons } from '../server/server-facts';
import type { Snapshot } from '../server/snapshot';
import { agentLimit, loadAgentLimits } from './limits';
import type { Target } from './model';
import { setsLocation } from './notes';

/** Up to this many agents are asked for their host names, to be called by them in the plan. */
const FEW_AGENTS = 8;

/** The key that an intent touches, and those that its report and its confirmation depend on. */
function keysFor(intent: Target): Item[] {
  const { namespace } = intent;
  // The server would fail the whole read for a key with a *, which the plan refuses with its
  // origin.
  if (intent.key === undefined || intent.key.includes('*')) return [];
  const keys = [{ namespace, key: intent.key }];
  if (intent.op === 'delete') keys.push({ namespace, key: MARKER });
  if (!isUuid(namespace)) return keys;
  keys.push({ namespace, key: FIELD.name.key });
  if (agentLimit(intent.key)) keys.push({ namespace: GLOBAL, key: intent.key });
  return keys;
}

function namespacesWith(op: Target['op'], intents: Target[]): string[] {
  return intents.filter((intent) => intent.op === op).map(({ namespace }) => namespace);
}

/** Namespaces in which these intents only delete keys, and delete every one that is known of. */
export function drainedBy(intents: Target[], snapshot: Snapshot): string[] {
  if (!intents.some(({ op }) => op === 'delete')) return [];
  const drained: string[] = [];
  for (const [namespace, own] of groupBy(intents, (intent) => intent.namespace)) {
    if (own.some(({ op }) => op !== 'delete')) continue;
    const deleted = new Set(own.map((intent) => intent.key ?? ''));
    const known = snapshot.allKeys(namespace) ?? snapshot.values(namespace).keys();
    if ([...known].every((key) => deleted.has(key))) drained.push(namespace);
  }
  return drained;
}

/** Whether `global` loses a limit that agents can have too, after which theirs apply. */
function uncoversAgents(intents: Target[]): boolean {
  return intents.some((intent) => {
    if (intent.namespace !== GLOBAL) return false;
    return intent.op === 'delete'
      ? agentLimit(intent.key) !== undefined
      : intent.op === 'delete-namespace';
  });
}

/**
 * Reads whatever planning these intents needs and the snapshot lacks: usually in one round trip, or
 * none.
 */
export async function readFor(intents: Target[], snapshot: Snapshot): Promise<void> {
  const keys = intents.flatMap(keysFor);
  const withKeys = new Set(keys.map(({ namespace }) => namespace));
  const empty = namespacesWith('create-namespace', intents).filter(
    (namespace) => !withKeys.has(namespace),
  );
  const dropped = namespacesWith('delete-namespace', intents);
  const agents = unique([...withKeys, ...dropped]).filter(isUuid);
  const isUnread = (uuid: string): boolean => snapshot.exists(uuid) === undefined;
  const touchesGlobalLimit = keys.some(
    ({ namespace, key }) => namespace === GLOBAL && agentLimit(key),
  );

  await Promise.all([
    snapshot.loadKeys([...keys, ...empty.map((namespace) => ({ namespace, key: MARKER }))]),
    snapshot.loadWhatCanBe(dropped.map((namespace) => ({ namespace, prefix: '' }))),
    snapshot.loadUnder(LIMIT_PREFIX, dropped.some(isUuid) ? [GLOBAL] : []),
    // What follows is only for the plan's words. Asked now, it shares this round trip.
    snapshot.machines.load(['system'], {
      others: agents.length <= FEW_AGENTS ? agents.filter(isUnread) : [],
    }),
    intents.some(setsLocation) && enabledCrons(snapshot.client),
    (touchesGlobalLimit || uncoversAgents(intents)) && snapshot.namespaces(),
  ]);

  // Where the marker is gone, only the whole namespace tells whether another key remains.
  const unsure = drainedBy(intents, snapshot).filter((namespace) => !snapshot.allKeys(namespace));
  await Promise.all([
    snapshot.loadWhatCanBe(unsure.map((namespace) => ({ namespace, prefix: '' }))),
    uncoversAgents(intents) && loadAgentLimits(snapshot),
    empty.some(isUnread) && snapshot.namespaces(),
  ]);
}
