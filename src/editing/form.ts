import { FIELDS, type Field } from '../conventions/catalogue';
import { valueProblem } from '../conventions/checks';
import { expiryTime, relativeDay } from '../conventions/dates';
import { regions, searchRegions } from '../conventions/regions';
import { maskShapes } from '../conventions/secrets';
import { fieldAsText, readValue } from '../conventions/values';
import { problemOf } from '../errors';
import type { Agent } from '../fleet/agent';
import { askForm } from '../terminal/form';
import type { FormField } from '../terminal/form-state';
import type { Screen } from '../terminal/keyboard';
import type { Json } from '../values/json';
import { escapeControls } from '../values/text';

/** What a person changed: each key's new value, or `undefined` to unset it. */
export type Edits = Map<string, Json | undefined>;

export function safe(text: string): string {
  return escapeControls(maskShapes(text));
}

export function asText({ type }: Field, value: Json | undefined): string {
  if (type.kind === 'flag') return value ? 'yes' : 'no';
  return value === undefined ? '' : safe(fieldAsText(type, value));
}

/** The dashboard writes an empty list, region and date, and leaves out any other field that is empty. */
function asValue({ type }: Field, text: string): Json | undefined {
  const isUnset = text.trim() === '' && !['list', 'region', 'date'].includes(type.kind);
  return isUnset ? undefined : readValue(type, text.trim()).value;
}

function problemIn(field: Field, text: string, validate: boolean): string | undefined {
  const unreadable = problemOf(() => asValue(field, text));
  const value = unreadable || !validate ? undefined : asValue(field, text);
  const problem = value === undefined ? unreadable : valueProblem(field.type, { value });
  return problem && safe(problem);
}

/** What sets a kind of field apart from a line of text. */
function traitsOf(field: Field, now: number): Partial<FormField> {
  switch (field.type.kind) {
    case 'flag':
      return { isToggle: true, help: `y or n; ${field.summary}` };
    case 'date':
      return {
        help: 'YYYY-MM-DD, or empty for none',
        noteOn(text) {
          const time = problemIn(field, text, true) ? undefined : expiryTime(asValue(field, text));
          return time === undefined ? undefined : relativeDay(time, now);
        },
      };
    case 'region': {
      const names = new Map(regions().map(({ code, name }) => [code, name]));
      return {
        help: 'type a code or a country; Backspace for none',
        noteOn: (text) => names.get(text),
        choicesFor: (term) =>
          searchRegions(term).map(({ code, name }) => ({ name: `${code} ${name}`, value: code })),
      };
    }
    default:
      return {};
  }
}

function formField(
  field: Field,
  stored: Json | undefined,
  validate: boolean,
  now: number,
): FormField {
  const initial = asText(field, stored);
  const traits = traitsOf(field, now);
  const isInvalid = stored !== undefined && !field.type.isValid(stored);
  return {
    label: field.label,
    initial,
    help: field.summary,
    ...traits,
    noteOn: (text) =>
      isInvalid && text === initial ? 'not valid as stored' : traits.noteOn?.(text),
    problemOf: (text) => (text === initial ? undefined : problemIn(field, text, validate)),
  };
}

/** Shows every field with its value filled in. A field that is left as it was is no edit, valid or not. */
export async function fillForm(
  screen: Screen,
  { values }: Agent,
  validate: boolean,
): Promise<Edits> {
  const fields = FIELDS.map((field) =>
    formField(field, values.get(field.key), validate, screen.surroundings.now()),
  );
  const texts = await askForm({ fields, ...screen });
  return new Map(
    FIELDS.flatMap((field, i) =>
      texts[i] === fields[i]?.initial ? [] : [[field.key, asValue(field, texts[i] ?? '')]],
    ),
  );
}
