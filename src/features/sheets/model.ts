import { usageError } from '../../core/errors';
import type { Message, Text } from '../../core/language';
import { msg } from './messages';

/** What Excel holds. */
export const MAX_ROWS = 2 ** 20;
export const MAX_COLUMNS = 2 ** 14;
export const MAX_CELL_LENGTH = 2 ** 15 - 1;
/** How far down a header may stand, under a title and notes. */
export const HEADER_WITHIN = 50;

/** Stands in the cell of a formula whose result the workbook does not hold. */
export const UNCALCULATED = '#UNCALCULATED!';

export interface SheetRow {
  /** As a spreadsheet numbers it. */
  row: number;
  cells: string[];
  /** The columns whose cells a workbook holds as dates. */
  dates?: number[];
  /** By column, the number alone of a workbook's cell whose format puts words around it. */
  numbers?: (string | undefined)[];
  /** A workbook hides it, by hand or with a filter. */
  isHidden?: boolean;
  /** What another program's entry said that could not be made a cell. */
  leftOut?: Message[];
}

/** A table of text, whether it came as CSV, as a workbook or as another program's list. */
export interface Sheet {
  header: string[];
  headerRow: number;
  /** The rows under the header, less empty ones. */
  rows: SheetRow[];
  /** Only CSV has one. */
  delimiter?: string;
  /** It may have been saved in an encoding that turns the characters that it lacks into `?`. */
  isLossy?: boolean;
  /**
   * It is another program's list: its rows are entries, and its UUIDs may be that program's own.
   */
  isForeign?: boolean;
}

/** How much a row looks like the header; 0 when it cannot be. */
export type HeaderScore = (cells: string[]) => number;

/** The row near the top that has the most known titles. */
export function findHeader(
  table: string[][],
  scoreOf: HeaderScore,
): { index: number; score: number } | undefined {
  const scores = table.slice(0, HEADER_WITHIN).map((cells) => scoreOf(cells.slice(0, MAX_COLUMNS)));
  const score = Math.max(0, ...scores);
  return score === 0 ? undefined : { index: scores.indexOf(score), score };
}

export function sheetOf(rows: SheetRow[], headerIndex: number): Sheet {
  const isFilled = (cell: string): boolean => cell.trim() !== '' && cell !== UNCALCULATED;
  return {
    header: rows[headerIndex]?.cells ?? [],
    headerRow: headerIndex + 1,
    rows: rows.slice(headerIndex + 1).filter(({ cells }) => cells.some(isFilled)),
  };
}

export function overLimit(name: Text, most: number, unit: 'row' | 'column' | 'cell'): Error {
  return usageError(msg.overLimit({ name, most, unit }));
}

/** A lone dash is how people, and ngkv's own lists, write an empty cell. */
export function isEmptyCell(cell = ''): boolean {
  return /^([-—–－]|--|——)?$/.test(cell.trim());
}
