import * as v from 'valibot';
import { fingerprint } from '../../core/values/fingerprint';
import { sameValue } from '../../core/values/json';
import { anyJson } from '../../server/results';

export const KEPT = v.union([v.object({ value: anyJson }), v.object({ check: v.string() })]);

/** A value as tracking keeps it: whole, or as just enough to see that it has changed. */
export type Kept = v.InferOutput<typeof KEPT>;

export function checkOf(kept: Kept, salt: string): string {
  return 'check' in kept ? kept.check : fingerprint(kept.value, salt);
}

/** `undefined` stands for an absent key. */
export function isSame(a: Kept | undefined, b: Kept | undefined, salt: string): boolean {
  if (!a || !b) return a === b;
  return 'value' in a && 'value' in b
    ? sameValue(a.value, b.value)
    : checkOf(a, salt) === checkOf(b, salt);
}
