import { isNumeric, isObject, type Json, type JsonObject, sameValue, toJson } from '../values/json';
import { plural, quote } from '../values/text';
import {
  expiryTime,
  formatDay,
  LAST_TIMESTAMP,
  LEAST_TIMESTAMP,
  readDate,
  startOfDay,
} from './dates';
import { type NumberStyle, readDecimal } from './decimals';
import { readJson } from './free-values';
import { likelyRegion, REGION_CODES } from './regions';

/** How a conventional key's value is typed, checked and shown. */
export interface ValueType {
  kind: 'text' | 'list' | 'number' | 'flag' | 'region' | 'date' | 'duration' | 'object';
  /** What a valid value is, to follow "must be". */
  rule: string;
  /** The JSON Schema of what a manifest may say. */
  schema: JsonObject;
  /** The value that `text` means, valid or not; `undefined` when it is no such thing. */
  read(text: string, style?: NumberStyle): Json | undefined;
  isValid(value: Json): boolean;
  /** The likely fix for an invalid value. */
  suggest?(value: Json): string | undefined;
  /** A valid value as one would type it, when that is not its JSON. */
  toText?(value: Json): string;
  /** A valid value in words. */
  inWords?(value: Json): string;
  /** Why a valid value is still likely a mistake, unless it was written with a unit. */
  unitProblem?(value: Json): string | undefined;
  /** What is worth knowing about storing a valid value in place of `before`. */
  remark?(value: Json, before?: Json): string | undefined;
}

export const text: ValueType = {
  kind: 'text',
  rule: 'a string',
  schema: { type: ['string', 'number', 'boolean'] },
  read: (typed) => typed,
  isValid: (value) => typeof value === 'string',
};

const SIGNS: Record<string, string> = {
  USD: '$',
  EUR: '€',
  GBP: '£',
  CNY: '¥',
  RMB: '¥',
  '￥': '¥',
};

export const currency: ValueType = {
  ...text,
  remark(value) {
    const sign = SIGNS[String(value).toUpperCase()];
    return (
      sign && `The dashboard leaves ${quote(String(value))} out of its total; it counts ${sign}.`
    );
  },
};

function readTags(typed: string): Json {
  if (/^\s*\[/.test(typed)) return readJson(typed, 'Write tags as a,b or as ["a","b"].');
  return [...new Set(typed.split(/[,，]/).map((tag) => tag.trim()))].filter((tag) => tag !== '');
}

export const tags: ValueType = {
  kind: 'list',
  rule: 'an array of strings',
  schema: { type: ['array', 'string'], items: { type: ['string', 'number', 'boolean'] } },
  read: readTags,
  isValid: (value) => Array.isArray(value) && value.every((tag) => typeof tag === 'string'),
  suggest: () => 'Write tags as a,b or as ["a","b"].',
  toText(value) {
    const joined = (value as string[]).join(',');
    return !/^\s*\[/.test(joined) && sameValue(readTags(joined), value) ? joined : toJson(value);
  },
  inWords: (value) => `[${(value as string[]).join(', ')}]`,
};

export function number(rule: string, least = -Infinity, most = Infinity): ValueType {
  return {
    kind: 'number',
    rule,
    schema: {
      type: ['number', 'string'],
      ...(least > -Infinity && { minimum: least }),
      ...(most < Infinity && { maximum: most }),
    },
    read: (typed, style) =>
      /^-?\d{16,}$/.test(typed) ? readJson(typed) : readDecimal(typed, { ...style, most }),
    isValid: (value) => isNumeric(value) && value >= least && value <= most,
  };
}

export const days: ValueType = {
  ...number('a whole number of days, 1 or more', 1),
  read: (typed, style) => readDecimal(typed.replace(/(?<=\d)\s*(d|days?)\s*$/i, ''), style),
  isValid: (value) => Number.isSafeInteger(value) && (value as number) >= 1,
  inWords: (value) => plural(value as number, 'day'),
};

export const flag: ValueType = {
  kind: 'flag',
  rule: 'true or false',
  schema: { type: ['boolean', 'string'] },
  read(typed) {
    if (/^\s*(true|yes|on|1)\s*$/i.test(typed)) return true;
    return /^\s*(false|no|off|0)\s*$/i.test(typed) ? false : undefined;
  },
  isValid: (value) => typeof value === 'boolean',
};

export const region: ValueType = {
  kind: 'region',
  rule: 'an assigned ISO 3166-1 alpha-2 code in upper case, or ""',
  schema: { enum: ['', ...REGION_CODES, ...REGION_CODES.map((code) => code.toLowerCase())] },
  read: (typed) => (/^\s*([a-z]{2})?\s*$/i.test(typed) ? typed.trim().toUpperCase() : typed),
  isValid: (value) => value === '' || REGION_CODES.includes(value as string),
  suggest(value) {
    const likely = typeof value === 'string' ? likelyRegion(value) : undefined;
    return likely && `Did you mean ${likely.code} (${likely.name})?`;
  },
};

export const expiry: ValueType = {
  kind: 'date',
  rule: 'a calendar day as YYYY-MM-DD, a timestamp in milliseconds, or ""',
  schema: { type: ['string', 'integer'], minimum: LEAST_TIMESTAMP, maximum: LAST_TIMESTAMP },
  read(typed) {
    if (typed.trim() === '') return '';
    // A spreadsheet shows a timestamp as 1.80507E+12: that is not the day that was stored, so it stays text.
    return /^\s*\d+\s*$/.test(typed) ? Number(typed) : (readDate(typed) ?? typed);
  },
  isValid: (value) => value === '' || expiryTime(value) !== undefined,
  suggest(value) {
    if (typeof value === 'string')
      return /^\d{4}-\d\d-\d\d$/.test(value) ? 'That day does not exist.' : undefined;
    const time = typeof value === 'number' && value >= 1e9 ? expiryTime(value * 1000) : undefined;
    return time === undefined
      ? undefined
      : `It looks like seconds: did you mean ${time} (${formatDay(time)})?`;
  },
  inWords: (value) => (typeof value === 'number' ? formatDay(value) : String(value) || '""'),
  remark(value, before) {
    if (typeof value === 'number' && typeof before !== 'number') {
      return 'It is stored in milliseconds, which the official dashboard takes for unset. For that dashboard, use text: ngkv agent meta set --all --expire-format date';
    }
    const isEarlier =
      startOfDay(expiryTime(value) ?? Infinity) < startOfDay(expiryTime(before) ?? 0);
    return isEarlier ? 'The date moves back, which takes back any renewal since.' : undefined;
  },
};

export const wrappedHtml: ValueType = {
  kind: 'object',
  rule: 'an object such as {"value": "<html>"}',
  schema: { type: 'object', properties: { value: { type: 'string' } }, required: ['value'] },
  read: () => undefined,
  isValid: (value) => isObject(value) && typeof value.value === 'string',
};
