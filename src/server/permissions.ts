import { entryOf } from '../core/values/collections';
import { isObject, type Json, type JsonObject } from '../core/values/json';

/** `"global"` means every namespace and every agent. */
export type Scope =
  | 'global'
  | { kv_namespace?: string; agent_uuid?: string; js_worker?: string; static_bucket?: string };

export type TokenLimit = { scopes: Scope[]; permissions: JsonObject[] };

export type TokenInfo = {
  token_key: string;
  username: string | null;
  timestamp_from: number | bigint | null;
  timestamp_to: number | bigint | null;
  token_limit: TokenLimit[];
};

/** Whether a pattern, which may end in `*`, covers a key or a narrower pattern. */
export function covers(pattern: string, key: string): boolean {
  return pattern.endsWith('*') ? key.startsWith(pattern.slice(0, -1)) : pattern === key;
}

export function isCurrent(info: TokenInfo, now: number): boolean {
  return now >= (info.timestamp_from ?? now) && now <= (info.timestamp_to ?? now);
}

/** `{kv: {read: "a*"}}` as `["kv", "read", "a*"]`; a permission without a pattern has `*`. */
export function permissionParts(
  permission: JsonObject,
): [area: string, action: string, pattern: string] {
  const [area, what] = Object.entries(permission)[0] as [string, Json];
  const [action, pattern] = isObject(what)
    ? (Object.entries(what)[0] as [string, Json])
    : [what, '*'];
  return [area, String(action), String(pattern)];
}

/**
 * What a token's limits grant, indexed so that a token naming thousands of keys is as quick as any.
 */
export class Grants {
  private readonly patternsAt = new Map<string, string[]>();
  /** The namespaces that its scopes name. */
  readonly namespaces = new Set<string>();

  constructor(limits: TokenLimit[]) {
    for (const { scopes, permissions } of limits) {
      for (const scope of scopes) {
        if (scope !== 'global' && scope.kv_namespace !== undefined)
          this.namespaces.add(scope.kv_namespace);
        for (const [area, action, pattern] of permissions.map(permissionParts)) {
          entryOf(this.patternsAt, JSON.stringify([area, action, scope]), () => []).push(pattern);
        }
      }
    }
  }

  /** The patterns on which the action is allowed within `scope`. */
  patterns(area: string, action: string, scope: Scope = 'global'): string[] {
    const at = (where: Scope): string[] =>
      this.patternsAt.get(JSON.stringify([area, action, where])) ?? [];
    return scope === 'global' ? at(scope) : [...at('global'), ...at(scope)];
  }

  allows(area: string, action: string, scope: Scope = 'global', subject = '*'): boolean {
    return this.patterns(area, action, scope).some((pattern) => covers(pattern, subject));
  }
}
