import { DAY, MINUTE } from './durations';

/** How many milliseconds a zone's clocks are ahead of UTC at a time. */
export type Zone = (time: number) => number;

const HOUR = 60 * MINUTE;
const NAME = '(?:[A-Za-z]{3,}|<[A-Za-z\\d+-]{3,}>)';
const SIXTIETHS = '(?::[0-5]?\\d){0,2}';
const OFFSET = `([+-]?(?:[01]?\\d|2[0-4])${SIXTIETHS})`;
const DAY_OF_YEAR = '(?:[0-2]?\\d?\\d|3[0-5]\\d|36[0-5])';
const DATE = `(M(?:0?[1-9]|1[0-2])\\.[1-5]\\.[0-6]|(?:J(?!0))?${DAY_OF_YEAR})`;
const CHANGE = `,${DATE}(?:/([+-]?\\d{1,3}${SIXTIETHS}))?`;
const RULE = `^${NAME}${OFFSET}(?:${NAME}${OFFSET}?${CHANGE}${CHANGE})?$`;

/** `-5:30`, in milliseconds. */
function lengthOf(text: string): number {
  const [hours = 0, minutes = 0, seconds = 0] = text.split(':').map(Number).map(Math.abs);
  return (text.startsWith('-') ? -1 : 1) * (hours * HOUR + minutes * MINUTE + seconds * 1000);
}

/** `M3.5.0` is March's last Sunday. `J60` is always 1 March, and `59` counts from 0. */
function startOf(date: string, year: number): number {
  if (date.startsWith('J')) {
    const day = Number(date.slice(1));
    return day < 60 ? Date.UTC(year, 0, day) : Date.UTC(year, 2, day - 59);
  }
  if (!date.startsWith('M')) return Date.UTC(year, 0, Number(date) + 1);
  const [month = 1, week = 1, weekday = 0] = date.slice(1).split('.').map(Number);
  const first = Date.UTC(year, month - 1, 1);
  const days = ((weekday - new Date(first).getUTCDay() + 7) % 7) + (week - 1) * 7;
  const time = first + days * DAY;
  return time < Date.UTC(year, month, 1) ? time : time - 7 * DAY;
}

/** A zone as POSIX writes it: `CST-8`, or `CET-1CEST,M3.5.0,M10.5.0/3`. Offsets count westward. */
export function posixZone(text: string): Zone | undefined {
  const [, west, summerWest, from, fromTime = '2', to, toTime = '2'] =
    new RegExp(RULE).exec(text) ?? [];
  if (west === undefined) return undefined;
  const standard = -lengthOf(west);
  if (from === undefined || to === undefined) return () => standard;
  const summer = summerWest === undefined ? standard + HOUR : -lengthOf(summerWest);
  return (time) => {
    const year = new Date(time).getUTCFullYear();
    const start = startOf(from, year) + lengthOf(fromTime) - standard;
    const end = startOf(to, year) + lengthOf(toTime) - summer;
    const isSummer = start < end ? time >= start && time < end : time >= start || time < end;
    return isSummer ? summer : standard;
  };
}
