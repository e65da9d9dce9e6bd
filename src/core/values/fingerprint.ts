import { createHash } from 'node:crypto';
import { isContainer, type Json, plain, toJson } from './json';
import { sortedEntries } from './text';

/**
 * The same for any two values that the server would hold as one: it sorts members, and rounds long
 * decimals.
 */
function canonical(value: Json): unknown {
  const number = plain(value);
  if (typeof number === 'number')
    return Number.isInteger(number) ? number : Number(number.toPrecision(13));
  if (!isContainer(value)) return value;
  if (Array.isArray(value)) return value.map(canonical);
  const members = sortedEntries(Object.entries(value));
  return { members: members.map(([name, member]) => [name, canonical(member)]) };
}

/** Four bytes notice a change, and fit too many secrets to tell which one it was. */
export function fingerprint(value: Json, salt: string): string {
  const hash = createHash('sha256')
    .update(salt)
    .update(toJson(canonical(value)));
  return hash.digest('hex').slice(0, 8);
}
