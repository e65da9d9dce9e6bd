import { FIELD, ruleNamed } from '../../core/conventions/catalogue';
import { ONCE } from '../../core/conventions/cycles';
import { daysUntil, relativeDay } from '../../core/conventions/dates';
import { DAY, HOUR, MINUTE } from '../../core/conventions/durations';
import { fieldAsText } from '../../core/conventions/values';
import { inEnglish } from '../../core/language';
import { bare, toJson } from '../../core/values/json';
import { shorten, showName } from '../../core/values/text';
import type { Cell, Colour, Styled } from '../../core/view';
import { type Agent, expiryOf, isOnline, nameOf } from './agent';

/** What a cell depends on beside its agent. */
export interface Scene {
  now: number;
  /** How much of a UUID tells the listed agents apart. */
  idLength: number;
}

/** An expiry within this many days is coloured. */
const SOON = 14;

function urgency(agent: Agent, now: number): Colour | undefined {
  const time = expiryOf(agent);
  const days = time === undefined ? Infinity : daysUntil(time, now);
  if (days < 0) return 'red';
  return days <= SOON ? 'yellow' : undefined;
}

/** A value of the wrong type is shown as it is stored, with its quotes, and in red. */
export function keyCell(key: string, agent: Agent, { now }: Scene): Styled {
  const value = agent.values.get(key);
  if (value === undefined) return { text: '' };
  const of = [{ namespace: agent.uuid, key, value }];
  const type = ruleNamed(key)?.type;
  const isDate = key === FIELD.expiry.key && expiryOf(agent) !== undefined;
  if (type && !type.isValid(value) && !isDate) {
    return { text: shorten(toJson(value), 200), piped: bare(value), colour: 'red', of };
  }
  const text = type ? fieldAsText(type, value) : bare(value);
  const shown = key === FIELD.cycle.key && value === ONCE ? 'once' : shorten(text, 200);
  return { text: shown, piped: text, colour: isDate ? urgency(agent, now) : undefined, of };
}

/** On a terminal, an agent with no name goes by its host name, or else by its UUID. */
export function nameCell(agent: Agent, scene: Scene): Cell {
  const cell = keyCell(FIELD.name.key, agent, scene);
  if (nameOf(agent) !== undefined) return { ...cell, text: showName(inEnglish(cell.text)) };
  return {
    text: agent.hostname ?? agent.uuid.slice(0, scene.idLength),
    piped: cell.piped ?? '',
    colour: 'dim',
  };
}

export function priceCell(agent: Agent, scene: Scene): Cell {
  const cells = [FIELD.price, FIELD.unit, FIELD.cycle].map(({ key }) => keyCell(key, agent, scene));
  const [price, unit, cycle] = cells.map(({ text }) => text) as [string, string, string];
  if (price === '') return '';
  const amount = /^\d+\.\d$/.test(price) ? `${price}0` : price;
  const period = cycle === 'once' ? ' once' : `/${cycle || FIELD.cycle.fallback}d`;
  return {
    text: `${unit.length > 1 ? `${unit} ` : unit}${amount}${period}`,
    colour: cells.some(({ colour }) => colour === 'red') ? 'red' : undefined,
    of: cells.flatMap(({ of = [] }) => of),
  };
}

export function dueCell(agent: Agent, { now }: Scene): Cell {
  const time = expiryOf(agent);
  return time === undefined
    ? ''
    : { text: relativeDay(time, now), colour: urgency(agent, now) ?? 'dim' };
}

/** `45d ago` */
export function ago(time: number, now: number): string {
  const age = now - time;
  if (age >= 2 * DAY) return `${Math.floor(age / DAY)}d ago`;
  return age >= HOUR
    ? `${Math.floor(age / HOUR)}h ago`
    : `${Math.max(0, Math.floor(age / MINUTE))}m ago`;
}

export function seenCell(agent: Agent, { now }: Scene): Cell {
  const { lastSeen, isSeenKnown } = agent;
  if (lastSeen === undefined)
    return { text: isSeenKnown ? 'no data' : '', piped: '', colour: 'dim' };
  const piped = String(lastSeen);
  if (isOnline(agent, now)) return { text: 'online', piped, colour: 'green' };
  return { text: ago(lastSeen, now), piped, colour: 'red' };
}
