import { usageError } from '../errors';
import { plural, quote } from '../values/text';
import { daysOf, readPeriod } from './cycles';
import { halfWidth } from './decimals';

/** A timer that is set for longer fires at once. */
export const LONGEST_TIMER = 2 ** 31 - 1;

export const SECOND = 1000;
export const MINUTE = 60 * SECOND;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

const SPELLINGS: [RegExp, number][] = [
  [/^(ms|msecs?|milliseconds?|毫秒)$/, 1],
  [/^(s|secs?|seconds?|秒[钟鐘]?)$/, SECOND],
  [/^(m|mins?|minutes?|分[钟鐘]?)$/, MINUTE],
  [/^(h|hrs?|hours?|[个個]?小[时時])$/, HOUR],
  [/^(d|days?|天|日)$/, DAY],
  [/^(w|wks?|weeks?|周|週|[个個]?星期)$/, 7 * DAY],
  [/^(y|yrs?|years?|年)$/, 365 * DAY],
];

const UNITS = [
  { size: DAY, short: 'd', word: 'day' },
  { size: HOUR, short: 'h', word: 'hour' },
  { size: MINUTE, short: 'm', word: 'minute' },
  { size: SECOND, short: 's', word: 'second' },
  { size: 1, short: 'ms', word: 'millisecond' },
];

export const DURATION_HINT =
  'Write a duration such as 90s, 15m, 1h30m, 7d or 1y; a bare number is milliseconds.';

function monthsDiffer(text: string, months: number): Error {
  const message = `${quote(text)} is ambiguous: months differ in length.`;
  return usageError(message, `Write it in days, such as ${Math.round(daysOf(months))}d.`);
}

/**
 * Milliseconds, or `undefined` for text that is no duration. Throws where it could mean two things.
 */
export function readDuration(input: string): number | undefined {
  const text = halfWidth(input).trim();
  const period = /^[一二两兩三四五六七八九十半]/.test(text) ? readPeriod(text) : undefined;
  if (period && 'days' in period) return period.days * DAY;
  if (period && period.months % 12 > 0) throw monthsDiffer(text, period.months);
  if (period) return daysOf(period.months) * DAY;
  if (/^\d+$/.test(text)) return Number.isSafeInteger(Number(text)) ? Number(text) : undefined;
  const part = /(\d+(?:\.\d+)?|\.\d+)\s*([a-z\p{Script=Han}]+)\s*/iuy;
  let total = 0;
  do {
    const [, amount, unit] = part.exec(text) ?? [];
    if (unit === undefined) return undefined;
    if (unit === 'M') {
      throw usageError(
        `${quote(text)} is ambiguous: M could be minutes or months.`,
        `Write ${amount}m for minutes or ${Number(amount) * 30}d for months.`,
      );
    }
    if (/^(mos?|months?|[个個]?月)$/i.test(unit)) throw monthsDiffer(text, Number(amount));
    const size = SPELLINGS.find(([spelling]) => spelling.test(unit.toLowerCase()))?.[1];
    if (size === undefined) return undefined;
    total += Number(amount) * size;
  } while (part.lastIndex < text.length);
  const whole = Math.round(total);
  return Number.isSafeInteger(whole) && Math.abs(total - whole) < 0.01 ? whole : undefined;
}

/** The duration given for `what`, an option or a setting. */
export function parseDuration(text: string, what: string, least = 1): number {
  const ms = readDuration(text);
  if (ms === undefined)
    throw usageError(`${what}: ${quote(text)} is not a duration.`, DURATION_HINT);
  if (ms < least) {
    throw usageError(
      `${what} must be at least ${durationInWords(least)}, not ${durationInWords(ms)}.`,
      DURATION_HINT,
    );
  }
  return ms;
}

export function durationParts(ms: number): { count: number; short: string; word: string }[] {
  let rest = ms;
  const parts = UNITS.map((unit) => {
    const count = Math.floor(rest / unit.size);
    rest %= unit.size;
    return { ...unit, count };
  });
  return parts.filter(({ count, size }) => count > 0 || (ms === 0 && size === 1));
}

/** `1 hour 30 minutes` */
export function durationInWords(ms: number): string {
  return durationParts(ms)
    .map(({ count, word }) => plural(count, word))
    .join(' ');
}

/** `1h30m` */
export function shortDuration(ms: number): string {
  return durationParts(ms)
    .map(({ count, short }) => count + short)
    .join('');
}

/** A duration that people count in days, so that a bare `7` is not taken for milliseconds. */
export function parseSpan(text: string, flag: string, least = 1): number {
  if (/^\s*\d+\s*$/.test(text) && Number(text) > 0)
    throw usageError(`${flag} ${text} has no unit.`, `For days, write ${text.trim()}d.`);
  return parseDuration(text, flag, least);
}
