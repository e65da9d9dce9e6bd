import { FIELD, isAgentField, ruleNamed } from '../../core/conventions/catalogue';
import { valueProblem } from '../../core/conventions/checks';
import { daysUntil, expiryTime, formatDay, startOfDay } from '../../core/conventions/dates';
import { DAY, MINUTE, monthsDiffer, parseSpan } from '../../core/conventions/durations';
import { regionNamed } from '../../core/conventions/regions';
import type { Secrets } from '../../core/conventions/secrets';
import { readValue } from '../../core/conventions/values';
import { usageError } from '../../core/errors';
import type { Message } from '../../core/language';
import { common } from '../../core/messages';
import { bare, isNumeric, type Json, sameValue, stringsIn } from '../../core/values/json';
import { matchesGlob } from '../../core/values/text';
import { type Agent, expiryOf, isOnline } from './agent';
import type { AgentColumn } from './columns';
import { msg } from './messages';
import { valueMeant } from './near-miss';

export interface Filter {
  /** What it looks at. An agent of which that cannot be read is never taken for a match. */
  loads: AgentColumn['loads'];
  matches(agent: Agent): boolean;
  /** A note for each of its values that no agent has, and that looks like a typo. */
  nearMisses?(secrets: Secrets): Message[];
}

const COMPARISONS = {
  '<': (own: number, bound: number) => own < bound,
  '<=': (own: number, bound: number) => own <= bound,
  '>': (own: number, bound: number) => own > bound,
  '>=': (own: number, bound: number) => own >= bound,
};

export interface Condition {
  name: string;
  operator: '=' | '!=' | keyof typeof COMPARISONS;
  wanted: string;
}

/** Takes `FIELD=VALUE` and its like apart. */
export function parseCondition(text: string): Condition {
  const [, name = '', operator, wanted = ''] =
    /^\s*([^=<>!]*?)\s*(!=|<=|>=|[=<>])(.*)$/s.exec(text) ?? [];
  if (name === '') {
    throw usageError(
      msg.notACondition({ text }),
      common.forExample({ words: "--where region=JP --where 'price>5'" }),
    );
  }
  if (wanted.trim() === '') {
    throw usageError(msg.noValue({ text }), msg.useMissingOrHas({ name }));
  }
  return { name, operator: operator as Condition['operator'], wanted };
}

function isUnset(value: Json | undefined): boolean {
  return (value ?? '') === '' || (Array.isArray(value) && value.length === 0);
}

/** The column's value as readers take it, with what they assume when it is absent. */
function valueIn(
  { type, value, fallback }: AgentColumn,
  agent: Agent,
  now: number,
): Json | undefined {
  return value(agent, now) ?? (type?.kind === 'flag' ? false : fallback);
}

function equalTo(column: AgentColumn, wanted: string): (value: Json | undefined) => boolean {
  const { type } = column;
  if (type?.kind === 'list') {
    return (value) => Array.isArray(value) && value.some((tag) => matchesGlob(wanted, bare(tag)));
  }
  const meant = type && !wanted.includes('*') ? readValue(type, wanted).value : undefined;
  const day = type?.kind === 'date' ? expiryTime(meant) : undefined;
  const { fold = (text) => (type?.ignoresCase ? text.toUpperCase() : text) } = column;
  return (value) => {
    if (value === undefined || isUnset(value)) return false;
    const time = type?.kind === 'date' ? expiryTime(value) : undefined;
    if (time !== undefined && day !== undefined) return startOfDay(time) === startOfDay(day);
    const text = time === undefined ? bare(value) : formatDay(time);
    return sameValue(value, meant) || matchesGlob(fold(wanted), fold(text));
  };
}

/** Why no agent could have this value. */
function impossibility({ name, type, choices }: AgentColumn, wanted: string): Message | undefined {
  if (choices) {
    const isPossible = choices.some((choice) => matchesGlob(wanted.toLowerCase(), choice));
    return isPossible ? undefined : msg.takesOneOf({ name, choices });
  }
  return !type || wanted.includes('*') ? undefined : valueProblem(type, readValue(type, wanted));
}

/** `a,b` is either of them, unless some agent's value is that very text. */
function alternatives(
  column: AgentColumn,
  wanted: string,
  isHeld: (text: string) => boolean,
): string[] {
  if (!/[,，]/.test(wanted)) return [wanted];
  const isText = column.type === undefined || ['text', 'list'].includes(column.type.kind);
  if (isText && isHeld(wanted)) return [wanted];
  const items = wanted.split(/[,，]/).map((item) => item.trim());
  if (items.includes('')) {
    throw usageError(msg.emptyItem({ text: `${column.name}=${wanted}` }), common.isVariableUnset);
  }
  return items;
}

