import { stringify } from 'lossless-json';
import { usageError } from '../errors';
import { eachToken } from './json-tokens';
import { msg } from './messages';

/**
 * A whole number that is stored as `1000.0`. It equals 1000, but a typed reader can tell them
 * apart.
 */
export class WholeFloat {
  constructor(readonly value: number) {}

  valueOf(): number {
    return this.value;
  }

  toString(): string {
    return Object.is(this.value, -0) ? '-0.0' : `${this.value}.0`;
  }
}

/**
 * A stored value. Integers that a double cannot hold are bigints, so that they keep every digit.
 */
export type Json = null | boolean | number | bigint | WholeFloat | string | Json[] | JsonObject;
export type JsonObject = { [member: string]: Json };

export const MAX_VALUE_BYTES = 10 * 2 ** 20;
export const MAX_VALUE_DEPTH = 126;
/** Each takes thirty times its two bytes once it is parsed. */
const MAX_CONTAINERS = 2_000_000;

export const JSON_NUMBER = /^-?(0|[1-9]\d*)(\.\d+)?([eE][+-]?\d+)?$/;
/** Where this finds nothing, the native parser, which is many times faster, loses no digit. */
const INEXACT = /(?:^|[\s:,[])-?(?:\d{16}|\d+(?:\.0+|(?:\.\d+)?[eE][+-]?\d+)\s*(?:[,\]}]|$))/;

export function isObject(value: unknown): value is JsonObject {
  return isContainer(value) && !Array.isArray(value);
}

export function isContainer(value: unknown): value is Json[] | JsonObject {
  return typeof value === 'object' && value !== null && !(value instanceof WholeFloat);
}

/**
 * The value as checks and arithmetic take it, where `1000.0` is 1000. Its members stay as they are.
 */
export function plain<T extends Json | undefined>(value: T): T | number {
  return value instanceof WholeFloat ? value.value : value;
}

export function parseNumber(literal: string): number | bigint {
  const value = Number(literal);
  const isWide = !Number.isSafeInteger(value) && Number.isFinite(value);
  return isWide && /^-?\d+$/.test(literal) ? BigInt(literal) : value;
}

/** The same, but `1000.0` and `1e3` stay apart from `1000`, as they do on the server. */
export function parseExactNumber(literal: string): number | bigint | WholeFloat {
  const value = parseNumber(literal);
  return Number.isSafeInteger(value) && /[.eE]/.test(literal)
    ? new WholeFloat(Number(value))
    : value;
}

export function isBeyond64Bits(integer: bigint): boolean {
  return integer < -(2n ** 63n) || integer >= 2n ** 64n;
}

export function parseJson(text: string): Json {
  return INEXACT.test(text) ? parseJsonWith(text, parseExactNumber) : JSON.parse(text);
}

/** The native parser reads the nth number that it would get wrong as n times this. */
const STAND_IN = 1e20;

/** Parsers written in JavaScript build strings a character at a time, at 32 bytes for each. */
export function parseJsonWith(text: string, readNumber: typeof parseExactNumber): Json {
  const exact: Json[] = [];
  const parts: string[] = [];
  let copied = 0;
  eachToken(text, /[-\d][-+.\deE]*/, (token, offset) => {
    if (!JSON_NUMBER.test(token)) return;
    const value = readNumber(token);
    if (value === Number(token) && !isHugeDouble(value)) return;
    parts.push(`${text.slice(copied, offset)}${exact.push(value)}e20`);
    copied = offset + token.length;
  });
  if (exact.length === 0) return JSON.parse(text);

  function restored(value: Json): Json {
    if (isHugeDouble(value)) return exact[Math.round(value / STAND_IN) - 1] as Json;
    if (Array.isArray(value)) return value.map(restored);
    if (isObject(value)) for (const name in value) value[name] = restored(value[name] as Json);
    return value;
  }
  try {
    return restored(JSON.parse(parts.join('') + text.slice(copied)));
  } catch (error) {
    // The text as it was gives the error its true position.
    JSON.parse(text);
    throw error;
  }
}

/** A double too large to be an exact integer: written out in full, it would read back as one. */
function isHugeDouble(value: unknown): value is number {
  return typeof value === 'number' && Math.abs(value) > Number.MAX_SAFE_INTEGER;
}

function hasWideNumber(value: unknown): boolean {
  if (!isContainer(value))
    return typeof value === 'bigint' || value instanceof WholeFloat || isHugeDouble(value);
  if (Array.isArray(value)) return value.some(hasWideNumber);
  for (const name in value) if (hasWideNumber((value as JsonObject)[name])) return true;
  return false;
}

