import type { DateOrder } from '../../core/conventions/dates';

// Excel on a Mac, and LibreOffice in some locales, save a date as `3/15/27`.

const SHORT = /^(\d\d?)[/.-](\d\d?)[/.-](\d\d)$/;
/** Where the year, the month and the day stand. */
const PLACES = { dmy: [2, 1, 0], mdy: [2, 0, 1], ymd: [0, 1, 2] };

/**
 * The days that a date with a two-digit year may be in this century: one, if its order is known.
 */
export function daysMeantBy(text: string, order?: DateOrder): string[] {
  const parts = SHORT.exec(text)?.slice(1);
  if (!parts) return [];
  const orders = order ? [PLACES[order]] : Object.values(PLACES);
  return orders.map((places) => `20${places.map((i) => parts[i]?.padStart(2, '0')).join('-')}`);
}

/** Whether `YYYY-MM-DD` is one of these days, in whichever century. */
export function isAmong(days: string[], day: string): boolean {
  return days.some((each) => each.slice(2) === day.slice(2));
}
