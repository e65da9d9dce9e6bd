import { FIELD, ruleNamed } from '../../core/conventions/catalogue';
import { ONCE } from '../../core/conventions/cycles';
import { daysUntil, relativeDay } from '../../core/conventions/dates';
import { DAY, HOUR, MINUTE } from '../../core/conventions/durations';
import { msg as conventions } from '../../core/conventions/messages';
import { fieldAsText } from '../../core/conventions/values';
import type { Message } from '../../core/language';
import { bare, toJson } from '../../core/values/json';
import { shorten, showName } from '../../core/values/text';
import type { Cell, Colour, Styled } from '../../core/view';
import { type Agent, expiryOf, isLetGo, isOnline, nameOf } from './agent';
import { msg } from './messages';

/** What a cell depends on beside its agent. */
export interface CellContext {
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
export function storedCell(key: string, agent: Agent, now: number): Styled & { text: string } {
  const value = agent.values.get(key);
  if (value === undefined) return { text: '' };
  const of = [{ namespace: agent.uuid, key, value }];
  const type = ruleNamed(key)?.type;
  const isDate = key === FIELD.expiry.key && expiryOf(agent) !== undefined;
  if (type && !type.isValid(value) && !isDate) {
    return { text: shorten(toJson(value), 200), piped: bare(value), colour: 'red', of };
  }
  const text = type ? fieldAsText(type, value) : bare(value);
  const colour = isDate ? urgency(agent, now) : undefined;
  return { text: shorten(text, 200), piped: text, colour, of };
}

function isPaidOnce({ values }: Agent): boolean {
  return values.get(FIELD.cycle.key) === ONCE;
}

export function keyCell(key: string, agent: Agent, { now }: CellContext): Styled {
  const cell = storedCell(key, agent, now);
  if (key === FIELD.expiry.key && isLetGo(agent))
    return { ...cell, text: msg.lastDay({ day: cell.text || '-' }), piped: cell.piped ?? '' };
  return key === FIELD.cycle.key && isPaidOnce(agent) ? { ...cell, text: conventions.once } : cell;
}

/** On a terminal, an agent with no name goes by its host name, or else by its UUID. */
export function nameCell(agent: Agent, { now, idLength }: CellContext): Cell {
  const cell = storedCell(FIELD.name.key, agent, now);
  if (nameOf(agent) !== undefined) return { ...cell, text: showName(cell.text) };
  return {
    text: agent.hostname ?? agent.uuid.slice(0, idLength),
    piped: cell.piped ?? '',
    colour: 'dim',
  };
}

export function priceCell(agent: Agent, { now }: CellContext): Cell {
  const cells = [FIELD.price, FIELD.unit, FIELD.cycle].map(({ key }) =>
    storedCell(key, agent, now),
  );
  const [price, unit, cycle] = cells.map(({ text }) => text) as [string, string, string];
  if (price === '') return '';
  const amount = `${unit.length > 1 ? `${unit} ` : unit}${price}${/^\d+\.\d$/.test(price) ? '0' : ''}`;
  return {
    text: isPaidOnce(agent)
      ? msg.priceOnce({ amount })
      : msg.pricePer({ amount, days: cycle || String(FIELD.cycle.fallback) }),
    colour: cells.some(({ colour }) => colour === 'red') ? 'red' : undefined,
    of: cells.flatMap(({ of = [] }) => of),
  };
}

export function dueCell(agent: Agent, { now }: CellContext): Cell {
  const time = expiryOf(agent);
  return time === undefined
    ? ''
    : { text: relativeDay(time, now), colour: urgency(agent, now) ?? 'dim' };
}

/** `45d ago` */
export function ago(time: number, now: number): Message {
  const age = Math.max(0, now - time);
  if (age >= 2 * DAY) return msg.ago({ count: Math.floor(age / DAY), unit: 'd' });
  if (age >= HOUR) return msg.ago({ count: Math.floor(age / HOUR), unit: 'h' });
  if (age >= MINUTE) return msg.ago({ count: Math.floor(age / MINUTE), unit: 'm' });
  return msg.justNow;
}

export function seenCell(agent: Agent, { now }: CellContext): Cell {
  const { lastSeen, isSeenKnown } = agent;
  if (lastSeen === undefined)
    return { text: isSeenKnown ? msg.neverSeen : '', piped: '', colour: 'dim' };
  const piped = String(lastSeen);
  if (isOnline(agent, now)) return { text: msg.online, piped, colour: 'green' };
  return { text: ago(lastSeen, now), piped, colour: 'red' };
}
