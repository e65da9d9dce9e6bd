import { usageError } from '../errors';
import { inEnglish, type Message } from '../language';
import { daysOf, readPeriod } from './cycles';
import { halfWidth } from './decimals';
import { type DurationUnit, msg } from './messages';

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

const UNITS: { size: number; short: string; word: DurationUnit }[] = [
  { size: DAY, short: 'd', word: 'day' },
  { size: HOUR, short: 'h', word: 'hour' },
  { size: MINUTE, short: 'm', word: 'minute' },
  { size: SECOND, short: 's', word: 'second' },
  { size: 1, short: 'ms', word: 'millisecond' },
];

export function monthsDiffer(text: string, months: number): Error {
  return usageError(
    msg.monthsDiffer({ text }),
    msg.writeDays({ days: Math.round(daysOf(months)) }),
  );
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
    const [, amount = '', unit] = part.exec(text) ?? [];
    if (unit === undefined) return undefined;
    if (unit === 'M') {
      throw usageError(
        msg.minutesOrMonths({ text }),
        msg.writeMinutesOrDays({ amount, days: Number(amount) * 30 }),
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
  if (ms === undefined) throw usageError(msg.notDuration({ what, text }), msg.durationForms);
  if (ms < least) {
    throw usageError(
      msg.tooShort({ what, least: durationText(least), given: durationText(ms) }),
      msg.durationForms,
    );
  }
  return ms;
}

export function durationParts(ms: number): { count: number; short: string; word: DurationUnit }[] {
  let rest = ms;
  const parts = UNITS.map((unit) => {
    const count = Math.floor(rest / unit.size);
    rest %= unit.size;
    return { ...unit, count };
  });
  return parts.filter(({ count, size }) => count > 0 || (ms === 0 && size === 1));
}

/** `1 hour 30 minutes` or `1 小时 30 分钟`, as a cell or as a fact of another message. */
export function durationText(ms: number): Message {
  const parts = durationParts(ms);
  return msg.duration({
    counts: parts.map(({ count }) => count),
    units: parts.map(({ word }) => word),
  });
}

/** The same, for use inside an English sentence. */
export function durationInWords(ms: number): string {
  return inEnglish(durationText(ms));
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
    throw usageError(msg.noUnit({ flag, text }), msg.forDays({ text: text.trim() }));
  return parseDuration(text, flag, least);
}
