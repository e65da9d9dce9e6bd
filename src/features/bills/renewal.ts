import { isBillingDay } from '../../core/conventions/billing-day';
import { BILLING_DAY, FIELD, type Field } from '../../core/conventions/catalogue';
import { monthsOf, type Period } from '../../core/conventions/cycles';
import { addMonths, expiryTime, formatDay, LAST_TIMESTAMP } from '../../core/conventions/dates';
import { DAY } from '../../core/conventions/durations';
import { valueInWords } from '../../core/conventions/values';
import { usageError } from '../../core/errors';
import type { Snapshot } from '../../server/snapshot';
import type { Agent } from '../fleet/agent';
import { cycleOf, monthlyCost, priceOf } from '../fleet/costs';
import { msg } from './messages';
import { isBillReadable } from './sums';

export interface Terms {
  /** The user's day, as the time at which it starts in UTC. */
  today: number;
  cycles: number;
  /** Calendar months, in place of cycles. */
  months?: number;
  byDays?: boolean;
  fromToday?: boolean;
  /** The user named each agent, rather than describing them. */
  areNamed: boolean;
}

export interface Renewal {
  agent: Agent;
  /** Its new expiry. */
  end: number;
  /**
   * The day of the month on which it is billed, when the new expiry's month is too short for it.
   */
  missedDay?: number;
  /** What it costs; `undefined` when the price is absent, invalid or hidden. */
  amount?: number;
}

const dayOfMonth = (time: number): number => new Date(time).getUTCDate();

function unusable({ values }: Agent, { key, flag }: Field, problem: typeof msg.badExpiry): Error {
  const value = valueInWords(undefined, values.get(key) ?? null);
  return usageError(problem({ value }), msg.setWith({ flag }));
}

/** Its stored expiry, unless it has none or is restarted. Days that are paid for are never lost. */
function startOf(snapshot: Snapshot, agent: Agent, { today, fromToday }: Terms): number {
  const stored = snapshot.need(agent.uuid, FIELD.expiry.key) ?? '';
  const time = stored === '' ? today : expiryTime(stored);
  if (time === undefined) throw unusable(agent, FIELD.expiry, msg.badExpiry);
  return fromToday ? Math.max(time, today) : time;
}

function periodOf(snapshot: Snapshot, agent: Agent, { cycles, months, byDays }: Terms): Period {
  if (months) return { months };
  snapshot.need(agent.uuid, FIELD.cycle.key);
  const days = cycleOf(agent);
  if (days === undefined) throw unusable(agent, FIELD.cycle, msg.badCycle);
  const length = byDays ? undefined : monthsOf(days);
  return length ? { months: length * cycles } : { days: days * cycles };
}

/** The day of the month to aim for. One that was remembered holds only for the date beside it. */
function billingDayOf({ values }: Agent, start: number): number {
  const kept = values.get(BILLING_DAY.key);
  const holds = isBillingDay(kept) && kept.date === formatDay(start);
  return holds && dayOfMonth(start + DAY) === 1 ? kept.day : dayOfMonth(start);
}

function afterMonths(
  start: number,
  months: number,
  day: number,
): Pick<Renewal, 'end' | 'missedDay'> {
  const first = start - (dayOfMonth(start) - 1) * DAY;
  const lastDay = addMonths(first, months + 1) - DAY;
  const end = Math.min(addMonths(first, months) + (day - 1) * DAY, lastDay);
  return { end, missedDay: dayOfMonth(end) < day ? day : undefined };
}

/** Whole cycles cost their price, and months their share of it. */
function amountOf(snapshot: Snapshot, agent: Agent, { cycles, months }: Terms): number | undefined {
  if (!agent.values.has(FIELD.price.key) || !isBillReadable(snapshot, agent)) return undefined;
  const each = months ? monthlyCost(agent) : priceOf(agent);
  return each === undefined ? undefined : each * (months ?? cycles);
}

/** What renewing an agent on these terms comes to. Throws when its date or cycle is unusable. */
export function renewalOf(snapshot: Snapshot, agent: Agent, terms: Terms): Renewal {
  const start = startOf(snapshot, agent, terms);
  const period = periodOf(snapshot, agent, terms);
  const next =
    'days' in period
      ? { end: start + period.days * DAY }
      : afterMonths(start, period.months, billingDayOf(agent, start));
  if (!(next.end <= LAST_TIMESTAMP)) throw usageError(msg.tooLate);
  return { agent, ...next, amount: amountOf(snapshot, agent, terms) };
}
