import { LIMITS } from '../conventions/catalogue';
import { GLOBAL, isUuid, MARKER } from '../conventions/namespaces';
import { effectiveInWords, effectiveOf, isLowered } from '../conventions/retention';
import { HIDDEN, type Snapshot } from '../nodeget/snapshot';
import { unique } from '../values/collections';
import type { Json } from '../values/json';
import { plural } from '../values/text';
import type { Change, Intent } from './model';
import { keyChanges } from './model';
import { drainedBy } from './read';

/** How a change lowers the retention limit in force, if it does or might. */
function lowering(change: Change, globals: Change[], snapshot: Snapshot): string | undefined {
  const rule = LIMITS.find(({ key }) => key === change.key);
  const isOwn = isUuid(change.namespace);
  if (!rule || (isOwn ? rule.homeOnly : change.namespace !== GLOBAL)) return undefined;

  const globalBefore = isOwn ? snapshot.get(GLOBAL, rule.key) : undefined;
  const globalChange = isOwn ? globals.find(({ key }) => key === rule.key) : undefined;
  const globalAfter = globalChange ? globalChange.after : globalBefore;
  const inForce = (own: Json | undefined, global: typeof globalBefore) =>
    own === undefined && global === HIDDEN
      ? undefined
      : effectiveOf(rule, global === HIDDEN ? undefined : global, own);
  const before = change.before_unknown ? undefined : inForce(change.before, globalBefore);
  const after = inForce(change.after, globalAfter);

  if (after?.effective === null && after.invalid === undefined) return undefined;
  if (!before || !after)
    return `may lower the ${rule.name} limit, whose present value this token cannot read`;
  if (!isLowered(rule, before, after)) return undefined;
  const how = change.secret ? '' : ` (${effectiveInWords(before)} → ${effectiveInWords(after)})`;
  return `lowers the ${rule.name} limit${how}, so older rows will be deleted`;
}

/** Why a plan needs confirmation, whichever command made it. Each reason follows the word "This". */
export function risksOf(changes: Change[], intents: Intent[], snapshot: Snapshot): string[] {
  const deletes = changes.filter(({ op }) => op === 'delete');
  const dropped = changes.filter(({ op }) => op === 'delete-namespace').length;
  // A token that cannot see the whole namespace still empties it only by deleting the marker.
  const atRisk = new Set(
    deletes
      .filter(({ namespace, key }) => key === MARKER || snapshot.isComplete(namespace))
      .map(({ namespace }) => namespace),
  );
  const emptied = drainedBy(intents, snapshot).filter((namespace) => atRisk.has(namespace));
  const steps = changes.flatMap(keyChanges);
  const globals = steps.filter(({ namespace }) => namespace === GLOBAL);
  return [
    ...(dropped > 0 ? [`deletes ${plural(dropped, 'namespace')}`] : []),
    ...emptied.map(
      (namespace) => `deletes the last key of ${namespace}, and with it the namespace`,
    ),
    ...unique(steps.flatMap((change) => lowering(change, globals, snapshot) ?? [])),
  ];
}

/** The risk that `agent` and `limits` commands add. */
export function manyAgents(changes: Change[]): string | undefined {
  const count = new Set(changes.map(({ namespace }) => namespace).filter(isUuid)).size;
  return count > 1 ? `changes ${plural(count, 'agent')}` : undefined;
}
