import { FIELD } from '../../core/conventions/catalogue';
import { ONCE } from '../../core/conventions/cycles';
import { daysUntil } from '../../core/conventions/dates';
import { groupBy } from '../../core/values/collections';
import { type Agent, expiryOf, isLetGo } from '../fleet/agent';
import { cycleOf, monthlyCost, priceOf, tidy } from '../fleet/costs';
import type { Selected } from '../fleet/select';
import { isBillReadable, type Sum, sumsOf } from './sums';

/** A late payment is still owed. This many days overdue, a machine is taken to be given up. */
export const GRACE_DAYS = 30;

export interface Total {
  unit: string;
  monthly: number;
  yearly: number;
  agents: number;
}

/** Only the first are in the totals. */
type BillStatus = 'counted' | 'free' | 'unpriced' | 'lapsed' | 'ended' | 'invalid' | 'unreadable';

/** The agents by whether they count, or why not. */
export function byBillStatus({ fleet, agents }: Selected): Partial<Record<BillStatus, Agent[]>> {
  function statusOf(agent: Agent): BillStatus {
    if (!isBillReadable(fleet.snapshot, agent)) return 'unreadable';
    if (!agent.values.has(FIELD.price.key) && cycleOf(agent) !== ONCE) return 'unpriced';
    if (priceOf(agent) === 0 || monthlyCost(agent) === 0) return 'free';
    const expiry = expiryOf(agent);
    const overdue = expiry === undefined ? 0 : -daysUntil(expiry, fleet.now);
    if (overdue > 0 && isLetGo(agent)) return 'ended';
    if (overdue >= GRACE_DAYS) return 'lapsed';
    return monthlyCost(agent) === undefined ? 'invalid' : 'counted';
  }
  return Object.fromEntries(groupBy(agents, statusOf));
}

/** What these agents cost a month, in each currency. */
export function monthlySums(agents: readonly Agent[]): Sum[] {
  return sumsOf(agents.map((agent) => ({ agent, amount: monthlyCost(agent) ?? 0 })));
}

export function totalOf({ unit, amount, agents }: Sum): Total {
  return { unit, monthly: tidy(amount), yearly: tidy(amount * 12), agents };
}
