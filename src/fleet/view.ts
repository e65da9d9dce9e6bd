import { FIELD, FIELDS, ruleNamed } from '../conventions/catalogue';
import { daysUntil, relativeDay } from '../conventions/dates';
import { MASK } from '../conventions/secrets';
import { fieldAsText } from '../conventions/values';
import type { Output } from '../terminal/output';
import type { Cell, Colour, Column } from '../terminal/table';
import { bare, type Json, type JsonObject, toJson } from '../values/json';
import { shorten } from '../values/text';
import { type Agent, expiryOf, keyOfField, thirdPartyKeys } from './agent';

export interface AgentColumn extends Column {
  cell(agent: Agent): Cell;
}

/** An expiry within this many days is coloured. */
const SOON = 14;

function shown(out: Output, { uuid, values }: Agent, key: string): Json | undefined {
  return out.shown(uuid, key, values.get(key));
}

/** An agent for `--json`: every field, as stored, with `null` for an absent one. */
export function agentAsJson(out: Output, agent: Agent): JsonObject {
  const json: JsonObject = { uuid: agent.uuid };
  for (const { name, key } of FIELDS) json[name] = shown(out, agent, key) ?? null;
  json.state = agent.state;
  for (const key of agent.values.keys())
    if (!ruleNamed(key)) json[key] = shown(out, agent, key) ?? null;
  return json;
}

function urgency(agent: Agent): Colour | undefined {
  const time = expiryOf(agent);
  const days = time === undefined ? Infinity : daysUntil(time);
  return days < 0 ? 'red' : days <= SOON ? 'yellow' : undefined;
}

/** A value of the wrong type is shown as it is stored, with its quotes, and in red. */
export function fieldCell(out: Output, agent: Agent, key: string): Exclude<Cell, string> {
  const value = shown(out, agent, key);
  const type = ruleNamed(key)?.type;
  if (value === undefined || value === MASK) return { text: value ?? '', colour: 'dim' };
  if (type && !type.isValid(value))
    return { text: shorten(toJson(value), 200), piped: bare(value), colour: 'red' };
  const text = type ? fieldAsText(type, value) : bare(value);
  return {
    text: shorten(text, 200),
    piped: text,
    colour: key === FIELD.expiry.key ? urgency(agent) : undefined,
  };
}

function priceCell(out: Output, agent: Agent): Cell {
  const [price, unit, cycle] = [FIELD.price, FIELD.unit, FIELD.cycle].map(({ key }) =>
    fieldCell(out, agent, key),
  );
  if (!price?.text || !unit || !cycle) return '';
  const amount = /^\d+\.\d$/.test(price.text) ? `${price.text}0` : price.text;
  const text = `${unit.text.length > 1 ? `${unit.text} ` : unit.text}${amount}/${cycle.text || FIELD.cycle.fallback}d`;
  return {
    text,
    colour: [price, unit, cycle].some(({ colour }) => colour === 'red') ? 'red' : undefined,
  };
}

function noteCell(agent: Agent): Cell {
  const notes = [
    agent.values.get(FIELD.hidden.key) && 'hidden',
    !['active', 'unknown'].includes(agent.state) && agent.state,
  ];
  return { text: notes.filter(Boolean).join(', '), colour: 'dim' };
}

function dueCell(agent: Agent): Cell {
  const time = expiryOf(agent);
  return time === undefined ? '' : { text: relativeDay(time), colour: urgency(agent) ?? 'dim' };
}

/** Columns that are not one stored key. */
function madeColumns(out: Output): Record<string, Omit<AgentColumn, 'title'>> {
  return {
    uuid: { cell: ({ uuid }) => uuid },
    id: { cell: ({ uuid }) => ({ text: uuid.slice(0, 8), colour: 'dim' }), dispensable: 5 },
    state: { cell: ({ state }) => state },
    cost: { cell: (agent) => priceCell(out, agent), align: 'right', least: 14, dispensable: 1 },
    due: { cell: dueCell, dispensable: 2 },
    note: { cell: noteCell, dispensable: 3 },
  };
}

export function agentColumns(
  out: Output,
  agents: Agent[],
  names: string[],
  mayDrop: boolean,
): AgentColumn[] {
  const made = madeColumns(out);
  const thirdParty = thirdPartyKeys(agents);
  return names.map((name) => {
    const own = Object.hasOwn(made, name) ? made[name] : undefined;
    const key = own ? '' : keyOfField(name, thirdParty, Object.keys(made));
    const kind = ruleNamed(key)?.type?.kind;
    const column: AgentColumn = {
      title: name,
      align: kind === 'number' ? 'right' : undefined,
      least: own ? undefined : key === FIELD.name.key ? 16 : 10,
      dispensable: kind === 'list' ? 4 : undefined,
      cell: (agent) => fieldCell(out, agent, key),
      ...own,
    };
    return mayDrop ? column : { ...column, dispensable: undefined };
  });
}

export function printAgents(out: Output, agents: Agent[], columns: AgentColumn[]): Promise<void> {
  return out.table(
    columns,
    agents.map((agent) => columns.map(({ cell }) => cell(agent))),
  );
}