function equality(
  column: AgentColumn,
  { name, operator, wanted }: Condition,
  agents: Agent[],
  now: number,
): Filter {
  const holds = (text: string): ((agent: Agent) => boolean) => {
    const test = equalTo(column, text);
    return (agent) => test(valueIn(column, agent, now));
  };
  const items = alternatives(column, wanted, (text) => agents.some(holds(text)));
  const isNegated = operator === '!=';
  for (const item of items) {
    const problem =
      (isNegated || column.choices) && !agents.some(holds(item)) && impossibility(column, item);
    if (problem && column.choices) throw usageError(problem);
    // Negated, such a mistake would select everyone.
    if (problem) throw usageError(msg.excludesNobody({ text: `${name}!=${item}` }), problem);
  }
  const tests = items.map(holds);
  return {
    loads: column.loads,
    matches: (agent) => tests.some((test) => test(agent)) !== isNegated,
    nearMisses: (secrets) =>
      items
        .filter((item) => !agents.some(holds(item)))
        .flatMap((item) => {
          const guess = valueMeant(column, item, agents, now, secrets);
          return guess ? msg.nearMiss({ text: name + operator + item, isNegated, guess }) : [];
        }),
  };
}

function comparison(
  column: AgentColumn,
  { name, operator, wanted }: Condition,
  holds: (own: number, bound: number) => boolean,
  now: number,
): Filter {
  const { type } = column;
  const isDate = type?.kind === 'date';
  const measure = (value: Json | undefined): number | undefined => {
    const time = isDate ? expiryTime(value) : undefined;
    if (isDate) return time === undefined ? undefined : startOfDay(time);
    return isNumeric(value) ? Number(value) : undefined;
  };
  if (type && !isDate && type.kind !== 'number') {
    throw usageError(msg.notComparable({ operator, name }));
  }
  const bound = measure(readValue(type, wanted.trim()).value);
  if (bound === undefined) {
    throw usageError(msg.badBound({ start: name + operator, isDate, text: wanted }));
  }
  return {
    loads: column.loads,
    matches(agent) {
      const own = measure(valueIn(column, agent, now));
      return own !== undefined && holds(own, bound);
    },
  };
}

export function whereFilter(
  column: AgentColumn,
  condition: Condition,
  agents: Agent[],
  now: number,
): Filter {
  const { operator } = condition;
  return operator === '=' || operator === '!='
    ? equality(column, condition, agents, now)
    : comparison(column, condition, COMPARISONS[operator], now);
}

export function presenceFilter(column: AgentColumn, isWanted: boolean, now: number): Filter {
  const { loads, value, isSet = (agent) => !isUnset(value(agent, now)) } = column;
  return { loads, matches: (agent) => isSet(agent) === isWanted };
}

/**
 * Part of a name, host name, tag, provider, remark or UUID, or of a third party's key that is no
 * secret; or a region's whole name. Case does not matter.
 */
export function searchFilter(text: string, secrets: Secrets): Filter {
  const wanted = text.toLowerCase();
  const holds = (each: Json): boolean => bare(each).toLowerCase().includes(wanted);
  const keys = new Set(
    [FIELD.name, FIELD.tags, FIELD.provider, FIELD.remark].map(({ key }) => key),
  );
  const region = regionNamed(text);
  function isIn(uuid: string, key: string, value: Json): boolean {
    if (keys.has(key))
      return Array.isArray(value) ? value.some(holds) : value !== null && holds(value);
    if (key === FIELD.region.key) return bare(value).toUpperCase() === region;
    const isThirdParty = !ruleNamed(key) && isAgentField(key);
    return isThirdParty && stringsIn(value).some(holds) && !secrets.covers(uuid, key, value);
  }
  return {
    loads: [FIELD.name.key, FIELD.tags.key],
    // The screen runs this on every agent at every key, so it builds no lists.
    matches({ uuid, hostname = '', values }) {
      for (const key of values.keys()) if (isIn(uuid, key, values.get(key) as Json)) return true;
      return holds(uuid) || holds(hostname);
    },
  };
}

/** Agents that expire within the duration, or have expired. */
export function dueFilter(text: string, now: number): Filter {
  // Nothing falls due by the minute, and in `--expires +1m` the same letter is a month.
  const months = /^\s*([1-9]\d*)\s*m\s*$/i.exec(text)?.[1];
  if (months) throw monthsDiffer(text, Number(months));
  const within = parseSpan(text, '--due', 0);
  return {
    loads: [FIELD.expiry.key],
    matches(agent) {
      const time = expiryOf(agent);
      return time !== undefined && daysUntil(time, now) * DAY <= within;
    },
  };
}

/** Registered agents that have been offline that long, or have no summary left. */
export function offlineFilter(text: string, now: number): Filter {
  const span = parseSpan(text, '--offline', MINUTE);
  return {
    loads: 'seen',
    matches: (agent) =>
      agent.state !== 'unreported' &&
      isOnline(agent, now) === false &&
      now - (agent.lastSeen ?? -Infinity) >= span,
  };
}
