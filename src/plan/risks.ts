import { nearMiss } from '../core/conventions/checks';
import { isUuid, MARKER } from '../core/conventions/namespaces';
import { groupBy } from '../core/values/collections';
import { isContainer, type Json } from '../core/values/json';
import { showName } from '../core/values/text';
import type { Snapshot } from '../server/snapshot';
import { lowerings } from './limits';
import { msg } from './messages';
import { type Change, type Intent, pathOf, type Risk, risk, type SetIntent } from './model';
import { pathByName } from './names';
import { drainedBy } from './read';

function lastKeys(changes: Change[], intents: Intent[], snapshot: Snapshot): Risk[] {
  // A token that cannot list a namespace cannot tell which key is its last. Then only deleting the
  // marker counts as this risk.
  const atRisk = changes.filter(
    ({ op, namespace, key }) => op === 'delete' && (key === MARKER || snapshot.allKeys(namespace)),
  );
  const namespaces = new Set(atRisk.map(({ namespace }) => namespace));
  return drainedBy(intents, snapshot)
    .filter((namespace) => namespaces.has(namespace))
    .map((namespace) =>
      risk('last-key', msg.deletesLastKey({ namespace: showName(namespace) }), [{ namespace }]),
    );
}

function isBlank(value: Json | undefined): boolean {
  return isContainer(value) ? Object.keys(value).length === 0 : (value ?? '') === '';
}

/** Whether an empty file or argument would take the place of something worth a question. */
export function isWiped(before: Json | undefined, source: SetIntent['fromEmpty']): boolean {
  if (source === undefined || isBlank(before)) return false;
  // `key set` may mean an empty text or a null, but hardly in the place of an object.
  return source === 'file' || source === 'field' || isContainer(before);
}

/** Values that would be replaced by what may be only the trace of a failed command. */
function wipes(changes: Change[], intents: Intent[], snapshot: Snapshot): Risk[] {
  const empty = intents.flatMap((intent) =>
    intent.op === 'set' && intent.fromEmpty ? intent : [],
  );
  if (empty.length === 0) return [];
  const sources = new Map(empty.map((intent) => [pathOf(intent), intent.fromEmpty]));
  return changes.flatMap((change) => {
    const { before, before_unknown } = change;
    const source = sources.get(pathOf(change));
    const loses = isWiped(before, source) || (source === 'file' && before_unknown);

    if (!source || !loses) return [];
    const path = pathByName(snapshot, change);
    return risk('empty-value', msg.replacesWithEmpty({ path, source }), [change]);
  });
}

/** New names that are probably typos. A thousand agents that get the same key are one risk. */
function nearMisses(changes: Change[]): Risk[] {
  const missed = changes.flatMap(({ op, namespace, key, before }) => {
    const isNew = op === 'create-namespace' || (op === 'set' && before === undefined);
    const meant = isNew && nearMiss(namespace, key);
    return meant ? { namespace, key, name: showName(key ?? namespace), meant } : [];
  });
  return [...groupBy(missed, ({ name }) => name)].map(([name, alike]) =>
    risk('near-miss', msg.createsNearMiss({ name, meant: alike[0]?.meant ?? '' }), alike),
  );
}

/**
 * Why a plan needs confirmation, whichever command made it.
 */
export async function risksOf(
  changes: Change[],
  intents: Intent[],
  snapshot: Snapshot,
): Promise<Risk[]> {
  const dropped = changes.filter(({ op }) => op === 'delete-namespace');
  const count = dropped.length;
  return [
    ...(count > 0 ? [risk('delete-namespace', msg.deletesNamespaces({ count }), dropped)] : []),
    ...lastKeys(changes, intents, snapshot),
    ...wipes(changes, intents, snapshot),
    ...nearMisses(changes),
    ...(await lowerings(changes, snapshot)),
  ];
}

/** The risk that `agent` and `limits` commands add. */
export function manyAgents(changes: Change[]): Risk[] {
  const count = new Set(changes.map(({ namespace }) => namespace).filter(isUuid)).size;
  return count > 1 ? [risk('many-agents', msg.changesAgents({ count }))] : [];
}
