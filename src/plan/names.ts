import { FIELD } from '../core/conventions/catalogue';
import { isUuid } from '../core/conventions/namespaces';
import { unique } from '../core/values/collections';
import { shorten } from '../core/values/text';
import type { Snapshot } from '../server/snapshot';
import { pathOf } from './model';

/**
 * The name under which people know an agent's namespace, if it has been read: its own, or its
 * host's.
 */
export function agentName(snapshot: Snapshot, namespace: string): string | undefined {
  if (!isUuid(namespace)) return undefined;
  const stored = snapshot.values(namespace).get(FIELD.name.key);
  const name =
    typeof stored === 'string' && stored !== '' ? stored : snapshot.machines.hostname(namespace);
  const isShown =
    name !== undefined && !snapshot.client.secrets.covers(namespace, FIELD.name.key, name);
  return isShown ? shorten(name, 60) : undefined;
}

function namespacesOf(changes: { namespace: string }[]): string[] {
  return unique(changes.map(({ namespace }) => namespace));
}

/** The names of the agents that these changes touch, where they have one. */
export function agentNames(
  snapshot: Snapshot,
  changes: { namespace: string }[],
): Record<string, string> {
  const named = namespacesOf(changes).map((namespace) => [
    namespace,
    agentName(snapshot, namespace),
  ]);
  return Object.fromEntries(named.filter(([, name]) => name !== undefined));
}

/** An agent's name, or else the namespace as it is. */
export function nameFor(snapshot: Snapshot, namespace: string): string {
  return agentName(snapshot, namespace) ?? namespace;
}

/** `oslo-1/metadata_price` */
export function pathByName(
  snapshot: Snapshot,
  { namespace, key }: { namespace: string; key?: string },
): string {
  return pathOf({ namespace: nameFor(snapshot, namespace), key });
}

/**
 * Each costs a call of its own, since one agent that the server does not know would fail them all.
 */
const MOST_ASKED = 50;

/** Lets agents with no name go by their hosts'. */
export function loadHostNames(snapshot: Snapshot, changes: { namespace: string }[]): Promise<void> {
  const nameless = namespacesOf(changes).filter(
    (namespace) => isUuid(namespace) && !agentName(snapshot, namespace),
  );
  return snapshot.machines.load(['system'], {
    others: nameless.length <= MOST_ASKED ? nameless : [],
  });
}
