import { FIELD, FIELDS, type Field, METADATA_PREFIX, ruleNamed } from '../conventions/catalogue';
import { expiryTime } from '../conventions/dates';
import { usageError } from '../errors';
import { unique } from '../values/collections';
import { bare, isNumeric, type Json } from '../values/json';
import { byText, didYouMean, quote } from '../values/text';
import type { AgentState } from './roster';

export interface Agent {
  uuid: string;
  state: AgentState;
  /** What has been read of its namespace. */
  values: ReadonlyMap<string, Json>;
}

export function nameOf({ values }: Agent): string | undefined {
  const name = values.get(FIELD.name.key);
  return name === undefined || name === null || name === '' ? undefined : bare(name);
}

export function labelOf(agent: Agent): string {
  return nameOf(agent) ?? agent.uuid;
}

export function expiryOf({ values }: Agent): number | undefined {
  return expiryTime(values.get(FIELD.expiry.key));
}

/** The conventional field that goes by this name, flag, label or key, in any case and spacing. */
export function findField(name: string): Field | undefined {
  const fold = (text: string): string => text.toLowerCase().replace(/[\s_-]+/g, '');
  const wanted = fold(name) === 'tag' ? 'tags' : fold(name);
  return FIELDS.find((field) =>
    [field.name, field.flag, field.label, field.key].some((each) => fold(each) === wanted),
  );
}

/** The `metadata_*` keys of other programs that these agents hold. */
export function thirdPartyKeys(agents: Agent[]): string[] {
  const isOwn = new Set(FIELDS.map(({ key }) => key));
  const keys = unique(agents.flatMap(({ values }) => [...values.keys()]));
  return keys.filter((key) => key.startsWith(METADATA_PREFIX) && !isOwn.has(key)).sort(byText);
}

/** The conventional fields, then those of third parties, which go by their keys. */
export function fieldsOf(agents: Agent[]): Pick<Field, 'key' | 'name' | 'summary'>[] {
  return [...FIELDS, ...thirdPartyKeys(agents).map((key) => ({ key, name: key, summary: '' }))];
}

/** The key of a conventional field or of a third party's. Anything else is an error, never an empty match. */
export function keyOfField(name: string, thirdParty: string[], others: string[] = []): string {
  const key = thirdParty.includes(name) ? name : findField(name)?.key;
  if (key) return key;
  const names = [...others, ...FIELDS.map((field) => field.name), ...thirdParty];
  throw usageError(
    `There is no field ${quote(name)}.`,
    didYouMean(name, names) ?? `The fields are: ${names.join(', ')}.`,
  );
}

/** Sorts `web-2` before `web-10`. */
function natural(text: string): string {
  return text.toLowerCase().replace(/\d+/g, (digits) => digits.padStart(20, '0'));
}

function sortValue(agent: Agent, key: string): number | string | undefined {
  if (key === 'uuid' || key === 'state') return agent[key];
  if (key === FIELD.expiry.key) return expiryOf(agent);
  const value = agent.values.get(key) ?? ruleNamed(key)?.fallback;
  return value === undefined || value === ''
    ? undefined
    : isNumeric(value)
      ? Number(value)
      : natural(bare(value));
}

/** By each key in turn: numbers, then text, then agents that have no value. */
export function sortAgents(agents: Agent[], first: string[] = []): Agent[] {
  const keys = [...first, FIELD.order.key, FIELD.name.key, 'uuid'];
  const columns = keys.map((key) => agents.map((agent) => sortValue(agent, key)));
  function compare(a: number | string | undefined, b: typeof a): number {
    if (typeof a !== typeof b) return byText(typeof a, typeof b);
    return typeof a === 'number' ? a - Number(b) : byText(a ?? '', String(b ?? ''));
  }
  return [...agents.keys()]
    .sort((i, j) => columns.reduce((order, column) => order || compare(column[i], column[j]), 0))
    .map((i) => agents[i] as Agent);
}
