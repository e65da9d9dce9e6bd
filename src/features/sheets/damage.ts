import { FIELD } from '../../core/conventions/catalogue';
import { usageError } from '../../core/errors';
import { isNumeric, type Json } from '../../core/values/json';
import { msg } from './messages';
import { UNCALCULATED } from './model';
import { isMadeDate, mayBecomeDate } from './respelt-dates';

// What a spreadsheet does to a cell that nobody edited, just by opening and saving the file.

const TRUTH_WORDS: Record<string, RegExp> = {
  true: /^(TRUE|WAHR|VRAI|VERDADERO|VERDADEIRO|VERO|WAAR|PRAWDA|SANN|ИСТИНА)$/,
  false: /^(FALSE|FALSCH|FAUX|FALSO|ONWAAR|FAŁSZ|USANN|ЛОЖЬ)$/,
};

/** The truth that a spreadsheet's word for it, in its own language, stands for. */
export function savedTruth(text: string): boolean | undefined {
  const word = Object.keys(TRUTH_WORDS).find((each) => TRUTH_WORDS[each]?.test(text));
  return word === undefined ? undefined : word === 'true';
}

/** A number with any marks, and the sign of money or per cent on either side. */
const NUMBER_LIKE = /^(\p{Sc}?) ?([+-]?[.,]?\d[\d., ]*(?:e[+-]?\d+)?)\s?([%\p{Sc}]?)$/iu;
/** A number as a spreadsheet saves one: with no zeros that mean nothing. */
const SAVED_NUMBER = /^-?(0|[1-9]\d*)([.,]\d*[1-9]|([.,]\d+)?E[+-]\d+)?$/;
const LONGEST = 40;

/** The numbers that one locale or another takes the text for: `4.125` is 4125 in German. */
function readingsOf(text: string): number[] {
  const readings = [text.replace(',', '.')];
  for (const mark of ['.', ',', ' ']) {
    const grouped = new RegExp(`^[+-]?\\d+([${mark}]\\d{3})+([^\\d${mark}]\\d+)?$`);
    if (grouped.test(text)) readings.push(text.replaceAll(mark, '').replace(',', '.'));
  }
  return readings.map(Number).filter(Number.isFinite);
}

/** The number that a spreadsheet takes `(5)` or `1 1/2` for. */
function valueOfNotation(text: string): number | undefined {
  const debt = /^\((\d+(?:\.\d+)?)\)$/.exec(text)?.[1];
  const [, whole, above, below] = /^(\d+) (\d+)\/(\d+)$/.exec(text) ?? [];
  return debt ? -debt : whole ? Number(whole) + Number(above) / Number(below) : undefined;
}

function isMadeNumber(before: string, after: string): boolean {
  const [given, made] = [NUMBER_LIKE.exec(before), NUMBER_LIKE.exec(after)];
  if (!made) return false;
  const amountsOf = (parts: RegExpExecArray): number[] => readingsOf((parts[2] as string).trim());
  const signOf = (parts: RegExpExecArray): string => `${parts[1]}${parts[3]}`;
  if (!given) return amountsOf(made).includes(valueOfNotation(before) ?? Number.NaN);
  if (signOf(made)) {
    return (
      signOf(given) === signOf(made) && amountsOf(made).some((n) => amountsOf(given).includes(n))
    );
  }
  // A workbook holds `50%` as 0.5, and `$5` as 5.
  const readings = amountsOf(given).map((n) => (signOf(given) === '%' ? n / 100 : n));
  if (/^\d{16,}$/.test(before) && after === before.slice(0, 15).padEnd(before.length, '0')) {
    return true;
  }
  const saved = Number(after.replace(',', '.'));
  // It holds 15 digits, and saves what a cell shows: about 10 of a decimal, 3 or 6 before an
  // exponent.
  const digitsOf = (exact: number): number[] =>
    after.includes('E') ? [3, 6, 15] : Number.isInteger(exact) ? [15] : [9, 10, 11, 15];
  return (
    SAVED_NUMBER.test(after) &&
    readings.some((exact) => digitsOf(exact).some((n) => Number(exact.toPrecision(n)) === saved))
  );
}

