import { GLOBAL, isUuid, MARKER } from '../../core/conventions/namespaces';
import { invalidInput, usageError } from '../../core/errors';
import { at } from '../../core/messages';
import { entryOf, groupBy, unique } from '../../core/values/collections';
import { byText, sortedEntries } from '../../core/values/text';
import { agentLimit } from '../../plan/limits';
import type { PatternScope } from '../../plan/scope';
import { covers, permissionParts, type TokenLimit } from '../../server/permissions';
import { isSecretKey } from '../manifests/left-out';
import type { Manifest } from '../manifests/manifest';
import { msg } from './messages';

export interface Purpose {
  readOnly?: boolean;
  prune?: boolean;
}

/** The patterns on which each KV action is allowed in one namespace. */
type Allowed = Record<'read' | 'write' | 'delete', string[]> & { listsKeys?: boolean };

function withoutCovered(patterns: string[]): string[] {
  const prefixes = patterns.filter((pattern) => pattern.endsWith('*'));
  const isCovered = (pattern: string): boolean =>
    prefixes.some((prefix) => prefix !== pattern && covers(prefix, pattern));
  return unique(patterns)
    .filter((pattern) => !isCovered(pattern))
    .sort(byText);
}

function permissionsOf(allowed: Allowed, { readOnly }: Purpose): TokenLimit['permissions'] {
  const actions = readOnly ? (['read'] as const) : (['read', 'write', 'delete'] as const);
  return [
    ...(allowed.listsKeys && !allowed.read.includes('*') ? [{ kv: 'list_all_keys' }] : []),
    ...actions.flatMap((action) =>
      withoutCovered(allowed[action]).map((pattern) => ({ kv: { [action]: pattern } })),
    ),
  ];
}

/** In a permission, a `*` would open other keys, and the empty name cannot be read on its own. */
export function assertNameable({ namespaces, problems }: Manifest): void {
  const unnameable = [...namespaces.values()]
    .flatMap(({ keys, deletes }) => [
      ...keys.values(),
      ...[...deletes].map(([key, origin]) => ({ key, origin })),
    ])
    .filter(({ key }) => key === '' || key.includes('*'))
    .map(({ key, origin = key }) => at(origin, msg.unnameableKey));
  if (problems.length + unnameable.length > 0) throw invalidInput([...problems, ...unnameable]);
  if (namespaces.size === 0) throw usageError(msg.noNamespace);
}

/**
 * The least that lets `diff` or `apply` run on a manifest. Namespaces with the same permissions share a
 * limit. A read-only token is for pull requests, so it gets no access to a secret key.
 */
export function limitsFor(manifest: Manifest, scope: PatternScope, purpose: Purpose): TokenLimit[] {
  const byNamespace = new Map<string, Allowed>();
  const allowedIn = (namespace: string): Allowed =>
    entryOf(byNamespace, namespace, () => ({ read: [], write: [], delete: [] }));

  for (const [namespace, { keys, deletes }] of manifest.namespaces) {
    const allowed = allowedIn(namespace);
    const removals = [...deletes.keys()].map((key) => ({ op: 'delete', namespace, key }) as const);
    const reached = [...keys.values(), ...removals].filter(
      (each) => !(purpose.readOnly && isSecretKey(each)),
    );
    // Some read is needed to see that the namespace exists.
    if (reached.length === 0) allowed.read.push(MARKER);
    for (const intent of reached) {
      const { op, key } = intent;
      allowed.read.push(key);
      allowed[op === 'set' ? 'write' : 'delete'].push(key);
      // Only the list of keys tells a stored null from an absent key, or which key is the last.
      allowed.listsKeys ||= intent.op === 'delete' || intent.value === null;
      // Whether an agent's limit shortens what is kept depends on the fleet's.
      if (isUuid(namespace) && agentLimit(key)) allowedIn(GLOBAL).read.push(key);
    }
    for (const pattern of purpose.prune ? scope.keyPatterns(namespace) : []) {
      const widest = pattern.replace(/\*.*/s, '*');
      allowed.read.push(widest);
      allowed.delete.push(widest);
    }
  }

  const limits = sortedEntries(byNamespace).map(([kv_namespace, allowed]) => ({
    scope: { kv_namespace },
    permissions: permissionsOf(allowed, purpose),
  }));
  return [...groupBy(limits, ({ permissions }) => JSON.stringify(permissions)).values()].map(
    (alike) => ({
      scopes: alike.map(({ scope }) => scope),
      permissions: alike[0]?.permissions ?? [],
    }),
  );
}

export function allowsAny(limits: TokenLimit[], ...actions: string[]): boolean {
  return limits.some(({ permissions }) =>
    permissions.some((permission) => actions.includes(permissionParts(permission)[1])),
  );
}

/** `!delete` needs permission for its own key alone, and pruning needs it for a pattern. */
export function mayPrune(limits: TokenLimit[]): boolean {
  return limits.some(({ permissions }) =>
    permissions
      .map(permissionParts)
      .some(([, action, pattern]) => action === 'delete' && pattern.endsWith('*')),
  );
}

/** Whether the limits hold nothing but KV permissions in namespaces that they name. */
export function isForNamespaces(limits: TokenLimit[]): boolean {
  return limits.every(
    ({ scopes, permissions }) =>
      scopes.every((scope) => scope !== 'global' && scope.kv_namespace !== undefined) &&
      permissions.every((permission) => permissionParts(permission)[0] === 'kv'),
  );
}

/** What `limits` grant and `others` do not spell out, as one limit for each scope. */
export function lacking(limits: TokenLimit[], others: TokenLimit[]): TokenLimit[] {
  const pairs = (some: TokenLimit[]) =>
    some.flatMap(({ scopes, permissions }) =>
      scopes.flatMap((scope) => permissions.map((permission) => ({ scope, permission }))),
    );
  const held = new Set(pairs(others).map((pair) => JSON.stringify(pair)));
  const missing = pairs(limits).filter((pair) => !held.has(JSON.stringify(pair)));
  return [...groupBy(missing, ({ scope }) => JSON.stringify(scope)).values()].map((own) => ({
    scopes: own.slice(0, 1).map(({ scope }) => scope),
    permissions: own.map(({ permission }) => permission),
  }));
}
