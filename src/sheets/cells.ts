import { FIELD, ruleNamed } from '../conventions/catalogue';
import { halfWidth, type NumberStyle } from '../conventions/decimals';
import { flag } from '../conventions/value-types';
import { fieldAsText, readValue } from '../conventions/values';
import { usageError } from '../errors';
import { isNumeric, type Json } from '../values/json';
import { quote } from '../values/text';
import { guardFormula, unguardFormula, unifyLineEnds } from './csv';

/** A stored value as a spreadsheet's cell. */
export function cellOf(key: string, value: Json | undefined): string {
  if (value === undefined) return '';
  const text = fieldAsText(ruleNamed(key)?.type, value);
  return isNumeric(value) ? text : guardFormula(text);
}

/** Whether a spreadsheet that opened the number `before` would save `after`: without its zeros, or with fewer digits. */
function isRounded(before: string, after: string): boolean {
  if (
    !/^[+-]?\d+(\.\d+)?(e[+-]?\d+)?$/i.test(before) ||
    !/^-?(0|[1-9]\d*)([.,]\d*[1-9]|([.,]\d+)?E[+-]\d+)?$/.test(after)
  )
    return false;
  const [exact, saved] = [Number(before), Number(after.replace(',', '.'))];
  if (/^\d{16,}$/.test(before) && after === before.slice(0, 15).padEnd(before.length, '0'))
    return true;
  // It holds 15 digits, and saves what a cell shows: about 10 of a decimal, and 6 before an exponent.
  const digits = after.includes('E') ? [6, 15] : Number.isInteger(exact) ? [15] : [9, 10, 11, 15];
  return digits.some((count) => Number(exact.toPrecision(count)) === saved);
}

function isSameDay(before: string, after: string): boolean {
  const [year, month, day] = /^(\d{4})-(\d\d)-(\d\d)$/.exec(before)?.slice(1).map(Number) ?? [];
  const orders = [`${year},${month},${day}`, `${day},${month},${year}`, `${month},${day},${year}`];
  return orders.includes(after.split(/[/.]/).map(Number).join());
}

/** Whether the cell is what a spreadsheet makes of the stored value by opening and saving it, as `7` is of `007`. */
export function isRespelt(key: string, cell: string, stored: Json | undefined): boolean {
  const [before, after] = [cellOf(key, stored), cell.trim()];
  if (before === after || key === FIELD.expiry.key) return false;
  if (/^(true|false)$/i.test(before)) return after === before.toUpperCase();
  // `1,234` is ambiguous whatever is stored.
  return (
    isSameDay(before, after) ||
    (isRounded(before, after) && !(isNumeric(stored) && /^\d{1,3},\d{3}$/.test(after)))
  );
}

function assertIntact(key: string, text: string): void {
  if (/^#(N\/A|REF!|VALUE!|NAME\?|DIV\/0!|NUM!|NULL!|SPILL!|##+)$/.test(text))
    throw usageError(`${quote(text)} is a spreadsheet's error, not a value.`);
  if (/^-?\d[.,]\d+E\+[1-9]\d$/.test(text))
    throw usageError(
      `${quote(text)} is a number that a spreadsheet has cut short.`,
      'Format the column as text.',
    );
  if (key === FIELD.expiry.key && /^\d{5}$/.test(text))
    throw usageError(
      `${quote(text)} is a spreadsheet's count of days.`,
      'Format the column as YYYY-MM-DD.',
    );
}

/** A price that is formatted as money, less its sign. Any other sign than the agent's own stays, and is refused. */
function withoutUnit(text: string, unit: string): string {
  const [price, sign] = [text, unit].map((each) => halfWidth(each).replace('￥', '¥')) as [
    string,
    string,
  ];
  if (sign === '' || /[\d.,-]/.test(sign)) return text;
  return price.startsWith(sign)
    ? price.slice(sign.length)
    : price.endsWith(sign)
      ? price.slice(0, -sign.length)
      : text;
}

/** A third party's key has no type to go by but that of the value it holds. */
function likeStored(text: string, stored: Json | undefined, style: NumberStyle): Json {
  if (typeof stored === 'string' && !/^["[{]/.test(text)) return text;
  const read =
    typeof stored === 'boolean' || /^(TRUE|FALSE)$/.test(text)
      ? flag.read(text)
      : isNumeric(stored)
        ? FIELD.order.type.read(text, style)
        : undefined;
  return read ?? readValue(undefined, text).value;
}

export interface CellStyle extends NumberStyle {
  /** The currency of the row's price. */
  unit: string;
}

/** The value that a filled cell asks for: the stored one itself, valid or not, where it only says that again. */
export function readCell(
  key: string,
  cell: string,
  stored: Json | undefined,
  style: CellStyle,
): Json {
  const text = unguardFormula(cell.trim());
  const exported = unifyLineEnds(cellOf(key, stored)).trim();
  const isSame =
    cell.trim() === exported || text === unguardFormula(exported) || isRespelt(key, cell, stored);
  if (stored !== undefined && isSame) return stored;
  assertIntact(key, text);
  const type = ruleNamed(key)?.type;
  if (!type) return likeStored(text, stored, style);
  return readValue(type, key === FIELD.price.key ? withoutUnit(text, style.unit) : text, style)
    .value;
}
