import { type Agent, labelOf } from '../fleet/agent';
import { someOf } from '../values/text';
import type { Renewal } from './renewal';
import { formatSum, type Sum, sumsOf, tidy } from './sums';

export interface Payment {
  sums: Sum[];
  /** Renewed agents that are in no sum, since their price is not known. */
  unpriced: Agent[];
}

export function paymentFor(renewals: Renewal[]): Payment {
  const charges = renewals.flatMap(({ agent, amount }) => (amount ? { agent, amount } : []));
  return {
    sums: sumsOf(charges).map((sum) => ({ ...sum, amount: tidy(sum.amount) })),
    unpriced: renewals.filter(({ amount }) => amount === undefined).map(({ agent }) => agent),
  };
}

/** `To pay: $13.50 + €4.99.` */
export function paymentInWords({ sums, unpriced }: Payment): string {
  const known = sums.map(formatSum).join(' + ');
  if (unpriced.length === 0) return `To pay: ${known || 'nothing'}.`;
  const unknown = `an unknown amount for ${someOf(unpriced.map(labelOf), 3)}`;
  return `To pay: ${known && `${known}, and `}${unknown}.`;
}
