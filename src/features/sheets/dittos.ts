import { type CliError, usageError } from '../../core/errors';
import { entryOf } from '../../core/values/collections';
import type { SheetColumn } from './columns';
import { msg } from './messages';
import { isEmptyCell, type Sheet, type SheetRow } from './model';

const DITTO = /^([(（]?同[上前][)）]?|ditto|same as above|[〃″”"]|'')$/i;

/**
 * Puts the cell above in the place of each `同上` and ditto mark in these columns. `isLiteral`
 * tells the cells that are a stored text, and only look like one. Returns the problems by row.
 */
export function resolveDittos(
  { rows }: Sheet,
  columns: SheetColumn[],
  isLiteral: (row: SheetRow, key: string, text: string) => boolean,
): Map<SheetRow, [SheetColumn, CliError][]> {
  const problems = new Map<SheetRow, [SheetColumn, CliError][]>();
  for (const [i, row] of rows.entries()) {
    for (const column of columns) {
      const { index, key, title } = column;
      const text = row.cells[index]?.trim() ?? '';
      if (!DITTO.test(text) || isLiteral(row, key, text)) continue;
      const above = rows[i - 1]?.cells[index] ?? '';
      const isUsable = !isEmptyCell(above) && above.trim() !== title;
      row.cells[index] = isUsable ? above : '';
      if (isUsable) continue;
      const error = usageError(msg.emptyDitto({ text }), msg.writeValue);
      entryOf(problems, row, () => []).push([column, error]);
    }
  }
  return problems;
}
