import { formatDay } from '../../../core/conventions/dates';
import { DAY, SECOND } from '../../../core/conventions/durations';
import { UNCALCULATED } from '../model';
import { type Book, cellString } from './book';
import { storedNumber } from './numbers';

/** A cell as a sheet's XML has it. */
export interface StoredCell {
  type?: string;
  style: number;
  value?: string;
  /** Text that stands in the cell itself, and not among the shared strings. */
  inline?: string;
  hasFormula?: boolean;
}

export interface ShownCell {
  text: string;
  isDate?: boolean;
  /** The number alone, where the format has put words around it. */
  number?: string;
}

/** The days from each system's day 0 to 1970. The 1900 system counts a 29 February 1900. */
const EPOCH = { 1900: 25_569, 1904: 24_107 };
const YEAR_10000 = Date.UTC(10_000, 0);

function dateText(days: number, is1904: boolean): string {
  // A day is held as a fraction, which may fall a hair short of midnight.
  const time = (days - EPOCH[is1904 ? 1904 : 1900]) * DAY + SECOND / 2;
  if (!(days >= 0 && time < YEAR_10000)) return '#NUM!';
  // A time with no date is on the day from which a spreadsheet counts.
  return days < 2 ? new Date(time).toISOString().slice(11, 19) : formatDay(time);
}

function shownNumber(digits: string, style: number, book: Book): ShownCell {
  const value = Number(digits);
  if (!Number.isFinite(value)) return { text: digits };
  const { isDate, before = '', after = '' } = book.formatOf(style)(value);
  if (isDate) return { text: dateText(value, book.is1904), isDate };
  const number = String(storedNumber(value));
  return before || after ? { text: before + number + after, number } : { text: number };
}

/** What a cell shows, but with every digit of a number, and with a date as `YYYY-MM-DD`. */
export function shownCell(cell: StoredCell, book: Book): ShownCell {
  const { type, style, value, inline, hasFormula } = cell;
  if (inline !== undefined) return { text: cellString(inline) };
  if (value !== undefined && (type === 'str' || type === 'inlineStr')) {
    return { text: cellString(value) };
  }
  const stored = value?.trim();
  // Programs that write workbooks without a spreadsheet leave formulas without their results.
  if (!stored) return { text: hasFormula ? UNCALCULATED : '' };
  switch (type) {
    case 's': {
      const text = book.strings[Number(stored)];
      if (text === undefined) throw new Error("A cell's text is missing.");
      return { text };
    }
    case 'b':
      return { text: String(stored === '1' || stored === 'true') };
    case 'e':
      return { text: stored };
    case 'd':
      // A spreadsheet knows no zones, so the day is the one that is written.
      return { text: /^\d{4}-\d\d-\d\d/.exec(stored)?.[0] ?? stored, isDate: true };
    default:
      return shownNumber(stored, style, book);
  }
}
