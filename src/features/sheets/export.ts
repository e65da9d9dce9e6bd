import { METADATA_PREFIX, PRIVATE_PREFIX } from '../../core/conventions/catalogue';
import { isNumeric, type Json, plain } from '../../core/values/json';
import type { Agent } from '../fleet/agent';
import { keyColumns } from '../fleet/columns';
import { asImported, cellText } from './cells';
import { formatCsv, guardFormula } from './csv';
import { isFragile } from './damage';
import type { CellToMark } from './export-marks';
import { BASELINE_COLUMN, isInEveryExport, UUID_COLUMN } from './headers';

export interface ExportCell {
  key: string;
  text: string;
  value?: Json;
  /** The key has a value, which the export does not hold. */
  isLeftOut?: boolean;
}

export interface ExportTable {
  header: string[];
  /** Each starts with its agent's UUID. */
  rows: ExportCell[][];
}

function isPublic({ key }: { key: string }): boolean {
  return key.startsWith(METADATA_PREFIX);
}

/** The agents' values, public columns first. Those that `leavesOut` picks become empty cells. */
export function exportTable(
  agents: Agent[],
  leavesOut: (uuid: string, key: string, value: Json) => boolean,
): ExportTable {
  const hasColumn = ({ key }: { key: string }): boolean =>
    isInEveryExport(key) || agents.some(({ values }) => values.has(key));
  const all = keyColumns(agents).filter(hasColumn);
  const columns = [...all.filter(isPublic), ...all.filter((column) => !isPublic(column))];
  const rows = agents.map(({ uuid, values }) => [
    { key: UUID_COLUMN, text: uuid },
    ...columns.map(({ key }): ExportCell => {
      const value = values.get(key);
      if (value !== undefined && leavesOut(uuid, key, value)) {
        return { key, text: '', isLeftOut: true };
      }
      return { key, text: cellText(key, value), value };
    }),
  ]);
  return { header: [UUID_COLUMN, ...columns.map(({ name }) => name)], rows };
}

/** The table with a last column that says what each row held. */
export function withMarks(
  table: ExportTable,
  marksOf: (uuid: string, cells: CellToMark[]) => string,
  isSecret: (uuid: string, key: string, value: Json) => boolean,
): ExportTable {
  const rows = table.rows.map((row) => {
    const [{ text: uuid }, ...cells] = row as [ExportCell, ...ExportCell[]];
    const toMark = cells.map(({ key, value, text: written, isLeftOut }): CellToMark => {
      const text = asImported(written);
      // Whoever deletes the private columns before sharing the sheet must be rid of their text.
      const isPrivate = !isPublic({ key }) || (value !== undefined && isSecret(uuid, key, value));
      return { key, text, isLeftOut, isPrivate, isFragile: isFragile(key, text, plain(value)) };
    });
    return [...row, { key: BASELINE_COLUMN, text: marksOf(uuid, toMark) }];
  });
  return { header: [...table.header, BASELINE_COLUMN], rows };
}

export function holdsPrivate({ rows }: ExportTable): boolean {
  return rows.some((cells) =>
    cells.some(({ key, text }) => text && key.startsWith(PRIVATE_PREFIX)),
  );
}

/** The rows as text that no spreadsheet runs. */
export function textRows({ rows }: ExportTable): string[][] {
  return rows.map((cells) =>
    cells.map(({ value, text }) => (isNumeric(plain(value)) ? text : guardFormula(text))),
  );
}

export function exportCsv(table: ExportTable): string {
  return formatCsv([table.header, ...textRows(table)]);
}
