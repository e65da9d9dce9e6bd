import type { Message, Text } from '../language';
import { unique } from '../values/collections';
import { isNumeric, isObject, type Json, type JsonObject, sameValue, toJson } from '../values/json';
import { cycleInWords, mayBeMonths, readCycle } from './cycles';
import {
  expiryTime,
  formatDay,
  isDigitString,
  LAST_TIMESTAMP,
  LEAST_TIMESTAMP,
  movesBack,
  readDate,
} from './dates';
import { halfWidth, type NumberStyle, readDecimal } from './decimals';
import { readJson } from './free-values';
import { msg } from './messages';
import { currencySign, DASHBOARD_SIGNS } from './money';
import { likelyRegion, REGION_CODES, regionNamed, regionOfPlace } from './regions';

/** How a conventional key's value is typed, checked and shown. */
export interface ValueType {
  kind: 'text' | 'list' | 'number' | 'flag' | 'region' | 'date' | 'duration' | 'object';
  /** What a valid value is, as a label: `a number from -90 to 90`. */
  rule: Text;
  /** For a type that takes more forms than it stores: that a text is none, and what to write. */
  typed?: { problem(facts: { value: Text }): Message; forms: Message };
  /** The JSON Schema of what a manifest may say. */
  schema: JsonObject;
  /** The value that `text` means, valid or not; `undefined` when it is no such thing. */
  read(text: string, style?: NumberStyle): Json | undefined;
  /**
   * The same without words and names, for a type that takes them: what needs no person to confirm.
   */
  readLiteral?(text: string): Json | undefined;
  isValid(value: Json): boolean;
  /** A filter matches it in any case. */
  ignoresCase?: boolean;
  /** The likely fix for an invalid value. */
  suggest?(value: Json): Message | undefined;
  /** A valid value as one would type it, when that is not its JSON. */
  toText?(value: Json): string;
  /** A valid value in words. */
  inWords?(value: Json): Text;
  /** Why a valid value is still likely a mistake, unless it was written with a unit. */
  unitProblem?(value: Json): Message | undefined;
  /** What is worth knowing about storing a valid value in place of `before`. */
  note?(value: Json, before?: Json): Message | undefined;
}

export const text: ValueType = {
  kind: 'text',
  rule: msg.aString,
  schema: { type: ['string', 'number', 'boolean'] },
  read: (typed) => typed,
  isValid: (value) => typeof value === 'string',
};

export const currency: ValueType = {
  ...text,
  note(value) {
    if (DASHBOARD_SIGNS.includes(String(value))) return undefined;
    const [unit, sign] = [String(value), currencySign(String(value))];
    return DASHBOARD_SIGNS.includes(sign)
      ? msg.otherSign({ unit, sign })
      : msg.unknownCurrency({ unit });
  },
};

/** Each tag once, trimmed, and none that is empty. */
export function tidyTags(tags: string[]): string[] {
  return unique(tags.map((tag) => tag.trim())).filter((tag) => tag !== '');
}

