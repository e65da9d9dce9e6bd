import { FIELD, ruleNamed } from '../../core/conventions/catalogue';
import { type DateOrder, DOTTED, orderOf } from '../../core/conventions/dates';
import { withoutTime } from '../../core/conventions/typed-dates';
import type { TypingStyle } from '../../core/conventions/typed-fields';
import { unique } from '../../core/values/collections';
import type { Columns } from './columns';
import { isExportHeader } from './headers';
import type { Sheet } from './model';

// How a sheet writes numbers and dates, as far as its own cells tell.

/**
 * Whether `1.234` could be thousands. Semicolons suggest so, unless a number has a decimal point.
 */
function mayUseDecimalCommas({ rows, delimiter }: Sheet, { fields }: Columns): boolean {
  if (delimiter === undefined) return false;
  const columns = fields.filter(({ key }) => ruleNamed(key)?.type?.kind === 'number');
  const has = (decimals: RegExp): boolean =>
    rows.some(({ cells }) => columns.some(({ index }) => decimals.test(cells[index] ?? '')));
  return has(/,(\d\d?|\d{4,})\D*$/) || (delimiter === ';' && !has(/\.(\d\d?|\d{4,})\D*$/));
}

function ordersOf(dates: string[]): DateOrder[] {
  return unique(dates.flatMap((date) => orderOf(date) ?? []));
}

export interface CellStyle extends TypingStyle {
  /** Its numbers are as a person wrote them, and not as a workbook or a program holds them. */
  isTyped?: boolean;
}

export interface SheetStyle {
  of(key: string, text: string): CellStyle;
  /** What `--date-order` says. */
  givenOrder?: DateOrder;
  /** The order that the sheet's dates settle, when `--date-order` gave the other. */
  overruling?: DateOrder;
}

export function styleOf(
  sheet: Sheet,
  columns: Columns,
  given: Pick<TypingStyle, 'timeZone' | 'dateOrder'>,
): SheetStyle {
  const index = columns.used.get(FIELD.expiry.key)?.index ?? -1;
  const dates = sheet.rows.map(({ cells }) => withoutTime(cells[index] ?? ''));
  const [all, dotted] = [ordersOf(dates), ordersOf(dates.filter((date) => DOTTED.test(date)))];
  // A column that has dates of both orders settles nothing.
  const settled = all.length === 1 ? all[0] : undefined;
  const style = {
    decimalCommas: mayUseDecimalCommas(sheet, columns),
    isTyped: sheet.delimiter !== undefined && !isExportHeader(sheet.header),
    timeZone: given.timeZone,
    dateOrder: settled ?? given.dateOrder,
  };
  const dottedStyle = { ...style, dateOrder: dotted.length === 1 ? dotted[0] : undefined };
  return {
    of: (key, text) => (key === FIELD.expiry.key && DOTTED.test(text) ? dottedStyle : style),
    givenOrder: given.dateOrder,
    overruling: given.dateOrder && settled !== given.dateOrder ? settled : undefined,
  };
}
