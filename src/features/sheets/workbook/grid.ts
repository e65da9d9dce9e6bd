import type { Text } from '../../../core/language';
import { MAX_COLUMNS, overLimit, type SheetRow } from '../model';
import { type Book, isCellText } from './book';
import { MAX_UNPACKED_BYTES, tooLarge } from './unpack';
import { type ShownCell, type StoredCell, shownCell } from './values';
import { isTrue, visit } from './xml';

const MAX_ROWS = 2 ** 16;
/** Rows times columns, from the corner to the furthest filled cell, over all the sheets. */
const MAX_CELLS = 2 ** 21;

/** Both count from 1. */
interface Position {
  row: number;
  column: number;
}

/** The rows of one sheet that hold something, by their numbers. */
export interface Grid {
  rows: Map<number, SheetRow>;
  height: number;
  width: number;
}

function positionOf(address: string): Position {
  const [, letters, digits] = /^\$?([A-Z]{1,3})\$?([1-9]\d*)$/.exec(address.toUpperCase()) ?? [];
  if (!letters) throw new Error("A cell's address is invalid.");
  let column = 0;
  for (let i = 0; i < letters.length; i++) column = column * 26 + letters.charCodeAt(i) - 64;
  return { row: Number(digits), column };
}

/** Reads the sheets of one workbook. Each cell is counted against the limits before it is kept. */
export class GridReader {
  private area = 0;
  private merged = 0;
  /** A long text may be stored once and shown in a million cells, so it counts each time. */
  private characters = 0;

  constructor(
    private readonly book: Book,
    private readonly name: Text,
  ) {}

  read(xml: string): Grid {
    const grid: Grid = { rows: new Map(), height: 0, width: 0 };
    // A row or a cell with no address follows the one before it.
    let at: Position = { row: 0, column: 0 };
    let isHidden = false;
    let cell: StoredCell = { style: 0 };
    visit(xml, {
      open: (element, attributes, parent) => {
        if (element === 'c' && parent === 'row') {
          const { r, s, t } = attributes();
          at = r ? positionOf(r) : { row: at.row, column: at.column + 1 };
          cell = { type: t, style: Number(s ?? 0) };
        } else if (element === 'row' && parent === 'sheetData') {
          const { r, hidden, ht } = attributes();
          at = { row: r ? positionOf(`A${r}`).row : at.row + 1, column: 0 };
          isHidden = isTrue(hidden) || Number(ht) === 0;
        } else if (element === 'mergeCell') this.fillMerged(grid, attributes().ref ?? '');
      },
      close: (element, text, ancestors) => {
        if (element === 'v') cell.value = text;
        else if (element === 'f') cell.hasFormula = true;
        else if (isCellText(element, ancestors)) cell.inline = (cell.inline ?? '') + text;
        else if (element === 'c' && ancestors.at(-1) === 'row') {
          const shown = shownCell(cell, this.book);
          if (shown.text !== '') this.put(this.rowAt(grid, at, isHidden), at.column - 1, shown);
        }
      },
    });
    return grid;
  }

  /** Grows the grid to hold that position. */
  private rowAt(grid: Grid, { row, column }: Position, isHidden: boolean): SheetRow {
    if (row > MAX_ROWS) throw overLimit(this.name, MAX_ROWS, 'row');
    if (column > MAX_COLUMNS) throw overLimit(this.name, MAX_COLUMNS, 'column');
    this.area -= grid.height * grid.width;
    grid.height = Math.max(grid.height, row);
    grid.width = Math.max(grid.width, column);
    this.area += grid.height * grid.width;
    if (this.area > MAX_CELLS) throw overLimit(this.name, MAX_CELLS, 'cell');
    if (!grid.rows.has(row)) grid.rows.set(row, { row, cells: [], isHidden });
    return grid.rows.get(row) as SheetRow;
  }

  private put(row: SheetRow, index: number, { text, isDate, number }: ShownCell): void {
    this.characters += text.length;
    if (this.characters > MAX_UNPACKED_BYTES) throw tooLarge(this.name);
    while (row.cells.length < index) row.cells.push('');
    row.cells[index] = text;
    if (isDate) {
      row.dates ??= [];
      row.dates.push(index);
    }
    if (number !== undefined) row.numbers ??= [];
    if (row.numbers) row.numbers[index] = number;
  }

  /**
   * Gives a merged value to every row that it spans, but for rows that hold nothing else. It stays
   * in its first column, since the others are other fields.
   */
  private fillMerged({ rows, height }: Grid, range: string): void {
    const [from, to] = range.split(':', 2).map(positionOf);
    if (!from || !to) return;
    const [first, index] = [rows.get(from.row), from.column - 1];
    const text = first?.cells[index];
    if (!first || !text) return;
    const shown = { text, isDate: first.dates?.includes(index), number: first.numbers?.[index] };
    for (let number = from.row + 1; number <= Math.min(to.row, height); number++) {
      if (++this.merged > MAX_CELLS) throw overLimit(this.name, MAX_CELLS, 'cell');
      const row = rows.get(number);
      if (row) this.put(row, index, shown);
    }
  }
}

/** The first rows of a grid, empty ones too, each as wide as the widest. */
export function fullRows({ rows, height, width }: Grid, most = height): SheetRow[] {
  return Array.from({ length: Math.min(height, most) }, (_, i) => {
    const row = rows.get(i + 1) ?? { row: i + 1, cells: [] };
    while (row.cells.length < width) row.cells.push('');
    return row;
  });
}
