import { FIELD } from '../conventions/catalogue';
import { daysUntil } from '../conventions/dates';
import { groupBy } from '../values/collections';
import { bare } from '../values/json';
import { sortedEntries } from '../values/text';
import { type Agent, expiryOf } from './agent';

export interface Total {
  unit: string;
  monthly: number;
  yearly: number;
  agents: number;
}

export interface Costs {
  totals: Total[];
  /** Agents whose price or cycle is invalid, and so is in no total. */
  uncounted: Agent[];
}

/** Price / cycle × 30; `undefined` for an invalid price or cycle. */
export function monthlyCost(agent: Agent): number | undefined {
  const price = agent.values.get(FIELD.price.key) ?? 0;
  const cycle = agent.values.get(FIELD.cycle.key) ?? (FIELD.cycle.fallback as number);
  if (!FIELD.price.type.isValid(price) || !FIELD.cycle.type.isValid(cycle)) return undefined;
  return (Number(price) / Number(cycle)) * 30;
}

/** Totals per currency, never added across them. */
export function costsOf(agents: Agent[], now: number): Costs {
  const isRunning = (agent: Agent): boolean => daysUntil(expiryOf(agent) ?? now, now) >= 0;
  const priced = agents.filter(({ values }) => (values.get(FIELD.price.key) ?? 0) !== 0);
  const counted = priced.filter((agent) => monthlyCost(agent) !== undefined);
  const byUnit = groupBy(counted, ({ values }) => bare(values.get(FIELD.unit.key) ?? ''));
  const tidy = (amount: number): number => Number(amount.toFixed(6));
  const totals = sortedEntries(byUnit).map(([unit, group]) => {
    const monthly = group
      .filter(isRunning)
      .reduce((sum, agent) => sum + (monthlyCost(agent) ?? 0), 0);
    return { unit, monthly: tidy(monthly), yearly: tidy(monthly * 12), agents: group.length };
  });
  return { totals, uncounted: priced.filter((agent) => monthlyCost(agent) === undefined) };
}
