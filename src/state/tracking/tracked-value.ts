import * as v from 'valibot';
import { fingerprint } from '../../core/values/fingerprint';
import { sameValue } from '../../core/values/json';
import { anyJson } from '../../server/results';

export const TRACKED_VALUE = v.union([
  v.object({ value: anyJson }),
  v.object({ check: v.string() }),
]);

/** A value as tracking stores it: either whole, or as a short hash that only shows a change. */
export type TrackedValue = v.InferOutput<typeof TRACKED_VALUE>;

export function checkOf(tracked: TrackedValue, salt: string): string {
  return 'check' in tracked ? tracked.check : fingerprint(tracked.value, salt);
}

/** `undefined` stands for an absent key. */
export function isSame(
  a: TrackedValue | undefined,
  b: TrackedValue | undefined,
  salt: string,
): boolean {
  if (!a || !b) return a === b;
  return 'value' in a && 'value' in b
    ? sameValue(a.value, b.value)
    : checkOf(a, salt) === checkOf(b, salt);
}
