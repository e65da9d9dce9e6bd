import { isPrivate, ruleFor } from '../../core/conventions/catalogue';
import { MARKER } from '../../core/conventions/namespaces';
import type { Json } from '../../core/values/json';
import { byText } from '../../core/values/text';
import { type Intent, remove, set } from '../../plan/model';
import type { PatternScope } from '../../plan/scope';
import { deniedRead } from '../../server/read-errors';
import type { Snapshot } from '../../server/snapshot';
import type { Manifest } from './manifest';
import { msg } from './messages';

/** Whether a manifest gets this key only with `--secrets`. */
export function isWithheld(
  { client }: Snapshot,
  namespace: string,
  key: string,
  value: Json,
): boolean {
  const { secrets } = client;
  return isPrivate(namespace, key) || secrets.covers(namespace, key, value) || secrets.areIn(key);
}

export interface Pruning {
  intents: Intent[];
  /**
   * Namespaces in scope that the files do not name, and that prune therefore leaves as they are.
   */
  uncovered: string[];
}

/** What the files' namespaces hold and the files lack, less what a plain export would lack too. */
export async function pruning(
  { namespaces, pruneLimits }: Manifest,
  scope: PatternScope,
  snapshot: Snapshot,
): Promise<Pruning> {
  const [[unread], all = []] = await Promise.all([
    scope.load(snapshot, [...namespaces.keys()]),
    snapshot.namespaces(),
  ]);
  if (unread) throw deniedRead(msg.cannotPrune({ path: unread }));
  const intents = [...namespaces].flatMap(([namespace, { keys, deletes: named }]) => {
    const stored = snapshot.values(namespace);
    const scopes = [scope, ...(pruneLimits.get(namespace) ?? [])];
    const deletes = [...stored].flatMap(([key, value]) => {
      const isOurs =
        scopes.every(({ hasKey }) => hasKey(namespace, key)) &&
        key !== MARKER &&
        !ruleFor(namespace, key)?.role;
      return isOurs &&
        !keys.has(key) &&
        !named.has(key) &&
        !isWithheld(snapshot, namespace, key, value)
        ? remove(namespace, key)
        : [];
    });
    // A namespace that has lost its marker would go with its last key, although the files name it.
    const wouldVanish =
      keys.size === 0 &&
      deletes.length > 0 &&
      deletes.length === stored.size &&
      snapshot.isComplete(namespace);
    return wouldVanish ? [set(namespace, MARKER, { value: null }), ...deletes] : deletes;
  });
  return {
    intents,
    uncovered: all.filter((name) => scope.hasNamespace(name) && !namespaces.has(name)).sort(byText),
  };
}
