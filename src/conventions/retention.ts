import { usageError } from '../errors';
import type { Json } from '../values/json';
import { didYouMean, quote } from '../values/text';
import { LIMITS, type TypedRule } from './catalogue';
import { durationInWords } from './durations';

export interface Effective {
  /** Milliseconds; `null` when rows are kept for ever or the value that applies is invalid. */
  effective: number | null;
  source: 'agent' | 'global' | 'default';
  /** The stored value that applies, when it is invalid. */
  invalid?: Json;
}

/** The limit or interval in force: an agent's own value wins over `global`'s. */
export function effectiveOf(rule: TypedRule, global: Json | undefined, own?: Json): Effective {
  const stored = own === undefined ? global : own;
  if (stored === undefined) return { effective: rule.fallback ?? null, source: 'default' };
  const source = own === undefined ? 'global' : 'agent';
  if (rule.type.isValid(stored)) return { effective: stored as number, source };
  return {
    effective: rule.fallback ?? null,
    source: rule.fallback ? 'default' : source,
    invalid: stored,
  };
}

/** How long the workers keep rows: they take whatever they find for a number. `NaN` when nobody can say. */
function keptFor({ effective, invalid }: Effective): number {
  if (effective !== null) return effective;
  if (invalid === undefined) return Infinity;
  return typeof invalid === 'object' && invalid !== null ? Number.NaN : Number(invalid);
}

/** Whether rows that were kept before may be deleted after. */
export function isLowered(rule: TypedRule, before: Effective, after: Effective): boolean {
  if (after.effective === null) return after.invalid !== undefined;
  // Only `limits purge` enforces the static limit, and it deletes nothing under an invalid one.
  const was = rule.name === 'static' ? (before.effective ?? Infinity) : keptFor(before);
  return !(after.effective >= was);
}

export function effectiveInWords({ effective, invalid }: Effective): string {
  return effective !== null
    ? durationInWords(effective)
    : invalid === undefined
      ? 'for ever'
      : 'invalid';
}

/** The limit with this short name or full key. */
export function limitNamed(name: string, among: readonly TypedRule[] = LIMITS): TypedRule {
  const limit = among.find((rule) => rule.name === name.replaceAll('_', '-') || rule.key === name);
  if (limit) return limit;
  const names = among.map((rule) => rule.name);
  throw usageError(`${quote(name)} is not one of: ${names.join(', ')}.`, didYouMean(name, names));
}
