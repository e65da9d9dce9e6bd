import * as v from 'valibot';
import { toJson } from '../../core/values/json';
import { scopeOf } from '../../plan/scope';
import { Grants } from '../../server/permissions';
import { token } from '../../server/results';

/**
 * The keys that one combination of scope and token reads, and when it last read them. A key that no
 * run has covered may have been there all along, so a wider token or `--only` does not report it as new.
 */
export const COVERAGE = v.object({
  time: v.number(),
  only: v.optional(v.array(v.string())),
  exclude: v.optional(v.array(v.string())),
  /** Absent for the super token. */
  limits: v.optional(token.entries.token_limit),
  /** Absent when the token could list them all. */
  namespaces: v.optional(v.array(v.string())),
});

export type Coverage = v.InferOutput<typeof COVERAGE>;

const MOST_KINDS = 50;

/**
 * Returns a function that tells when `track` last read a key, or `undefined` if it never did. A token
 * that may read a key only by name cannot tell `null` from absent, so `forNull` ignores such reads.
 */
export function lastLooks(
  all: Coverage[],
): (namespace: string, key: string, forNull?: boolean) => number | undefined {
  const newestFirst = all
    .toSorted((a, b) => b.time - a.time)
    .map((coverage) => ({
      time: coverage.time,
      scope: scopeOf(coverage),
      grants: coverage.limits && new Grants(coverage.limits),
      namespaces: coverage.namespaces && new Set(coverage.namespaces),
    }));
  return (namespace, key, forNull) =>
    newestFirst.find(
      ({ scope, grants, namespaces }) =>
        scope.hasKey(namespace, key) &&
        (namespaces?.has(namespace) ?? true) &&
        (grants?.allows('kv', 'read', { kv_namespace: namespace }, forNull ? `${key}*` : key) ??
          true),
    )?.time;
}

export function isSameKind(a: Coverage, b: Coverage): boolean {
  const kind = ({ only, exclude = [], limits, namespaces }: Coverage): string =>
    toJson([only, exclude, limits, namespaces]);
  return kind(a) === kind(b);
}

export function withLook(all: Coverage[], look: Coverage): Coverage[] {
  return [look, ...all.filter((each) => !isSameKind(each, look))].slice(0, MOST_KINDS);
}
