import { attempt } from '../errors';
import type { Text } from '../language';
import { bare, type Json, sameValue, toJson } from '../values/json';
import { shorten } from '../values/text';
import { ruleFor } from './catalogue';
import { expiryTime, formatDay, isDigitString } from './dates';
import type { NumberStyle } from './decimals';
import { inferableText, inferValue } from './free-values';
import { maskShapes } from './secret-signs';
import type { ValueType } from './value-types';

export interface Reading {
  value: Json;
  /**
   * The value was written with a unit or copied from the server, so it is not doubted as a unit
   * mistake.
   */
  deliberate?: boolean;
}

export function typeFor(namespace: string, key: string): ValueType | undefined {
  return ruleFor(namespace, key)?.type;
}

/**
 * What `text` means for a key of this type. Text that is no such thing is left for validation to
 * refuse.
 */
export function readValue(type: ValueType | undefined, text: string, style?: NumberStyle): Reading {
  const value = type?.read(text, style);
  if (value === undefined) return { value: inferValue(text) };
  return type?.kind === 'duration' ? { value, deliberate: /\p{L}/u.test(text) } : { value };
}

/** A value as one would type it. */
export function valueAsText(type: ValueType | undefined, value: Json): string {
  if (type === undefined) return inferableText(value);
  return type.toText && type.isValid(value) ? type.toText(value) : bare(value);
}

/** The same for a field, where a date is its day in whichever form it is stored. */
export function fieldAsText(type: ValueType | undefined, value: Json): string {
  const time = type?.kind === 'date' ? expiryTime(value) : undefined;
  return time === undefined ? valueAsText(type, value) : formatDay(time);
}

/** A value for a plan or a message: in words where its type has them, else as JSON. */
export function valueInWords(type: undefined, value: Json, most?: number): string;
export function valueInWords(type: ValueType | undefined, value: Json, most?: number): Text;
export function valueInWords(type: ValueType | undefined, value: Json, most = 100): Text {
  if (type?.inWords && type.isValid(value)) {
    const words = type.inWords(value);
    // A message tells of a number or a code, so it is short and holds no secret.
    return typeof words === 'string' ? shorten(maskShapes(words), most) : words;
  }
  const text = maskShapes(bare(value)).slice(0, most + 1);
  return shorten(typeof value === 'string' ? toJson(text) : text, most);
}

/**
 * The valid value that an invalid one can only have meant, such as `"JP"` for `"jp"`. Never a
 * duration.
 */
export function onlyMeaning(type: ValueType, value: Json): Json | undefined {
  if (type.kind === 'duration' || typeof value === 'object') return undefined;
  if (type.kind === 'date' && isDigitString(value)) {
    return expiryTime(value) === undefined ? undefined : fieldAsText(type, value);
  }
  const text = bare(value);
  // A comma or a bracket opens a second reading: one tag or two, a decimal or thousands.
  if (
    type.kind === 'list' ? /[,，[{]/.test(text) : type.kind !== 'text' && /[,/]|\..*\./.test(text)
  )
    return undefined;
  if (type.kind === 'date' && !/^\d{4}/.test(text)) return undefined;
  const meant = attempt(() => (type.readLiteral ?? type.read)(text));
  return meant !== undefined && type.isValid(meant) && !sameValue(meant, value) ? meant : undefined;
}