function secondsOf(text: string): number | undefined {
  const [, hours, minutes, seconds = 0, half] =
    /^(\d+):(\d\d?)(?::(\d\d?))?(?: ([AP])M)?$/i.exec(text) ?? [];
  if (hours === undefined) return undefined;
  const hour = half ? (Number(hours) % 12) + (/p/i.test(half) ? 12 : 0) : Number(hours);
  return (hour * 60 + Number(minutes)) * 60 + Number(seconds);
}

/** Whether `after` is `before` with `?` for the characters that an encoding lacks. */
function isUnencoded(before: string, after: string): boolean {
  if (!after.includes('?')) return false;
  // A character beyond the first 65,536 becomes one mark in some programs, and two in others.
  return [[...before], before.split('')].some((chars) => {
    const saved = [...after];
    const isKept = (char: string, i: number): boolean =>
      char === saved[i] || (saved[i] === '?' && char > '\x7f');
    return chars.length === saved.length && chars.every(isKept);
  });
}

/** Whether `after` is what a spreadsheet makes of `before`, as `7` is of `007`. */
export function isRespelt(key: string, before: string, after: string): boolean {
  if (before === after || key === FIELD.expiry.key) return false;
  if (isUnencoded(before, after)) return true;
  if (before.length > LONGEST || after.length > LONGEST) return false;
  if (/^(true|false)$/i.test(before)) return String(savedTruth(after)) === before.toLowerCase();
  const seconds = secondsOf(before);
  if (seconds !== undefined) return seconds === secondsOf(after);
  return isMadeNumber(before, after) || isMadeDate(before, after);
}

/** Whether a spreadsheet may respell the text so that it reads as another value of its key. */
export function isFragile(key: string, text: string, value: Json | undefined): boolean {
  if (text.length > LONGEST || typeof value === 'boolean') return false;
  // Saved with a two-digit year, a day of another century would come back in this one.
  if (key === FIELD.expiry.key) return /^(?!20)\d{4}-/.test(text);
  if (isNumeric(value)) return /\.\d{3}$|e|^-?[\d.]{11}/.test(text);
  if (key === FIELD.unit.key) return /[^ -~]/.test(text);
  const isNotation = (secondsOf(text) ?? valueOfNotation(text)) !== undefined;
  return (
    isNotation || mayBecomeDate(text) || NUMBER_LIKE.test(text) || /^(true|false)$/i.test(text)
  );
}

/** Names and tags are a few words, where a date, an exponent or a `?` is hardly ever meant. */
export function isWordKey(key: string): boolean {
  return key === FIELD.name.key || key === FIELD.tags.key;
}

/** Whether a `?` in the text likely stands for a character that the file's encoding lacks. */
export function hasLostCharacter(key: string, text: string, isLossy = false): boolean {
  if (!text.includes('?')) return false;
  if (key === FIELD.unit.key) return true;
  if (!isLossy) return false;
  if (isWordKey(key)) return true;
  // In a note, one that ends a word is a question, and one in an address starts its query.
  return /(^|[\s(（])\?|[^a-z?]\?\?|\?\d|[a-z]\?[a-z]+(\s|$)/i.test(text);
}

export function assertCalculated(text: string): void {
  if (text === UNCALCULATED) throw usageError(msg.uncalculated, msg.recalculate);
}

export function assertIntact(key: string, text: string): void {
  assertCalculated(text);
  if (/^(#(N\/A|NV|[A-Z/0]+[!?]|##+)|Err:\d{3})$/.test(text)) {
    throw usageError(msg.errorValue({ text }));
  }
  const exponent = /^-?\d[.,]\d+E\+(\d\d)$/.exec(text)?.[1];
  if (exponent && (Number(exponent) >= 10 || isWordKey(key))) {
    throw usageError(msg.cutNumber({ text }), msg.retypeAsText);
  }
  if (key === FIELD.expiry.key && /^\d{5}([.,]\d+)?$/.test(text)) {
    throw usageError(msg.dayCount({ text }), msg.formatAsDay);
  }
}
