import { FIELD } from '../../core/conventions/catalogue';
import { valueProblem, writeProblem } from '../../core/conventions/checks';
import { readField } from '../../core/conventions/typed-fields';
import { problemOf } from '../../core/errors';
import type { Text } from '../../core/language';
import { type Json, plain } from '../../core/values/json';
import { escapeControls } from '../../core/values/text';
import { widthOf } from '../terminal/width';
import { asTyped, type Editable, type EditStyle, type Edits } from './fields';
import { msg } from './messages';

// A value as one line of the form, and back.

/** The widest value that leaves room for the rest of the form on a screen of 80 by 24. */
const WIDEST = 800;

/**
 * Text with line breaks or other controls is edited with escapes, as in JSON. Any other is as it
 * stands.
 */
export function hasEscapes({ type, stored, isSecret }: Editable): boolean {
  const isText = type.kind === 'text' && typeof stored === 'string';
  return isText && !isSecret && escapeControls(stored) !== stored;
}

function withoutEscapes(line: string): string {
  return line.replace(/\\([\\nrt]|u[\da-f]{4})/g, (sequence) => JSON.parse(`"${sequence}"`));
}

export function asLine(field: Editable, value: Json | undefined): string {
  if (field.type.kind === 'flag') return value && plain(value) ? 'yes' : 'no';
  const text = value === undefined ? '' : asTyped(field, value);
  return escapeControls(hasEscapes(field) ? text.replaceAll('\\', '\\\\') : text);
}

export function isTooLong(field: Editable): boolean {
  return !field.isSecret && widthOf(asLine(field, field.stored).slice(0, 2 * WIDEST)) > WIDEST;
}

/** A value that is not shown starts as an empty line, so that no stand-in for it can be saved. */
export function initialLine(field: Editable): string {
  return field.isSecret || isTooLong(field) ? '' : asLine(field, field.stored);
}

/** What a line says: its own field's value, and for a price perhaps the currency and the cycle. */
export function readLine(field: Editable, line: string, typing: EditStyle): Edits {
  const text = line.trim();
  // The dashboard writes an empty list, region and date, and leaves out any other field that is
  // empty.
  const keepsEmpty = [FIELD.tags, FIELD.region, FIELD.expiry].some(({ key }) => key === field.key);
  if (text === '' && !keepsEmpty) return new Map([[field.key, undefined]]);
  return readField(field, hasEscapes(field) ? withoutEscapes(text) : text, typing).values;
}

export function problemIn(field: Editable, line: string, typing: EditStyle): Text | undefined {
  if (isTooLong(field)) return msg.tooLong;
  const { namespace, key, type } = field;
  const problem = problemOf(() => readLine(field, line, typing));
  const value = problem || !typing.validate ? undefined : readLine(field, line, typing).get(key);
  if (value === undefined) return problem;
  return writeProblem(namespace, key, { value }) ?? valueProblem(type, { value });
}
