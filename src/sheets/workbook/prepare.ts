import { MAX_ROWS, overLimit } from '../model';

// The library that reads workbooks fills every row out to the widest, drops error cells without a
// word, and gives a number without its format. This file makes up for each, in the XML.

/** Rows times columns, from the corner to the furthest filled cell, over all the sheets. */
const MAX_CELLS = 2 ** 22;

/** A cell that is not empty: its attributes, and what it holds. */
const CELL =
  /(?<=<(?:\w+:)?c\s)([^<>]*[^<>/])>(?!<\/)(<(?:\w+:)?f\b[^<]*(?:<\/[\w:]+>)?)?(<(?:\w+:)?v>)?([^<]*)/g;

function attribute(attributes: string, name: string): string | undefined {
  const start = ` ${attributes}`.indexOf(` ${name}=`);
  if (start < 0) return undefined;
  const from = start + name.length + 2;
  return attributes.slice(from, attributes.indexOf(attributes.charAt(from - 1), from));
}

/** The currency that a number format shows, as in `[$€-407]#,##0.00` or `0"元"`. */
function currencyIn(format: string): string | undefined {
  const shown = format.replace(/\[\$([^\]-]*)[^\]]*\]/g, '$1').replace(/&quot;|\\|_./g, '');
  return /\b[A-Z]{3}\b(?<!YYY|MMM|DDD|RED)|[A-Z]{0,2}\p{Sc}|[美欧港日]?元/u.exec(shown)?.[0];
}

/** For each cell style, by its number, the currency that it shows. */
function currenciesOf(styles: string): (string | undefined)[] {
  const formats = new Map<string | undefined, string | undefined>();
  for (const [, tag = ''] of styles.matchAll(/<(?:\w+:)?numFmt\s([^<>]*)>/g)) {
    const format = attribute(tag, 'formatCode') ?? '';
    formats.set(attribute(tag, 'numFmtId'), currencyIn(format.slice(0, 255)));
  }
  const cellStyles = styles.split(/<\/?(?:\w+:)?cellXfs\b/)[1] ?? '';
  return [...cellStyles.matchAll(/<(?:\w+:)?xf\b([^<>]*)>/g)].map(([, tag = '']) =>
    formats.get(attribute(tag, 'numFmtId')),
  );
}

function areaOf(xml: string, name: string): number {
  let [rows, columns] = [0, 0];
  for (const [, tag = ''] of xml.matchAll(/<(?:\w+:)?row\s([^<>]*)>/g)) {
    if (Number(attribute(tag, 'r')) > MAX_ROWS) throw overLimit(name, MAX_ROWS, 'row');
  }
  for (const [, tag = ''] of xml.matchAll(CELL)) {
    const address = attribute(tag, 'r') ?? '';
    const digits = address.search(/\d/);
    let column = 0;
    for (let i = 0; i < digits; i++) column = column * 26 + address.charCodeAt(i) - 64;
    rows = Math.max(rows, Number(address.slice(digits)) || 0);
    columns = Math.max(columns, column);
  }
  return rows * columns;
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
    const xml = bytes.toString();
    cells += areaOf(xml, name);
    if (cells > MAX_CELLS) throw overLimit(name, MAX_CELLS, 'cell');
    const shown = asShown(xml, currencies);
    if (shown !== xml) prepared[path] = Buffer.from(shown);
  }
  return prepared;
}
