import { FIELD } from '../../core/conventions/catalogue';
import { groupBy, unique } from '../../core/values/collections';
import { byText } from '../../core/values/text';
import { HIDDEN, type Snapshot } from '../../server/snapshot';
import type { Agent } from '../fleet/agent';
import { currencyOf, currencySignOf, tidy } from '../fleet/costs';

/** What one agent adds to a sum, in its own currency. */
export interface Charge {
  agent: Agent;
  amount: number;
}

export interface Sum {
  unit: string;
  amount: number;
  agents: number;
}

/** Whether the token may read all that an agent's bill rests on, so that no default is a guess. */
export function isBillReadable(snapshot: Snapshot, { uuid }: Agent): boolean {
  const { price, unit, cycle, expiry } = FIELD;
  return [price, unit, cycle, expiry].every(({ key }) => snapshot.get(uuid, key) !== HIDDEN);
}

/** One sum for each currency, however it is written. Currencies are never added together here. */
export function sumsOf(charges: readonly Charge[]): Sum[] {
  const byCode = groupBy(charges, ({ agent }) => currencyOf(agent));
  const sums = [...byCode].map(([code, group]) => {
    const [sign = code, ...others] = unique(group.map(({ agent }) => currencySignOf(agent)));
    const amount = group.reduce((sum, charge) => sum + charge.amount, 0);
    return { unit: others.length > 0 ? code : sign, amount, agents: group.length };
  });
  return sums.sort((a, b) => byText(a.unit, b.unit));
}

/** Two decimals, with half a cent rounded up, and more for what would otherwise look free. */
export function formatAmount(amount: number): string {
  if (amount > 0 && amount < 0.005) return String(Number(amount.toPrecision(2)));
  return (Math.round(tidy(amount * 100)) / 100).toFixed(2);
}

/** `$5.00` or `HKD 19.99` */
export function formatSum({ unit, amount }: Sum): string {
  return `${unit}${unit.length > 1 ? ' ' : ''}${formatAmount(amount)}`;
}
