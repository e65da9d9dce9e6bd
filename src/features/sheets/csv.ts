import Papa from 'papaparse';
import { usageError } from '../../core/errors';
import {
  findHeader,
  HEADER_WITHIN,
  type HeaderScore,
  MAX_COLUMNS,
  MAX_ROWS,
  overLimit,
  type Sheet,
  sheetOf,
} from './model';

const DELIMITERS = [',', ';', '\t', '|'];
/** How much of the text is searched for the header. */
const START = 2 ** 20;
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

/** Finds the delimiter and the header together: the pair whose row has the most known titles. */
export function parseCsv(source: string, name: string, scoreOf: HeaderScore): Sheet | undefined {
  const text = unifyLineEnds(source);
  let best: { delimiter: string; index: number; score: number; width: number } | undefined;
  for (const delimiter of DELIMITERS) {
    const { data } = parseRows(text.slice(0, START), delimiter, HEADER_WITHIN);
    const header = findHeader(data, scoreOf);
    if (header && header.score > (best?.score ?? 0)) {
      best = { ...header, delimiter, width: data[header.index]?.length ?? 0 };
    }
  }
  if (!best) return undefined;
  if (best.width > MAX_COLUMNS) throw overLimit(name, MAX_COLUMNS, 'column');

  const { delimiter, index } = best;
  const { data, errors } = parseRows(text.replace(/\n$/, ''), delimiter, MAX_ROWS + 1);
  if (data.length > MAX_ROWS) throw overLimit(name, MAX_ROWS, 'row');
  const broken = errors.find(({ row = 0 }) => row >= index);
  if (broken) {
    throw usageError(
      `${name}: row ${(broken.row ?? 0) + 1}: A quoted cell is not closed properly.`,
      'Write a quote inside a quoted cell as "".',
    );
  }
  const rows = data.map((cells, i) => ({ row: i + 1, cells }));
  return { ...sheetOf(rows, index), delimiter };
}