function readTags(typed: string): Json {
  if (/^\s*\[/.test(typed)) return readJson(typed, msg.tagForms);
  return tidyTags(typed.split(/[,，]/));
}

export const tags: ValueType = {
  kind: 'list',
  rule: msg.strings,
  schema: { type: ['array', 'string'], items: { type: ['string', 'number', 'boolean'] } },
  read: readTags,
  isValid: (value) => Array.isArray(value) && value.every((tag) => typeof tag === 'string'),
  suggest: () => msg.tagForms,
  toText(value) {
    const joined = (value as string[]).join(',');
    return !/^\s*\[/.test(joined) && sameValue(readTags(joined), value) ? joined : toJson(value);
  },
  inWords: (value) => `[${(value as string[]).join(', ')}]`,
};

export function number(rule: Message, least = -Infinity, most = Infinity): ValueType {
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

export const anyNumber = number(msg.aNumber);

export function between(least: number, most: number): ValueType {
  return number(msg.between({ least, most }), least, most);
}

export const price: ValueType = {
  ...number(msg.aPrice, 0),
  typed: { problem: msg.notPrice, forms: msg.priceForms },
};

function readDays(typed: string, style?: NumberStyle): number | undefined {
  return readDecimal(typed.trim().replace(/(?<=\d)\s*(d|days?)$/i, ''), style);
}

export const days: ValueType = {
  ...number(msg.wholeDays, 1),
  read: (typed, style) => readCycle(typed) ?? readDays(typed, style),
  readLiteral: readDays,
  isValid: (value) => Number.isSafeInteger(value) && (value as number) >= 1,
  suggest: (value) => (typeof value === 'string' ? msg.cycleForms : undefined),
  inWords: (value) => cycleInWords(value as number),
  note: (value) =>
    mayBeMonths(value as number) ? msg.mayBeMonths({ count: value as number }) : undefined,
};

function readTruth(typed: string): boolean | undefined {
  if (/^\s*(true|yes|on|1)\s*$/i.test(typed)) return true;
  return /^\s*(false|no|off|0)\s*$/i.test(typed) ? false : undefined;
}

export const flag: ValueType = {
  kind: 'flag',
  rule: msg.aFlag,
  schema: { type: ['boolean', 'string'] },
  read: (typed) => (/^\s*[是否]\s*$/.test(typed) ? typed.includes('是') : readTruth(typed)),
  readLiteral: readTruth,
  isValid: (value) => typeof value === 'boolean',
};

function readCode(typed: string): string | undefined {
  const code = typed.trim();
  return /^([a-z]{2})?$/i.test(code) ? code.toUpperCase() : undefined;
}

/** A region's name in the reader's language, as a cell or as a fact of another message. */
export function regionText(code: string): Message {
  return msg.regionName({ code });
}

export const region: ValueType = {
  kind: 'region',
  ignoresCase: true,
  rule: msg.aRegion,
  typed: { problem: msg.notRegion, forms: msg.regionForms },
  schema: {
    anyOf: [
      { enum: ['', ...REGION_CODES, ...REGION_CODES.map((code) => code.toLowerCase())] },
      // A flag or a country's name.
      { type: 'string', not: { pattern: '^[A-Za-z]{0,3}$' } },
    ],
  },
  read: (typed) =>
    readCode(halfWidth(typed)) ?? regionNamed(typed) ?? regionOfPlace(typed) ?? typed,
  readLiteral: readCode,
  isValid: (value) => value === '' || REGION_CODES.includes(value as string),
  suggest(value) {
    const likely = typeof value === 'string' ? likelyRegion(value) : undefined;
    return likely && msg.meantRegion({ code: likely.code });
  },
  inWords: (value) => (value ? msg.region({ code: value as string }) : '""'),
};

export const expiry: ValueType = {
  kind: 'date',
  rule: msg.aDay,
  typed: { problem: msg.notDay, forms: msg.dayForms },
  schema: { type: ['string', 'integer'], minimum: LEAST_TIMESTAMP, maximum: LAST_TIMESTAMP },
  read(typed) {
    if (typed.trim() === '') return '';
    // A spreadsheet shows a timestamp as 1.80507E+12: that is not the day that was stored, so it
    // stays text.
    return /^\s*\d+\s*$/.test(typed) ? Number(typed) : (readDate(typed) ?? typed);
  },
  // ngkv reads a digit string as its date, but the dashboard, which made it, does not.
  isValid: (value) => value === '' || (expiryTime(value) !== undefined && !isDigitString(value)),
  suggest(value) {
    const meant = expiryTime(value);
    if (meant !== undefined) return msg.timestampAsText({ day: formatDay(meant) });
    if (typeof value === 'string')
      return /^\d{4}-\d\d-\d\d$/.test(value) ? msg.noSuchDay : undefined;
    const time = typeof value === 'number' && value >= 1e9 ? expiryTime(value * 1000) : undefined;
    return time === undefined ? undefined : msg.timestampInSeconds({ time, day: formatDay(time) });
  },
  inWords: (value) => (typeof value === 'number' ? formatDay(value) : String(value) || '""'),
  note(value, before) {
    if (typeof value === 'number' && typeof before !== 'number') return msg.timestampExpiry;
    return movesBack(before, value) ? msg.movesBack : undefined;
  },
};

export const wrappedHtml: ValueType = {
  kind: 'object',
  rule: msg.anObject({ example: '{"value": "<html>"}' }),
  schema: { type: 'object', properties: { value: { type: 'string' } }, required: ['value'] },
  read: () => undefined,
  isValid: (value) => isObject(value) && typeof value.value === 'string',
};

/** Text of the server's own, such as a UUID. */
export const lowerCase: ValueType = { ...text, ignoresCase: true };
