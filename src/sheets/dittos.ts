import { usageError } from '../errors';
import { quote } from '../values/text';
import type { Column } from './columns';
import type { Findings } from './findings';
import { isEmpty, type Row, type Sheet } from './model';

const DITTO = /^([(（]?同[上前][)）]?|ditto|same as above|[〃″”"]|'')$/i;

/**
 * Puts the cell above in the place of each `同上` and ditto mark in these columns. `isLiteral`
 * tells the cells that are a stored text, and only look like one.
 */
export function resolveDittos(
  { rows }: Sheet,
  columns: Column[],
  isLiteral: (row: Row, key: string, text: string) => boolean,
  findings: Findings,
): void {
  for (const [i, row] of rows.entries()) {
    for (const { index, key, title } of columns) {
      const text = row.cells[index]?.trim() ?? '';
      if (!DITTO.test(text) || isLiteral(row, key, text)) continue;
      const above = rows[i - 1]?.cells[index] ?? '';
      const isUsable = !isEmpty(above) && above.trim() !== title;
      row.cells[index] = isUsable ? above : '';
      if (isUsable) continue;
      const message = `${quote(text)} stands for the cell above, which holds no value.`;
      findings.problem({ row: row.row, column: title }, usageError(message, 'Write the value.'));
    }
  }
}
