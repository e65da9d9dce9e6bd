import { ruleNamed } from '../conventions/catalogue';
import { expiryTime, formatDay } from '../conventions/dates';
import { type NumberStyle, readDecimal } from '../conventions/decimals';
import { flag } from '../conventions/value-types';
import { readValue, valueAsText } from '../conventions/values';
import { usageError } from '../errors';
import { guardFormula, unguardFormula, unifyLineEnds } from '../formats/csv';
import { isNumeric, type Json } from '../values/json';
import { quote } from '../values/text';

/** A stored value as a spreadsheet's cell. */
export function cellOf(key: string, value: Json | undefined): string {
  if (value === undefined) return '';
  const type = ruleNamed(key)?.type;
  const time = type?.kind === 'date' ? expiryTime(value) : undefined;
  const text = time === undefined ? valueAsText(type, value) : formatDay(time);
  return isNumeric(value) ? text : guardFormula(text);
}

/** What a spreadsheet makes of text that it takes for a number or a truth value, as it does `007` and `true`. */
function isRespelt(text: string, stored: Json | undefined): boolean {
  if (typeof stored === 'string') {
    return /^(true|false)$/i.test(stored)
      ? text === stored.toUpperCase()
      : /^\d+(\.\d+)?$/.test(stored) && text === String(Number(stored));
  }
  // It keeps 15 digits of a coordinate that has 17.
  return (
    typeof stored === 'number' &&
    !Number.isInteger(stored) &&
    text.replace(',', '.') === String(Number(stored.toPrecision(15)))
  );
}

/** The value that a cell asks for; `undefined` when it is empty or only says again what is stored. */
export function readCell(key: string, cell: string, stored: Json | undefined, style: NumberStyle): Json | undefined {
  const text = unguardFormula(cell.trim());
  const exported = unifyLineEnds(cellOf(key, stored)).trim();
  if (text === '' || cell.trim() === exported || text === unguardFormula(exported) || isRespelt(text, stored))
    return undefined;
  if (/^#(N\/A|REF!|VALUE!|NAME\?|DIV\/0!|NUM!|##+)$/.test(text))
    throw usageError(`${quote(text)} is a spreadsheet's error, not a value.`);

  const type = ruleNamed(key)?.type;
  if (type) return readValue(type, text, style).value;
  // A third party's key has no type to go by but that of the value it holds.
  const likeStored =
    typeof stored === 'boolean' || /^(TRUE|FALSE)$/.test(text)
      ? flag.read(text)
      : typeof stored === 'number'
        ? readDecimal(text, style)
        : undefined;
  return likeStored ?? readValue(undefined, text).value;
}
