import Papa from 'papaparse';
import { usageError } from '../errors';
import { plural } from '../values/text';

export const MAX_CSV_BYTES = 64 * 2 ** 20;
/** What Excel holds. */
const MAX_ROWS = 2 ** 20;
const MAX_COLUMNS = 2 ** 14;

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
const HEADER_WITHIN = { rows: 50, characters: 2 ** 20 };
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

function parseRows(text: string, delimiter: string, most: number): Papa.ParseResult<string[]> {
  // The fast mode splits the whole text into lines, however few are asked for.
  return Papa.parse<string[]>(text, { delimiter, newline: '\n', preview: most, fastMode: false });
}

/** Finds the delimiter and the header together: the pair whose row has the most known column names. */
export function parseSheet(
  source: string,
  name: string,
  scoreHeader: (cells: string[]) => number,
): Sheet | undefined {
  const text = unifyLineEnds(source);
  let best: { delimiter: string; index: number; score: number; width: number } | undefined;
  for (const delimiter of DELIMITERS) {
    const { data } = parseRows(
      text.slice(0, HEADER_WITHIN.characters),
      delimiter,
      HEADER_WITHIN.rows,
    );
    for (const [index, cells] of data.entries()) {
      const score = scoreHeader(cells.slice(0, MAX_COLUMNS));
      if (score > (best?.score ?? 0)) best = { delimiter, index, score, width: cells.length };
    }
  }
  if (!best) return undefined;
  if (best.width > MAX_COLUMNS)
    throw usageError(`${name} is over the limit of ${plural(MAX_COLUMNS, 'column')}.`);

  const { delimiter, index } = best;
  const { data, errors } = parseRows(text.replace(/\n$/, ''), delimiter, MAX_ROWS + 1);
  if (data.length > MAX_ROWS)
    throw usageError(`${name} is over the limit of ${plural(MAX_ROWS, 'row')}.`);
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
