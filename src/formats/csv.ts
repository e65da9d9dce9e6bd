import Papa from 'papaparse';
import { usageError } from '../errors';

export const MAX_CSV_BYTES = 64 * 2 ** 20;

export interface Sheet {
  header: string[];
  /** The header's row, as a spreadsheet numbers it. */
  headerRow: number;
  /** The rows under the header, less empty ones. */
  rows: { row: number; cells: string[] }[];
  delimiter: string;
}

const DELIMITERS = [',', ';', '\t', '|'];
/** How far down a header may stand, under a title and notes. */
const HEADER_WITHIN = 50;
/** What a spreadsheet would run, or would once the apostrophes that guard it are taken off. */
const FORMULA = /^['\s]*[=+\-@＝＋－＠\t\r]/;

/** Text that a spreadsheet keeps as text. */
export function guardFormula(text: string): string {
  return FORMULA.test(text) ? `'${text}` : text;
}

export function unguardFormula(cell: string): string {
  return cell.startsWith("'") && FORMULA.test(cell.slice(1)) ? cell.slice(1) : cell;
}

export function unifyLineEnds(text: string): string {
  return text.replace(/\r\n?/g, '\n');
}

/** With a byte-order mark, without which Excel takes UTF-8 for the local code page. */
export function formatCsv(rows: string[][]): string {
  // Other delimiters are quoted too, for a spreadsheet whose locale splits at them.
  return `\ufeff${Papa.unparse(rows, { newline: '\r\n', quotes: (cell: string) => /[;\t]/.test(cell) })}\r\n`;
}

/** Finds the delimiter and the header together: the pair whose row has the most known column names. */
export function parseSheet(source: string, name: string, scoreHeader: (cells: string[]) => number): Sheet | undefined {
  const text = unifyLineEnds(source);
  let best: { delimiter: string; index: number; score: number } | undefined;
  for (const delimiter of DELIMITERS) {
    const { data } = Papa.parse<string[]>(text, { delimiter, newline: '\n', preview: HEADER_WITHIN });
    for (const [index, cells] of data.entries()) {
      const score = scoreHeader(cells);
      if (score > (best?.score ?? 0)) best = { delimiter, index, score };
    }
  }
  if (!best) return undefined;

  const { delimiter, index } = best;
  const { data, errors } = Papa.parse<string[]>(text, { delimiter, newline: '\n' });
  const broken = errors.find(({ row = 0 }) => row >= index);
  if (broken)
    throw usageError(
      `${name}: row ${(broken.row ?? 0) + 1}: A quoted cell is not closed properly.`,
      'Write a quote inside a quoted cell as "".',
    );
  const rows = data.map((cells, i) => ({ row: i + 1, cells })).slice(index + 1);
  return {
    delimiter,
    header: data[index] ?? [],
    headerRow: index + 1,
    rows: rows.filter(({ cells }) => cells.some((cell) => cell.trim() !== '')),
  };
}
