import Papa from 'papaparse';
import { usageError } from '../../core/errors';
import type { Text } from '../../core/language';
import { at } from '../../core/messages';
import { msg } from './messages';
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
/** Over all the rows, empty cells too. */
const MAX_CELLS = 2 ** 25;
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

/** Where a quoted cell ends, as the parser sees it: at a lone quote that ends the cell. */
function closingQuote(text: string, opening: number, delimiter: string): number {
  for (let at = text.indexOf('"', opening + 1); at >= 0; at = text.indexOf('"', at + 1)) {
    let next = at + 1;
    if (text[next] === '"') at++;
    else {
      const isEnd = (): boolean => text[next] === delimiter || text[next] === '\n';
      while (!isEnd() && text[next]?.trim() === '') next++;
      if (isEnd()) return at;
    }
  }
  return text.length;
}

/** The parser keeps every cell that it meets, so they are counted first. */
function assertFewCells(text: string, delimiter: string, name: Text): void {
  let [columns, cells, start] = [1, 0, 0];
  for (let at = 0; at < text.length; at++) {
    const char = text[at];
    if (char === '"' && at === start) at = closingQuote(text, at, delimiter);
    else if (char === delimiter || char === '\n') {
      start = at + 1;
      columns = char === delimiter ? columns + 1 : 1;
      if (columns > MAX_COLUMNS) throw overLimit(name, MAX_COLUMNS, 'column');
      if (char === delimiter && ++cells > MAX_CELLS) throw overLimit(name, MAX_CELLS, 'cell');
    }
  }
}

/** Finds the delimiter and the header together: the pair whose row has the most known titles. */
export function parseCsv(source: string, name: Text, scoreOf: HeaderScore): Sheet | undefined {
  const text = unifyLineEnds(source);
  let best: { delimiter: string; index: number; score: number } | undefined;
  for (const delimiter of DELIMITERS) {
    const { data } = parseRows(text.slice(0, START), delimiter, HEADER_WITHIN);
    const header = findHeader(data, scoreOf);
    if (header && header.score > (best?.score ?? 0)) {
      best = { ...header, delimiter };
    }
  }
  if (!best) return undefined;

  const { delimiter, index } = best;
  assertFewCells(text, delimiter, name);
  const { data, errors } = parseRows(text.replace(/\n$/, ''), delimiter, MAX_ROWS + 1);
  if (data.length > MAX_ROWS) throw overLimit(name, MAX_ROWS, 'row');
  const broken = errors.find(({ row = 0 }) => row >= index);
  if (broken) {
    throw usageError(
      at(name, at(msg.row({ row: (broken.row ?? 0) + 1 }), msg.unclosedQuote)),
      msg.doubleTheQuote,
    );
  }
  const rows = data.map((cells, i) => ({ row: i + 1, cells }));
  return { ...sheetOf(rows, index), delimiter };
}
