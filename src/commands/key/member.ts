import type { Json } from '../../core/values/json';
import { hasPlace, noSuchMember, type Pointer, withMember } from '../../core/values/pointer';
import { pathOf } from '../../plan/model';
import { NoSuchNamespace, noSuchKey } from '../../server/read-errors';
import type { Snapshot } from '../../server/snapshot';
import { msg } from './set.messages';

/** Adding or deleting an item of an array twice is not the same as doing it once. */
export const LOOK_FIRST = msg.lookFirst;

/** The stored value with one member set. All but that member must exist already. */
export function replacingMember(
  snapshot: Snapshot,
  { ns: namespace, key }: { ns: string; key: string },
  pointer: Pointer,
  member: Json,
): Json {
  if (snapshot.exists(namespace) === false) throw new NoSuchNamespace(namespace);
  if (snapshot.need(namespace, key) === undefined) throw noSuchKey(namespace, key);
  const whole = snapshot.exact(namespace, key) as Json;
  if (!hasPlace(whole, pointer)) throw noSuchMember(pathOf({ namespace, key }), whole, pointer);
  return withMember(whole, pointer, member);
}
