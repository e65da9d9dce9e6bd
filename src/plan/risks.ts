import { isUuid, MARKER } from '../core/conventions/namespaces';
import { isContainer, type Json } from '../core/values/json';
import { plural, showName } from '../core/values/text';
import type { Snapshot } from '../server/snapshot';
import { lowerings } from './limits';
import { type Change, type Intent, pathOf, type SetIntent } from './model';
import { pathByName } from './names';
import { drainedBy } from './read';

const MOST_SAID = 5;

export function risksInWords(risks: string[]): string {
  const more = risks.length > MOST_SAID ? `; and ${risks.length - MOST_SAID} more` : '';
  return `This ${risks.slice(0, MOST_SAID).join('; it ')}${more}.`;
}

function lastKeys(changes: Change[], intents: Intent[], snapshot: Snapshot): string[] {
  // A token that cannot see the whole namespace is asked only about the marker.
  const atRisk = changes.filter(
    ({ op, namespace, key }) => op === 'delete' && (key === MARKER || snapshot.allKeys(namespace)),
  );
  const namespaces = new Set(atRisk.map(({ namespace }) => namespace));
  return drainedBy(intents, snapshot)
    .filter((namespace) => namespaces.has(namespace))
    .map(
      (namespace) => `deletes the last key of ${showName(namespace)}, and with it the namespace`,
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

export function emptyInWords(source: SetIntent['fromEmpty']): string {
  if (source === 'null') return 'a null from a file or a pipe';
  return source === 'file' ? 'an empty file' : 'an empty argument';
}

/** Values that would be replaced by what may be only the trace of a failed command. */
function wipes(changes: Change[], intents: Intent[], snapshot: Snapshot): string[] {
  const empty = intents.flatMap((intent) =>
    intent.op === 'set' && intent.fromEmpty ? intent : [],
  );
  if (empty.length === 0) return [];
  const sources = new Map(empty.map((intent) => [pathOf(intent), intent.fromEmpty]));
  return changes.flatMap((change) => {
    const { before, before_unknown } = change;
    const source = sources.get(pathOf(change));
    const loses = isWiped(before, source) || (source === 'file' && before_unknown);

    return loses ? `replaces ${pathByName(snapshot, change)} with ${emptyInWords(source)}` : [];
  });
}

/**
 * Why a plan needs confirmation, whichever command made it. Each reason follows the word "This".
 */
export async function risksOf(
  changes: Change[],
  intents: Intent[],
  snapshot: Snapshot,
): Promise<string[]> {
  const dropped = changes.filter(({ op }) => op === 'delete-namespace').length;
  return [
    ...(dropped > 0 ? [`deletes ${plural(dropped, 'namespace')}`] : []),
    ...lastKeys(changes, intents, snapshot),
    ...wipes(changes, intents, snapshot),
    ...(await lowerings(changes, snapshot)),
  ];
}

/** The risk that `agent` and `limits` commands add. */
export function manyAgents(changes: Change[]): string[] {
  const count = new Set(changes.map(({ namespace }) => namespace).filter(isUuid)).size;
  return count > 1 ? [`changes ${plural(count, 'agent')}`] : [];
}
