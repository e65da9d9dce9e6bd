import { CliError, usageError } from '../errors';
import type { Text } from '../language';
import { isContainer, isObject, type Json } from './json';
import { msg } from './messages';
import { quote } from './text';

/** The names and indexes that lead to a member of a value: a JSON Pointer (RFC 6901), parsed. */
export type Pointer = readonly string[];

const INDEX = /^(0|[1-9]\d*)$/;
/** Stands for the place after an array's last item. */
const END = '-';

export function parsePointer(text: string, flag: string): Pointer {
  if (!text.startsWith('/') || /~(?![01])/.test(text)) {
    throw usageError(msg.notPointer({ flag, text: quote(text) }), msg.pointerForm);
  }
  const names = text.slice(1).split('/');
  return names.map((name) => name.replaceAll('~1', '/').replaceAll('~0', '~'));
}

export function pointerText(pointer: Pointer): string {
  return pointer.map((name) => `/${name.replaceAll('~', '~0').replaceAll('/', '~1')}`).join('');
}

export function childOf(value: Json | undefined, name: string): Json | undefined {
  if (Array.isArray(value)) return INDEX.test(name) ? value[Number(name)] : undefined;
  return isObject(value) && Object.hasOwn(value, name) ? value[name] : undefined;
}

export function memberAt(value: Json | undefined, pointer: Pointer): Json | undefined {
  return pointer.reduce(childOf, value);
}

/** The error for a pointer that leads nowhere, with the point at which it stops. */
export function noSuchMember(where: Text, value: Json, pointer: Pointer): CliError {
  const depth = pointer.findIndex((_, i) => memberAt(value, pointer.slice(0, i + 1)) === undefined);
  const parent = memberAt(value, pointer.slice(0, depth));
  const path = pointerText(pointer.slice(0, depth));
  const hint = Array.isArray(parent)
    ? msg.shortArray({ path, length: parent.length })
    : isContainer(parent)
      ? undefined
      : msg.noMembers({ path });
  const member = quote(pointerText(pointer.slice(0, depth + 1)));
  return new CliError('not-found', msg.noMember({ member, where }), hint);
}

/** Whether the member exists, or could be added to a parent that does. */
export function hasPlace(value: Json, pointer: Pointer): boolean {
  const [parent, name = ''] = [memberAt(value, pointer.slice(0, -1)), pointer.at(-1)];
  if (!Array.isArray(parent)) return isObject(parent);
  return name === END || (INDEX.test(name) && Number(name) <= parent.length);
}

/** A copy in which a member that `hasPlace` is `member`, or is gone if that is `undefined`. */
export function withMember(value: Json, pointer: Pointer, member: Json | undefined): Json {
  const [name = '', ...rest] = pointer;
  const child = rest.length > 0 ? withMember(childOf(value, name) as Json, rest, member) : member;
  if (Array.isArray(value)) {
    const index = name === END ? value.length : Number(name);
    return child === undefined ? value.toSpliced(index, 1) : value.toSpliced(index, 1, child);
  }
  const others = Object.entries(value as object).filter(([other]) => other !== name);
  return Object.fromEntries(child === undefined ? others : [...others, [name, child]]);
}
