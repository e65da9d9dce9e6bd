import { FIELD, FIELDS, ruleNamed } from '../../core/conventions/catalogue';
import { halfWidth } from '../../core/conventions/decimals';
import { inferValue } from '../../core/conventions/free-values';
import { isPrinted } from '../../core/conventions/money';
import {
  type FieldReading,
  readField,
  type TypingStyle,
} from '../../core/conventions/typed-fields';
import { flag, tidyTags } from '../../core/conventions/value-types';
import { fieldAsText } from '../../core/conventions/values';
import { attempt, usageError } from '../../core/errors';
import { isContainer, isNumeric, type Json, plain, toJson } from '../../core/values/json';
import type { SheetColumn } from './columns';
import { unifyLineEnds } from './csv';
import { assertIntact, savedTruth } from './damage';
import { msg } from './messages';
import type { CellStyle } from './style';

/** Chinese lists are written with this mark between their items. */
const LIST_MARK = '、';

/** What the text gives as JSON, or else the text. */
export function jsonOrText(text: string): Json {
  const value = attempt(() => inferValue(text));
  return value === undefined ? text : value;
}

/** A stored value as the text of a cell. */
export function cellText(key: string, stored: Json | undefined): string {
  if (stored === undefined) return '';
  const value = plain(stored);
  const type = ruleNamed(key)?.type;
  if (!type && typeof value === 'string' && jsonOrText(value) === value) return value;
  const text = fieldAsText(type, value);
  return key === FIELD.tags.key && Array.isArray(value) && text.includes(LIST_MARK)
    ? toJson(value)
    : text;
}

/** A cell's text as an import reads it. */
export function asImported(text: string): string {
  return unifyLineEnds(text).trim();
}

/** Values are compared as the text that an import would read from their cells. */
export function comparable(key: string, value: Json | undefined): string {
  return asImported(cellText(key, value));
}

/** Another program's key has no type to go by but that of the value it holds. */
export function readOtherCell(text: string, stored: Json | undefined, style: TypingStyle): Json {
  if (isContainer(stored)) return inferValue(text);
  if (typeof stored === 'string' && !text.startsWith('"')) return text;
  if (typeof stored === 'boolean') return flag.read(text) ?? savedTruth(text) ?? jsonOrText(text);
  if (/^(TRUE|FALSE)$/.test(text)) return text === 'TRUE';
  const number = isNumeric(plain(stored)) ? FIELD.order.type.read(text, style) : undefined;
  return number ?? jsonOrText(text);
}

/** The cell as it would be typed elsewhere, without what is particular to sheets. */
function asTyped({ key, counts }: SheetColumn, text: string): string {
  if (ruleNamed(key)?.type === flag) return String(savedTruth(text) ?? text);
  if (key === FIELD.cycle.key && counts && /^[\d.]+$/.test(text)) return `${text} ${counts}`;
  if (key === FIELD.price.key && /^-1([.,]0+)?$/.test(halfWidth(text))) {
    throw usageError(msg.minusOne, msg.writeFree);
  }
  if (key !== FIELD.tags.key || /^\[\s*["\]]/.test(text)) return text;
  return toJson(tidyTags(text.split(/[,，、]/)));
}

/** What a filled cell of a conventional field says. */
export function readFieldCell(column: SheetColumn, text: string, style: CellStyle): FieldReading {
  const field = FIELDS.find(({ key }) => key === column.key) as FieldReading['field'];
  assertIntact(column.key, text);
  const { unit, cycle } = column.implied ?? {};
  const currency = style.isTyped || !isPrinted(text) ? (column.currency ?? unit) : undefined;
  const reading = readField(field, asTyped(column, text), { ...style, currency });
  const { values } = reading;
  if (unit && !values.has(FIELD.unit.key)) values.set(FIELD.unit.key, unit);
  if (cycle && !values.has(FIELD.cycle.key)) values.set(FIELD.cycle.key, cycle);
  return reading;
}
