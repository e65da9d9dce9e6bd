import { FIELD, FIELDS, type Field } from '../conventions/catalogue';
import { valueProblem } from '../conventions/checks';
import { expiryTime, formatDay } from '../conventions/dates';
import { searchRegions } from '../conventions/regions';
import { maskTokens } from '../conventions/secrets';
import { readValue, valueAsText } from '../conventions/values';
import { CliError, catching, inOneLine } from '../errors';
import { type Choice, confirm, input, search } from '../terminal/prompts';
import { bare, type Json } from '../values/json';
import { escapeControls, shorten } from '../values/text';
import { type Agent, labelOf } from './agent';

/** What a person changed: each key's new value, or `undefined` to unset it. */
export type Edits = Map<string, Json | undefined>;

const KEEP = Symbol('keep');
type Answer = Json | undefined | typeof KEEP;

const LABEL_WIDTH = Math.max(...FIELDS.map(({ label }) => label.length));

function safe(text: string): string {
  return escapeControls(maskTokens(text));
}

export function pickAgent(agents: Agent[]): Promise<Agent> {
  if (agents.length === 0) throw new CliError('not-found', 'There are no agents.');
  const choices = agents.map((agent) => {
    const [label, uuid] = [shorten(safe(labelOf(agent)), 40), agent.uuid];
    const details = [FIELD.region, FIELD.tags].map(({ key, type }) =>
      safe(valueAsText(type, agent.values.get(key) ?? '')),
    );
    const name = [uuid.slice(0, 8), label, ...details.map((text) => shorten(text, 30))].filter(Boolean).join('  ');
    return {
      name,
      short: `${label} (${uuid})`,
      value: agent,
      text: `${name} ${uuid}`.toLowerCase(),
      label: label.toLowerCase(),
    };
  });
  return search('Agent (type to search)', (term) => {
    const wanted = term.toLowerCase();
    const found = choices.filter(({ text }) => wanted.split(/\s+/).every((word) => text.includes(word)));
    const rank = ({ label }: { label: string }): number => (label === wanted ? 0 : label.includes(wanted) ? 1 : 2);
    return found.sort((a, b) => rank(a) - rank(b));
  });
}

function askRegion(message: string, current: Json | undefined): Promise<Answer> {
  const all = searchRegions('');
  const named = (code: Json): string =>
    `${safe(bare(code))} ${all.find((region) => region.code === code)?.name ?? '(not valid)'}`;
  const none: Choice<Answer> = { name: '(none)', value: current ? '' : KEEP };
  const kept: Choice<Answer>[] = current
    ? [{ name: `${named(current)} (keep; type a code or a country to change)`, short: named(current), value: KEEP }]
    : [];
  return search<Answer>(message, (term) => [
    ...(term === '' ? [...kept, none] : []),
    ...(term === '' ? all : searchRegions(term)).map(({ code }) => ({ name: named(code), value: code })),
  ]);
}

async function askText(
  { type, summary }: Field,
  message: string,
  current: Json | undefined,
  validate: boolean,
): Promise<Answer> {
  const day = type.kind === 'date' ? expiryTime(current) : undefined;
  const initial = current === undefined ? '' : day === undefined ? safe(valueAsText(type, current)) : formatDay(day);
  const problemOf = (text: string): string | undefined => {
    if (text === initial || text.trim() === '') return undefined;
    let fault: string | undefined;
    const reading = catching(
      () => readValue(type, text),
      (error) => {
        fault = inOneLine(error);
      },
    );
    const problem = reading ? validate && valueProblem(type, reading) : fault;
    return problem ? escapeControls(problem) : undefined;
  };
  const text = await input({
    message,
    initial,
    help: `${summary}${type.kind === 'date' ? ', as YYYY-MM-DD' : ''}; empty for none`,
    problemOf,
  });
  if (text === initial) return KEEP;
  // The dashboard writes an empty list and an empty date, and leaves out the rest.
  return text.trim() === '' && type.kind !== 'list' && type.kind !== 'date'
    ? undefined
    : readValue(type, text.trim()).value;
}

async function askField(field: Field, current: Json | undefined, validate: boolean): Promise<Answer> {
  const message = field.label.padEnd(LABEL_WIDTH);
  if (field.type.kind === 'region') return askRegion(message, current);
  if (field.type.kind !== 'flag') return askText(field, message, current, validate);
  const answer = await confirm(message, Boolean(current));
  return answer === Boolean(current) ? KEEP : answer;
}

/** Asks for each field in turn, with its value filled in. A field that is left as it was is no edit, valid or not. */
export async function fillForm({ values }: Agent, validate: boolean): Promise<Edits> {
  const edits: Edits = new Map();
  for (const field of FIELDS) {
    const answer = await askField(field, values.get(field.key), validate);
    if (answer !== KEEP) edits.set(field.key, answer);
  }
  return edits;
}
