import { FIELD } from '../../core/conventions/catalogue';
import { monthsOf, ONCE } from '../../core/conventions/cycles';
import { currencyCode, currencySign } from '../../core/conventions/money';
import { bare } from '../../core/values/json';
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

/** An absent currency is `$`, as on the dashboard. */
export function currencySignOf({ values }: Agent): string {
  return currencySign(bare(values.get(FIELD.unit.key) ?? '')) || '$';
}

export function currencyOf(agent: Agent): string {
  return currencyCode(currencySignOf(agent));
}

/** Without the noise of binary fractions. */
export function tidy(amount: number): number {
  return Number(amount.toFixed(6));
}

/** A twelfth of a year's invoices, and 0 for what is paid once. */
export function perMonth(price: number, cycle: number): number {
  return cycle === ONCE ? 0 : price / (monthsOf(cycle) ?? (cycle / 365) * 12);
}

/** In its own currency; `undefined` for an invalid price or cycle. */
export function monthlyCost(agent: Agent): number | undefined {
  const [price, cycle] = [priceOf(agent), cycleOf(agent)];
  return price === undefined || cycle === undefined ? undefined : perMonth(price, cycle);
}
