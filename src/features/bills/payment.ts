import type { Message } from '../../core/language';
import { type Agent, labelOf } from '../fleet/agent';
import { tidy } from '../fleet/costs';
import { msg } from './messages';
import type { Renewal } from './renewal';
import { formatSum, type Sum, sumsOf } from './sums';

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

/**
 * `To pay: $13.50 + €4.99.`, or with a total in one currency, `To pay: ¥147.90 ($13.50 + €4.99).`
 */
export function paymentInWords({ sums, unpriced }: Payment, total?: Sum): Message {
  const parts = sums.map(formatSum).join(' + ');
  const inOne = total && formatSum(total);
  const amount = parts && inOne && inOne !== parts ? `${inOne} (${parts})` : parts;
  return msg.toPay({ amount, unpriced: unpriced.map(labelOf) });
}
