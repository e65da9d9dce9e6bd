import { FIELD } from '../conventions/catalogue';
import { monthsOf, ONCE } from '../conventions/cycles';
import type { Agent } from './agent';

/** What one cycle costs: 0 without a price, and `undefined` for an invalid one. */
export function priceOf({ values }: Agent): number | undefined {
  const price = values.get(FIELD.price.key) ?? 0;
  return FIELD.price.type.isValid(price) ? Number(price) : undefined;
}

/** Its cycle in days; `undefined` for an invalid one. */
export function cycleOf({ values }: Agent): number | undefined {
  const cycle = values.get(FIELD.cycle.key) ?? (FIELD.cycle.fallback as number);
  return FIELD.cycle.type.isValid(cycle) ? Number(cycle) : undefined;
}

/** A twelfth of a year's invoices: 0 if it is paid once, `undefined` for an invalid price or cycle. */
export function monthlyCost(agent: Agent): number | undefined {
  const [price, cycle] = [priceOf(agent), cycleOf(agent)];
  if (price === undefined || cycle === undefined) return undefined;
  return cycle === ONCE ? 0 : price / (monthsOf(cycle) ?? (cycle / 365) * 12);
}
