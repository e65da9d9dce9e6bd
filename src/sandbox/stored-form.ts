import {
  isBeyond64Bits,
  isContainer,
  isObject,
  type Json,
  MAX_VALUE_DEPTH,
  parseExactNumber,
  parseJson,
  parseJsonWith,
  WholeFloat,
} from '../core/values/json';
import { sortedEntries } from '../core/values/text';
import { invalidParams } from './calls';

/**
 * The real server reads a decimal as its digits over a power of ten, which can change the last of
 * 16 or 17.
 */
function readNumber(literal: string): number | bigint | WholeFloat {
  const [, whole, fraction] = /^(-?\d+)\.(\d{1,18})$/.exec(literal) ?? [];
  if (!fraction) return parseExactNumber(literal);
  const value = Number(whole + fraction) / Number(`1e${fraction.length}`);
  return Number.isSafeInteger(value) ? new WholeFloat(value) : value;
}

export function parseRequest(body: string): Json {
  return /[\d.]{16}/.test(body) ? parseJsonWith(body, readNumber) : parseJson(body);
}

/** A value as the real server would give it back; throws for one that it would refuse. */
export function storedForm(value: Json, depth = 0): Json {
  if (typeof value === 'bigint') return isBeyond64Bits(value) ? storedForm(Number(value)) : value;
  if (Object.is(value, -0)) return new WholeFloat(-0);
  if (typeof value === 'number' && !Number.isFinite(value))
    throw invalidParams('number out of range');
  if (typeof value === 'string' && !value.isWellFormed())
    throw invalidParams('unexpected end of hex escape');
  if (!isContainer(value)) return value;
  if (depth === MAX_VALUE_DEPTH) throw invalidParams('recursion limit exceeded');
  if (!isObject(value)) return value.map((item) => storedForm(item, depth + 1));
  const members = sortedEntries(Object.entries(value));
  return Object.fromEntries(
    members.map(([name, member]) => [storedForm(name), storedForm(member, depth + 1)]),
  );
}
