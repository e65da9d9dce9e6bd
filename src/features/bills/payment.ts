import { FIELD } from '../../core/conventions/catalogue';
import { MASK } from '../../core/conventions/secret-signs';
import type { Secrets } from '../../core/conventions/secrets';
import type { Message } from '../../core/language';
import { showName } from '../../core/values/text';
import { type Line, styled } from '../../core/view';
import { type Agent, labelOf } from '../fleet/agent';
import { nameCell } from '../fleet/cells';
import { currencySignOf, tidy } from '../fleet/costs';
import { groupsBy } from '../fleet/groups';
import { cellContext } from '../fleet/view';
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

const inWords = (sums: Sum[]): string => sums.map(formatSum).join(' + ');

/** What each agent costs, with `null` where its price is not known. */
export function chargesAsJson(renewals: Renewal[]): unknown[] {
  return renewals.map(({ agent, amount }) => ({
    uuid: agent.uuid,
    unit: currencySignOf(agent),
    amount: amount === undefined ? null : tidy(amount),
  }));
}

export interface ChargeLayout {
  now: number;
  secrets: Secrets;
  /** Providers are private, so only a terminal gets them. */
  byProvider: boolean;
}

/** A line for what each agent costs, under its provider if that may be shown. */
export function chargeLines(
  renewals: Renewal[],
  { now, secrets, byProvider }: ChargeLayout,
): Line[] {
  const byAgent = new Map(renewals.map((each) => [each.agent, each]));
  const agents = [...byAgent.keys()];
  const context = cellContext(agents, now);
  function lineOf({ agent, amount }: Renewal): Line {
    const charge =
      amount === undefined
        ? msg.noPrice
        : formatSum({ unit: currencySignOf(agent), amount, agents: 1 });
    return ['  ', { ...styled(nameCell(agent, context)), piped: undefined }, ': ', charge];
  }
  const groups = byProvider ? groupsBy(FIELD.provider, agents) : [];
  // The only agent's line would just repeat the total.
  if (groups.every(({ name }) => name === ''))
    return renewals.length > 1 ? renewals.map(lineOf) : [];
  return groups.flatMap(({ key, name, agents: members }) => {
    const own = members.map((agent) => byAgent.get(agent) as Renewal);
    const amount = inWords(paymentFor(own).sums);
    const provider = secrets.covers(members[0].uuid, key, name) ? MASK : showName(name);
    return [
      name ? msg.payTo({ provider, amount }) : msg.payToUnknown({ amount }),
      ...own.map(lineOf),
    ];
  });
}

/**
 * `To pay: $13.50 + €4.99.`, or with a total in one currency, `To pay: ¥147.90 ($13.50 + €4.99).`
 */
export function paymentInWords({ sums, unpriced }: Payment, total?: Sum): Message {
  const parts = inWords(sums);
  const inOne = total && formatSum(total);
  const amount = parts && inOne && inOne !== parts ? `${inOne} (${parts})` : parts;
  return msg.toPay({ amount, unpriced: unpriced.map(labelOf) });
}
