import { usageError } from '../errors';
import type { Message } from '../language';
import { isContainer, type Json, plain, sameValue } from '../values/json';
import { didYouMean } from '../values/typos';
import { LIMITS, type TypedRule } from './catalogue';
import { durationText } from './durations';
import { msg } from './messages';

export interface Effective {
  /** Milliseconds; `null` when rows are kept for ever or the value that applies is invalid. */
  effective: number | null;
  source: 'agent' | 'global' | 'default';
  /** The stored value that applies, when it is invalid. */
  invalid?: Json;
}

/**
 * Whose value a clean-up worker takes when both are set: current ones the agent's, that of June
 * 2026 global's.
 */
export const PREFERENCES = ['agent', 'global'] as const;
export type Preference = (typeof PREFERENCES)[number];

/** What is stored for one limit: in `global`, and in an agent's own namespace. */
export interface StoredLimit {
  global?: Json;
  agent?: Json;
}

/** The limit or interval in force, for a worker of one kind. */
export function effectiveOf(
  rule: TypedRule,
  limit: StoredLimit,
  prefers: Preference = 'agent',
): Effective {
  const source = [prefers, ...PREFERENCES].find((each) => limit[each] !== undefined);
  if (!source) return { effective: rule.fallback ?? null, source: 'default' };
  const stored = plain(limit[source] as Json);
  if (rule.type.isValid(stored)) return { effective: stored as number, source };
  return {
    effective: rule.fallback ?? null,
    source: rule.fallback ? 'default' : source,
    invalid: stored,
  };
}

export function isConflict({ global, agent }: StoredLimit): boolean {
  return global !== undefined && agent !== undefined && !sameValue(global, agent);
}

/**
 * How long the workers keep rows: they take whatever they find for a number. `NaN` when nobody can
 * say.
 */
function keptFor({ effective, invalid }: Effective): number {
  if (effective !== null) return effective;
  if (invalid === undefined) return Infinity;
  return isContainer(invalid) ? Number.NaN : Number(invalid);
}

/** No worker enforces this limit. */
export function isOnlyPurged(rule: TypedRule): boolean {
  return rule.name === 'static';
}

/** Whether rows that were kept before may be deleted after. */
export function isLowered(rule: TypedRule, before: Effective, after: Effective): boolean {
  if (after.effective === null)
    return after.invalid !== undefined && !sameValue(before.invalid, after.invalid);
  // Purge deletes nothing under an invalid limit.
  const was = isOnlyPurged(rule) ? (before.effective ?? Infinity) : keptFor(before);
  return !(after.effective >= was);
}

export function effectiveInWords({ effective, invalid }: Effective): Message {
  if (effective !== null) return durationText(effective);
  return invalid === undefined ? msg.forEver : msg.invalid;
}

/** The limit with this short name or full key. */
export function limitNamed(name: string, among: readonly TypedRule[] = LIMITS): TypedRule {
  const limit = among.find((rule) => rule.name === name.replaceAll('_', '-') || rule.key === name);
  if (limit) return limit;
  const names = among.map((rule) => rule.name);
  throw usageError(msg.notOneOf({ text: name, names }), didYouMean(name, names));
}
