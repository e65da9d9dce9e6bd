import { overLimit, UNCALCULATED } from '../model';
import { attribute, positionOf, tagsNamed } from './xml';

// The library that reads workbooks fills every row out to the widest, slows with the square of the
// rows, drops errors and uncalculated formulas without a word, and gives a number without its
// format. This file makes up for each, in the XML.

const MAX_ROWS = 2 ** 16;
/** Rows times columns, from the corner to the furthest filled cell, over all the sheets. */
export const MAX_CELLS = 2 ** 21;

/** A cell that is not empty: its attributes, and what it holds. */
const CELL =
  /(?<=<(?:\w+:)?c\s)([^<>]*[^<>/])>(?!<\/)(<(?:\w+:)?f\b[^<]*(?:<\/[\w:]+>)?)?(<(?:\w+:)?v>)?([^<]*)/g;

const ROW = /<(?:\w+:)?row\b([^<>]*)>/g;

/** A cell with a formula and no result: its prefix, its attributes, and an empty value if any. */
const BARE_FORMULA =
  /<(\w+:|)c\s([^<>]*)>\s*<\1f\b[^<>]*(?:\/>|>[^<]*<\/\1f>)\s*(<\1v ?\/>\s*|<\1v><\/\1v>\s*)?<\/\1c>/g;

/** The currency that a number format shows, as in `[$€-407]#,##0.00` or `0"元"`. */
function currencyIn(format: string): string | undefined {
  const shown = format.replace(/\[\$([^\]-]*)[^\]]*\]/g, '$1').replace(/&quot;|\\|_./g, '');
  return /\b[A-Z]{3}\b(?<!YYY|MMM|DDD|RED)|[A-Z]{0,2}\p{Sc}|[美欧港日]?元/u.exec(shown)?.[0];
}

/** For each cell style, by its number, the currency that it shows. */
function currenciesOf(styles: string): (string | undefined)[] {
  const formats = new Map<string | undefined, string | undefined>();
  for (const tag of tagsNamed(styles, 'numFmt')) {
    const format = attribute(tag, 'formatCode') ?? '';
    formats.set(attribute(tag, 'numFmtId'), currencyIn(format.slice(0, 255)));
  }
  const cellStyles = styles.split(/<\/?(?:\w+:)?cellXfs\b/)[1] ?? '';
  return [...cellStyles.matchAll(/<(?:\w+:)?xf\b([^<>]*)>/g)].map(([, tag = '']) =>
    formats.get(attribute(tag, 'numFmtId')),
  );
}

/**
 * A sheet without the empty rows that formatting leaves at its end, and the cells that it spans.
 */
function filledPart(whole: string, name: string): { xml: string; area: number } {
  let [rows, columns, lastCell] = [0, 0, 0];
  for (const { 1: tag = '', index } of whole.matchAll(CELL)) {
    const { row, column } = positionOf(attribute(tag, 'r') ?? '');
    rows = Math.max(rows, row);
    if (rows > MAX_ROWS) throw overLimit(name, MAX_ROWS, 'row');
    columns = Math.max(columns, column);
    lastCell = index;
  }
  const rest = whole.slice(lastCell);
  const [emptyRows, end] = [rest.search(ROW), rest.search(/<\/(?:\w+:)?sheetData>/)];
  const isPadded = emptyRows >= 0 && emptyRows < end;
  const xml = isPadded ? whole.slice(0, lastCell + emptyRows) + rest.slice(end) : whole;

  let count = 0;
  for (const [, tag = ''] of xml.matchAll(ROW)) {
    const row = Math.max(++count, Number(attribute(tag, 'r')) || 0);
    if (row > MAX_ROWS) throw overLimit(name, MAX_ROWS, 'row');
  }
  return { xml, area: rows * columns };
}

/** Turns errors and amounts of money into the text that the spreadsheet shows for them. */
function asShown(xml: string, currencies: (string | undefined)[]): string {
  if (!currencies.some(Boolean) && !/\st=["']e["']/.test(xml)) return xml;
  return xml.replace(CELL, (cell, tag: string, formula = '', opening = '', value = '') => {
    const type = attribute(tag, 't') ?? 'n';
    const isNumber = type === 'n' && value !== '';
    const currency = isNumber ? currencies[Number(attribute(tag, 's') ?? 0)] : undefined;
    if (type !== 'e' && !currency) return cell;
    const text = currency ? `${shownNumber(value)} ${currency}` : value;
    return `r="${attribute(tag, 'r')}" t="str">${formula}${opening}${text}`;
  });
}

/** Programs that write workbooks without a spreadsheet leave formulas without their results. */
function markUncalculated(xml: string): string {
  return xml.replace(BARE_FORMULA, (cell, prefix: string, tag: string, empty?: string) => {
    const isEmptyText = empty !== undefined && attribute(tag, 't') === 'str';
    const value = `<${prefix}v>${UNCALCULATED}</${prefix}v>`;
    return isEmptyText
      ? cell
      : `<${prefix}c r="${attribute(tag, 'r')}" t="str">${value}</${prefix}c>`;
  });
}

/** A number to the 15 digits that a spreadsheet shows, so that 4.2 × 3 is 12.6. */
export function shownNumber(digits: string): string {
  return String(Number(Number(digits).toPrecision(15)));
}

/** The parts as the library should get them. Refuses a workbook that it would take long over. */
export function prepare(parts: Map<string, Buffer>, name: string): Record<string, Uint8Array> {
  const currencies = currenciesOf(parts.get('xl/styles.xml')?.toString() ?? '');
  const prepared = Object.fromEntries(parts);
  let cells = 0;
  for (const [path, bytes] of parts) {
    if (!path.startsWith('xl/worksheets/')) continue;
    const whole = bytes.toString();
    const { xml, area } = filledPart(whole, name);
    cells += area;
    if (cells > MAX_CELLS) throw overLimit(name, MAX_CELLS, 'cell');
    const shown = asShown(markUncalculated(xml), currencies);
    if (shown !== whole) prepared[path] = Buffer.from(shown);
  }
  return prepared;
}
