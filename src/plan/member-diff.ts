import { unique } from '../core/values/collections';
import { isObject, type Json, sameValue } from '../core/values/json';
import { childOf, type Pointer } from '../core/values/pointer';
import { byText } from '../core/values/text';

/** One member that differs. The side that lacks it is `undefined`. */
export interface MemberChange {
  pointer: Pointer;
  before?: Json;
  after?: Json;
}

/** The members to compare one by one. An array that grew or shrank has no such pairs. */
function sharedNames(before?: Json, after?: Json): string[] | undefined {
  if (isObject(before) && isObject(after))
    return unique([...Object.keys(before), ...Object.keys(after)]).sort(byText);
  const isPaired = Array.isArray(before) && Array.isArray(after) && before.length === after.length;
  return isPaired ? Object.keys(before) : undefined;
}

/** The innermost members in which two values differ. */
export function* memberChanges(
  before?: Json,
  after?: Json,
  pointer: Pointer = [],
): Generator<MemberChange> {
  const names = sharedNames(before, after);
  if (!names && !sameValue(before, after)) yield { pointer, before, after };
  for (const name of names ?? [])
    yield* memberChanges(childOf(before, name), childOf(after, name), [...pointer, name]);
}
