import { FIELD, FIELDS, type Field } from '../conventions/catalogue';
import { valueProblem } from '../conventions/checks';
import { expiryTime, formatDay, relativeDay } from '../conventions/dates';
import { regions, searchRegions } from '../conventions/regions';
import { maskTokens } from '../conventions/secrets';
import { readValue, valueAsText } from '../conventions/values';
import { CliError, catching, inOneLine } from '../errors';
import { askForm } from '../terminal/form';
import type { FormField } from '../terminal/form-state';
import type { Output } from '../terminal/output';
import { pick } from '../terminal/picker';
import { cutTo, padTo, widthOf } from '../terminal/width';
import type { Json } from '../values/json';
import { escapeControls } from '../values/text';
import { type Agent, labelOf } from './agent';

/** What a person changed: each key's new value, or `undefined` to unset it. */
export type Edits = Map<string, Json | undefined>;

function safe(text: string): string {
  return escapeControls(maskTokens(text));
}

export function pickAgent(out: Output, agents: Agent[]): Promise<Agent> {
  if (agents.length === 0) throw new CliError('not-found', 'There are no agents.');
  const rows = agents.map((agent) => ({ agent, label: safe(labelOf(agent)) }));
  const width = Math.min(
    36,
    rows.reduce((most, { label }) => Math.max(most, widthOf(label)), 0),
  );
  const choices = rows.map(({ agent, label }) => {
    const [region = '', tags] = [FIELD.region, FIELD.tags].map((field) => asText(field, agent.values.get(field.key)));
    return {
      name: [padTo(width, cutTo(width, label)), agent.uuid.slice(0, 8), padTo(2, region), tags].join('  '),
      value: agent,
      label: label.toLowerCase(),
      text: [label, agent.uuid, region, tags].join(' ').toLowerCase(),
    };
  });
  return pick({
    message: 'Agent',
    paint: out.errorPaint,
    choicesFor(term) {
      const wanted = term.toLowerCase();
      const words = wanted.split(/\s+/);
      const rank = ({ label }: { label: string }): number => (label === wanted ? 0 : label.includes(wanted) ? 1 : 2);
      return choices.filter(({ text }) => words.every((word) => text.includes(word))).sort((a, b) => rank(a) - rank(b));
    },
  });
}

function asText({ type }: Field, value: Json | undefined): string {
  if (type.kind === 'flag') return value ? 'yes' : 'no';
  const day = type.kind === 'date' ? expiryTime(value) : undefined;
  return value === undefined ? '' : day === undefined ? safe(valueAsText(type, value)) : formatDay(day);
}

/** The dashboard writes an empty list, region and date, and leaves out any other field that is empty. */
function asValue({ type }: Field, text: string): Json | undefined {
  const isUnset = text.trim() === '' && !['list', 'region', 'date'].includes(type.kind);
  return isUnset ? undefined : readValue(type, text.trim()).value;
}

function problemIn(field: Field, text: string, validate: boolean): string | undefined {
  let problem: string | undefined;
  const value = catching(
    () => asValue(field, text),
    (error) => {
      problem = inOneLine(error);
    },
  );
  if (value !== undefined && validate) problem = valueProblem(field.type, { value });
  return problem && safe(problem);
}

/** What sets a kind of field apart from a line of text. */
function traitsOf(field: Field): Partial<FormField> {
  switch (field.type.kind) {
    case 'flag':
      return { isToggle: true, help: `y or n; ${field.summary}` };
    case 'date':
      return {
        help: 'YYYY-MM-DD, or empty for none',
        noteOn(text) {
          const time = problemIn(field, text, true) ? undefined : expiryTime(asValue(field, text));
          return time === undefined ? undefined : relativeDay(time);
        },
      };
    case 'region': {
      const names = new Map(regions().map(({ code, name }) => [code, name]));
      return {
        help: 'type a code or a country; Backspace for none',
        noteOn: (text) => names.get(text),
        choicesFor: (term) => searchRegions(term).map(({ code, name }) => ({ name: `${code} ${name}`, value: code })),
      };
    }
    default:
      return {};
  }
}

function formField(field: Field, stored: Json | undefined, validate: boolean): FormField {
  const initial = asText(field, stored);
  const traits = traitsOf(field);
  const isInvalid = stored !== undefined && !field.type.isValid(stored);
  return {
    label: field.label,
    initial,
    help: field.summary,
    ...traits,
    noteOn: (text) => (isInvalid && text === initial ? 'not valid as stored' : traits.noteOn?.(text)),
    problemOf: (text) => (text === initial ? undefined : problemIn(field, text, validate)),
  };
}

/** Shows every field with its value filled in. A field that is left as it was is no edit, valid or not. */
export async function fillForm(out: Output, { values }: Agent, validate: boolean): Promise<Edits> {
  const fields = FIELDS.map((field) => formField(field, values.get(field.key), validate));
  const texts = await askForm({ fields, paint: out.errorPaint });
  return new Map(
    FIELDS.flatMap((field, i) =>
      texts[i] === fields[i]?.initial ? [] : [[field.key, asValue(field, texts[i] ?? '')]],
    ),
  );
}
