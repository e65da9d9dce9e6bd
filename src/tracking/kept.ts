import { createHash } from 'node:crypto';
import * as v from 'valibot';
import { anyJson } from '../nodeget/results';
import { isContainer, type Json, plain, sameValue, toJson } from '../values/json';
import { byText } from '../values/text';

export const KEPT = v.union([v.object({ value: anyJson }), v.object({ check: v.string() })]);

/** A value as tracking keeps it: whole, or as just enough to see that it has changed. */
export type Kept = v.InferOutput<typeof KEPT>;

/** The same for any two values that the server would hold as one: it sorts members, and rounds long decimals. */
function canonical(value: Json): unknown {
  const number = plain(value);
  if (typeof number === 'number')
    return Number.isInteger(number) ? number : Number(number.toPrecision(13));
  if (!isContainer(value)) return value;
  if (Array.isArray(value)) return value.map(canonical);
  const members = Object.entries(value).sort(([a], [b]) => byText(a, b));
  return { members: members.map(([name, member]) => [name, canonical(member)]) };
}

/** Four bytes notice a change, and fit too many secrets to tell which one it was. */
export function checkOf(kept: Kept, salt: string): string {
  if ('check' in kept) return kept.check;
  return createHash('sha256')
    .update(salt)
    .update(toJson(canonical(kept.value)))
    .digest('hex')
    .slice(0, 8);
}

/** `undefined` stands for an absent key. */
export function isSame(a: Kept | undefined, b: Kept | undefined, salt: string): boolean {
  if (!a || !b) return a === b;
  return 'value' in a && 'value' in b
    ? sameValue(a.value, b.value)
    : checkOf(a, salt) === checkOf(b, salt);
}
