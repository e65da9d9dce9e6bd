import { ruleFor } from '../../core/conventions/catalogue';
import { MARKER } from '../../core/conventions/namespaces';
import type { Secrets } from '../../core/conventions/secrets';
import { CliError } from '../../core/errors';
import { unique } from '../../core/values/collections';
import type { Json } from '../../core/values/json';
import { type ScopeOptions, scopeOf } from '../../plan/scope';
import { msg as serverMsg } from '../../server/messages';
import { deniedRead, NoSuchNamespace } from '../../server/read-errors';
import type { Snapshot } from '../../server/snapshot';
import { msg } from './messages';
import { isWithheld } from './prune';

export interface ExportOptions {
  /** None means the whole store. */
  namespaces: string[];
  patterns: ScopeOptions;
  secrets?: boolean;
  state?: boolean;
}

export interface ExportContent {
  data: Map<string, Map<string, Json>>;
  /** What only `--secrets` would add. Without a key, it is a whole namespace. */
  leftOut: { namespace: string; key?: string }[];
}

/** A part of the store must never take the place of a full backup. */
async function allNamespaces(snapshot: Snapshot, isNarrowed: boolean): Promise<string[]> {
  const reachable = await snapshot.reachable();
  if (reachable && (snapshot.listsAll || isNarrowed)) return reachable;
  throw new CliError(
    'denied',
    reachable ? msg.seesOnlySome : serverMsg.mayNotList,
    msg.nameNamespaces,
  );
}

/** Reads all that an export holds, or throws. */
export async function readExportContent(
  snapshot: Snapshot,
  options: ExportOptions,
): Promise<ExportContent> {
  const { namespaces, patterns, secrets, state } = options;
  const scope = scopeOf(patterns);
  const isNamed = namespaces.length > 0;
  const candidates = isNamed
    ? unique(namespaces)
    : await allNamespaces(snapshot, patterns.only !== undefined);
  const names = candidates.filter(scope.hasNamespace);
  const unread = await scope.load(snapshot, names);

  const missing = names.find((name) => isNamed && snapshot.exists(name) === false);
  if (missing !== undefined) throw new NoSuchNamespace(missing);
  if (unread.length > 0) throw deniedRead(msg.cannotExport, unread.slice(0, 20));

  const { data, leftOut }: ExportContent = { data: new Map(), leftOut: [] };
  for (const namespace of names.filter((name) => snapshot.exists(name) !== false)) {
    if (!secrets && snapshot.client.secrets.areIn(namespace)) {
      leftOut.push({ namespace });
      continue;
    }
    const kept = new Map<string, Json>();
    for (const [key, value] of snapshot.exactEntries(namespace)) {
      if (key === MARKER || !scope.hasKey(namespace, key)) continue;
      if (!state && ruleFor(namespace, key)?.role === 'state') continue;
      if (secrets || !isWithheld(snapshot, namespace, key, value)) kept.set(key, value);
      else leftOut.push({ namespace, key });
    }
    if (kept.size > 0 || scope.hasKey(namespace, MARKER)) data.set(namespace, kept);
  }
  if (patterns.only && data.size === 0 && leftOut.length === 0) {
    throw new CliError('not-found', msg.nothingMatches, msg.listNamespaces);
  }
  return { data, leftOut };
}

/**
 * The patterns that left keys out of an export's namespaces. The file carries them, or `--prune`
 * would delete those keys. A pattern that holds a secret names only keys that are never pruned.
 */
export function pruneLimitOf(patterns: ScopeOptions, secrets: Secrets): ScopeOptions | undefined {
  const picksKeys = (pattern: string): boolean => !/^[^/]*(\/\*)?$/.test(pattern);
  const isShown = (pattern: string): boolean => !secrets.areIn(pattern);
  const only = patterns.only?.some(picksKeys) ? patterns.only.filter(isShown) : undefined;
  const exclude = (patterns.exclude ?? []).filter(picksKeys).filter(isShown);
  if (!only && exclude.length === 0) return undefined;
  return { ...(only && { only }), ...(exclude.length > 0 && { exclude }) };
}
