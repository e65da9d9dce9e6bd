import { usageError } from '../errors';
import type { Message } from '../language';
import { type Json, plain } from '../values/json';
import { halfWidth } from './decimals';
import { DAY } from './durations';
import { localZone, requireLocalZone } from './local-zone';
import { msg } from './messages';

// A stored date is a calendar day in UTC, so that none moves with the machine's time zone.
// Only "today" is the machine's own.

/** Below this, which is 1973, a timestamp is taken to be in seconds. */
export const LEAST_TIMESTAMP = 1e11;
export const LAST_TIMESTAMP = Date.UTC(10000, 0, 1) - 1;

const MONTHS =
  'january february march april may june july august september october november december'.split(
    ' ',
  );
const MIDNIGHT = /[T ]\s*(0?0:00(:00(\.0+)?)?|12:00(:00)?\s*AM)(Z|\+00:?00)?$/i;

export function formatDay(time: number): string {
  return new Date(time).toISOString().slice(0, 10);
}

/** `2027-03-15 08:30:00Z` */
export function formatTime(time: number): string {
  return `${new Date(time).toISOString().slice(0, 19).replace('T', ' ')}Z`;
}

/** `2027-03-15 16:30`, in this machine's time zone. If that is unknown, it is UTC and ends in `Z`. */
export function formatLocalTime(time: number): string {
  const zone = localZone();
  return zone ? formatTime(time + zone(time)).slice(0, 16) : formatTime(time);
}

/** The day that it is in this machine's time zone, as the time at which that day starts in UTC. */
export function localDay(now: number): number {
  return startOfDay(now + requireLocalZone()(now));
}

export function startOfDay(time: number): number {
  return Math.floor(time / DAY) * DAY;
}

/** Whether the value is what the dashboard's form makes of a timestamp: its digits, as text. */
export function isDigitString(value: Json | undefined): value is string {
  return typeof value === 'string' && /^[1-9]\d{11,14}$/.test(value);
}

/**
 * The time that a stored expiry stands for, in any form; `undefined` when it is unset or no date.
 */
export function expiryTime(stored: Json | undefined): number | undefined {
  const value = isDigitString(stored) ? Number(stored) : plain(stored);
  if (typeof value === 'number') {
    return Number.isInteger(value) && value >= LEAST_TIMESTAMP && value <= LAST_TIMESTAMP
      ? value
      : undefined;
  }
  if (typeof value !== 'string' || !/^\d{4}-\d\d-\d\d$/.test(value)) return undefined;
  const time = Date.parse(value);
  return time >= LEAST_TIMESTAMP && formatDay(time) === value ? time : undefined;
}

/** Whether both are dates, and the second is an earlier day. */
export function movesBack(before: Json | undefined, after: Json): boolean {
  return startOfDay(expiryTime(after) ?? Infinity) < startOfDay(expiryTime(before) ?? 0);
}

export function daysUntil(time: number, now: number): number {
  return (startOfDay(time) - localDay(now)) / DAY;
}

export function relativeDay(time: number, now: number): Message {
  const days = daysUntil(time, now);
  if (days === 0) return msg.today;
  return days > 0 ? msg.inDays({ days }) : msg.daysAgo({ days: -days });
}

/**
 * A day that the later month lacks becomes its last: 31 January plus one month is the end of
 * February.
 */
export function addMonths(time: number, months: number): number {
  const date = new Date(time);
  const [year, month] = [date.getUTCFullYear(), date.getUTCMonth() + months];
  const lastDay = new Date(Date.UTC(year, month + 1, 0)).getUTCDate();
  return date.setUTCFullYear(year, month, Math.min(date.getUTCDate(), lastDay));
}

function iso(year: string, month: string | number, day: string): string {
  return `${year}-${String(month).padStart(2, '0')}-${day.padStart(2, '0')}`;
}

/** A date such as `15.03.2027`, which is day first where nothing says otherwise. */
export const DOTTED = /^\d+\. ?\d+\./;

export const DATE_ORDERS = ['dmy', 'mdy'] as const;
export type DateOrder = (typeof DATE_ORDERS)[number];

/** The order that a date such as `15/3/2027` settles, since only a day can be over 12. */
export function orderOf(text: string): DateOrder | undefined {
  const [, first, second] = /^(\d\d?)[\s/.-]+(\d\d?)[\s/.-]+\d{4}\.?$/.exec(text) ?? [];
  const [a, b] = [Number(first), Number(second)];
  if (a > 12 && a <= 31 && b <= 12) return 'dmy';
  return b > 12 && b <= 31 && a <= 12 ? 'mdy' : undefined;
}

/**
 * A date as people and spreadsheets write it, as `YYYY-MM-DD`. Where day and month could be
 * swapped, `order` decides; without it a dotted date is day first, and any other throws.
 */
export function readDate(input: string, order?: DateOrder): string | undefined {
  const text = halfWidth(input).trim().replace(/\s+/g, ' ').replace(MIDNIGHT, '').trim();
  const parts = text.replace(/ ?[日号號.]$/, '').split(/[\s/.,年月-]+/);
  if (parts.length !== 3) return undefined;
  const [a = '', b = '', c = ''] = parts;
  const isSmall = (part: string): boolean => /^\d\d?$/.test(part);
  const monthNamed = (part: string): number =>
    part.length < 3 ? 0 : MONTHS.findIndex((name) => name.startsWith(part.toLowerCase())) + 1;

  if (/^\d{4}$/.test(a))
    return (isSmall(b) || monthNamed(b)) && isSmall(c) ? iso(a, monthNamed(b) || b, c) : undefined;
  if (isSmall(c) && (isSmall(a) || isSmall(b))) {
    throw usageError(msg.shortYear({ text }), msg.writeDay);
  }
  if (!/^\d{4}$/.test(c)) return undefined;
  if (isSmall(a) && monthNamed(b)) return iso(c, monthNamed(b), a);
  if (isSmall(b) && monthNamed(a)) return iso(c, monthNamed(a), b);
  if (!isSmall(a) || !isSmall(b)) return undefined;
  if (Number(a) > 12 || Number(a) === Number(b)) return iso(c, b, a);
  if (Number(b) > 12 || order === 'mdy') return iso(c, a, b);
  if (order === 'dmy' || DOTTED.test(text)) return iso(c, b, a);
  throw usageError(
    msg.dayOrMonth({ text }),
    msg.writeEitherDay({ dmy: iso(c, b, a), mdy: iso(c, a, b) }),
  );
}
