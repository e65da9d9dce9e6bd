import { FIELD, ruleNamed } from '../conventions/catalogue';
import { valueProblem } from '../conventions/checks';
import { daysUntil, expiryTime, formatDay, startOfDay } from '../conventions/dates';
import { DAY, MINUTE, parseDuration } from '../conventions/durations';
import { readValue } from '../conventions/values';
import { usageError } from '../errors';
import { bare, type Json, sameValue } from '../values/json';
import { matchesGlob, quote } from '../values/text';
import { type Agent, expiryOf, keyOfField, thirdPartyKeys } from './agent';
import { AGENT_STATES } from './roster';

export interface Filter {
  /** The key that it looks at, if any. */
  key?: string;
  matches(agent: Agent): boolean;
}

function isUnset(value: Json | undefined): boolean {
  return (
    value === undefined ||
    value === null ||
    value === '' ||
    (Array.isArray(value) && value.length === 0)
  );
}

function valueTest(key: string, wanted: string): (value: Json | undefined) => boolean {
  if (wanted === '') return isUnset;
  const { type, fallback } = ruleNamed(key) ?? {};
  if (type?.kind === 'list')
    return (value) => Array.isArray(value) && value.some((tag) => matchesGlob(wanted, bare(tag)));

  const meant = type && !wanted.includes('*') ? readValue(type, wanted).value : undefined;
  const day = type?.kind === 'date' ? expiryTime(meant) : undefined;
  const fold = (text: string): string => (type?.kind === 'region' ? text.toUpperCase() : text);
  return (stored) => {
    const value = stored ?? (type?.kind === 'flag' ? false : fallback);
    if (value === undefined || isUnset(value)) return false;
    const time = type?.kind === 'date' ? expiryTime(value) : undefined;
    if (time !== undefined && day !== undefined) return startOfDay(time) === startOfDay(day);
    const text = time === undefined ? bare(value) : formatDay(time);
    return sameValue(value, meant) || matchesGlob(fold(wanted), fold(text));
  };
}

/** Why nobody can be meant by this value. Negated, such a slip would select everyone. */
function slipIn(key: string, wanted: string): string | undefined {
  const type = ruleNamed(key)?.type;
  if (!type || wanted === '' || wanted.includes('*')) return undefined;
  if (type.kind === 'list')
    return wanted.includes(',') ? 'Give each tag a --where of its own.' : undefined;
  return valueProblem(type, readValue(type, wanted));
}

/** `FIELD=VALUE` or `FIELD!=VALUE`. */
export function whereFilter(text: string, agents: Agent[]): Filter {
  const [, name = '', not, wanted = ''] = /^\s*([^=]*?)\s*(!?)=(.*)$/s.exec(text) ?? [];
  if (name === '')
    throw usageError(
      `--where takes FIELD=VALUE, not ${quote(text)}.`,
      'For example: --where region=JP',
    );
  if (name === 'state' && !AGENT_STATES.some((state) => matchesGlob(wanted.toLowerCase(), state))) {
    throw usageError(`--where state takes one of ${AGENT_STATES.join(', ')}.`);
  }
  if (name === 'uuid' || name === 'state')
    return { matches: (agent) => matchesGlob(wanted.toLowerCase(), agent[name]) !== Boolean(not) };

  const key = keyOfField(name, thirdPartyKeys(agents), ['tag', 'uuid', 'state']);
  const test = valueTest(key, wanted);
  const holds = ({ values }: Agent): boolean => test(values.get(key));
  const slip = not && !agents.some(holds) && slipIn(key, wanted);
  if (slip) throw usageError(`--where ${quote(text)} would exclude nobody.`, slip);
  return { key, matches: (agent) => holds(agent) !== Boolean(not) };
}

/** Agents that expire within the duration, or have expired. */
export function dueFilter(text: string): Filter {
  const within = parseDuration(text, '--due', 0);
  if (within > 0 && within < MINUTE)
    throw usageError(
      `--due ${text} is less than a minute.`,
      `For days, write ${Number.parseInt(text, 10)}d.`,
    );
  return {
    key: FIELD.expiry.key,
    matches(agent) {
      const time = expiryOf(agent);
      return time !== undefined && daysUntil(time) * DAY <= within;
    },
  };
}