export function toJson(value: unknown, indent?: number): string {
  if (!hasWideNumber(value)) return JSON.stringify(value, null, indent);
  const exponents = {
    test: isHugeDouble,
    stringify: (huge: unknown): string =>
      (huge as number).toExponential().replace('Infinity', '1e999'),
  };
  const floats = {
    test: (each: unknown): boolean => each instanceof WholeFloat,
    stringify: String,
  };
  return stringify(value, undefined, indent, [exponents, floats]) as string;
}

/** Text as it stands between the quotes of a JSON string. */
export function asInJson(text: string): string {
  return JSON.stringify(text).slice(1, -1);
}

/** Each container's text, kept because a value of megabytes is needed as text several times. */
const TEXTS = new WeakMap<object, string>();

/** A string as it is, and anything else as JSON. */
export function bare(value: Json, indent?: number): string {
  if (typeof value === 'string') return value;
  if (indent || !isContainer(value)) return toJson(value, indent);
  if (!TEXTS.has(value)) TEXTS.set(value, toJson(value));
  return TEXTS.get(value) as string;
}

function sameNumber(a: number | bigint, b: number | bigint): boolean {
  // `===` never holds between a bigint and a number, but they compare exactly.
  if (typeof a === 'bigint' || typeof b === 'bigint') return a >= b && a <= b;
  if (Number.isSafeInteger(a) && Number.isSafeInteger(b)) return false;
  // The server may return a decimal of 16 or 17 digits changed in its last one.
  return Math.abs(a - b) <= 1e-15 * Math.max(Math.abs(a), Math.abs(b));
}

/** The strings in a value, however deep. */
export function stringsIn(value: Json | undefined): string[] {
  if (typeof value === 'string') return [value];
  return isContainer(value) ? Object.values(value).flatMap(stringsIn) : [];
}

export function isNumeric(value: unknown): value is number | bigint {
  return typeof value === 'number' || typeof value === 'bigint';
}

/** Whether the server would hold the same thing. `undefined` stands for an absent key. */
export function sameValue(a: Json | undefined, b: Json | undefined): boolean {
  if (a === b) return true;
  if (a instanceof WholeFloat || b instanceof WholeFloat) return sameValue(plain(a), plain(b));
  if (isNumeric(a) && isNumeric(b)) return sameNumber(a, b);
  if (Array.isArray(a) && Array.isArray(b))
    return a.length === b.length && a.every((x, i) => sameValue(x, b[i]));
  if (!isObject(a) || !isObject(b)) return false;
  const members = Object.keys(a);
  return (
    members.length === Object.keys(b).length &&
    members.every((m) => Object.hasOwn(b, m) && sameValue(a[m], b[m]))
  );
}

const tooDeep = (): Error => usageError(msg.tooDeep({ most: MAX_VALUE_DEPTH }));
const tooLarge = (): Error => usageError(msg.tooLarge);

/** Refuses a JSON text that is surely past a limit, before parsing it fills the memory. */
export function assertParsable(text: string): void {
  let [opened, closed, leastBytes] = [0, 0, 0];
  eachToken(text, /[[\]{},:]|[-\w][-+.\w]*/, (token) => {
    if (token === '[' || token === '{') opened++;
    if (token === ']' || token === '}') closed++;
    leastBytes += token === '"' ? 2 : Math.min(token.length, 3);
    if (opened - closed > MAX_VALUE_DEPTH) throw tooDeep();
    if (leastBytes > MAX_VALUE_BYTES) throw tooLarge();
  });
  if (opened > MAX_CONTAINERS) throw usageError(msg.tooManyParts);
}

/** Returns the least bytes that the value takes, so that one far too large is never written out. */
function assertParts(value: Json, depth: number): number {
  if (typeof value === 'bigint' && isBeyond64Bits(value)) {
    throw usageError(msg.wideInteger, msg.storeAsString);
  }
  // On PostgreSQL the server stores the very largest doubles, and can then never read their
  // namespace again.
  if (typeof value === 'number' && Math.abs(value) > 1e308) throw usageError(msg.hugeNumber);
  if (typeof value === 'string' && !value.isWellFormed()) throw usageError(msg.brokenText);
  if (!isContainer(value)) return typeof value === 'string' ? value.length : 1;
  if (depth === MAX_VALUE_DEPTH) throw tooDeep();
  let bytes = 0;
  for (const part of Array.isArray(value) ? value : Object.values(value))
    bytes += assertParts(part, depth + 1);
  if (isObject(value)) for (const name in value) bytes += assertParts(name, depth);
  return bytes;
}

/** Refuses what the server would reject, or change without a word. */
export function assertStorable(value: Json): void {
  if (
    assertParts(value, 0) > MAX_VALUE_BYTES ||
    Buffer.byteLength(typeof value === 'string' ? toJson(value) : bare(value)) > MAX_VALUE_BYTES
  )
    throw tooLarge();
}
