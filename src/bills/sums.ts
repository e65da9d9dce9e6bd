import { FIELD } from '../conventions/catalogue';
import { currencyCode, currencySign } from '../conventions/money';
import type { Agent } from '../fleet/agent';
import { HIDDEN, type Snapshot } from '../nodeget/snapshot';
import { groupBy, unique } from '../values/collections';
import { bare } from '../values/json';
import { byText } from '../values/text';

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

/** An absent currency is `$`, as on the dashboard. */
function signOf({ values }: Agent): string {
  return currencySign(bare(values.get(FIELD.unit.key) ?? '')) || '$';
}

/** Whether the token may read all that an agent's bill rests on, so that no default is a guess. */
export function isBillLegible(snapshot: Snapshot, { uuid }: Agent): boolean {
  const { price, unit, cycle, expiry } = FIELD;
  return [price, unit, cycle, expiry].every(({ key }) => snapshot.get(uuid, key) !== HIDDEN);
}

/** One sum for each currency, however it is written. Currencies are never added together here. */
export function sumsOf(charges: readonly Charge[]): Sum[] {
  const byCode = groupBy(charges, ({ agent }) => currencyCode(signOf(agent)));
  const sums = [...byCode].map(([code, group]) => {
    const [sign = code, ...others] = unique(group.map(({ agent }) => signOf(agent)));
    const amount = group.reduce((sum, charge) => sum + charge.amount, 0);
    return { unit: others.length > 0 ? code : sign, amount, agents: group.length };
  });
  return sums.sort((a, b) => byText(a.unit, b.unit));
}

/** Without the noise of binary fractions. */
export function tidy(amount: number): number {
  return Number(amount.toFixed(6));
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
