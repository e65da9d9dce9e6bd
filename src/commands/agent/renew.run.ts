import { dayIn } from '../../core/conventions/typed-dates';
import { ageInWords, converted, exchangeFor } from '../../features/bills/exchange';
import { msg } from '../../features/bills/messages';
import { paymentFor, paymentInWords } from '../../features/bills/payment';
import { givenRates } from '../../features/bills/rate-option';
import { renewalNotes, renewalsOf } from '../../features/bills/renewals';
import { tidy } from '../../features/fleet/costs';
import { ratesIn } from '../../features/fleet/rates';
import type { Handler } from '../define';
import { selectToChange } from '../selecting';
import { planForAgents } from '../writing/agent-plan';
import { carryOut } from '../writing/carry-out';
import type * as commands from './renew';

export const renew: Handler<typeof commands.renew> = async (session, input) => {
  const today = dayIn(input.timeZone, session.surroundings.now());
  const { cycles = 1, months, byDays, fromToday, in: unit } = input;
  const terms = { today, cycles, months, byDays, fromToday, areNamed: input.agent.length > 0 };
  const given = givenRates(input.rate, unit);
  const selected = await selectToChange(session, input, { withRates: Boolean(unit) });
  const { snapshot, now } = selected.fleet;
  const wanted = await renewalsOf(selected, terms, input.expireFormat);
  const plan = await planForAgents(session, selected.fleet, wanted, input);
  const payment = paymentFor(wanted.renewals);
  const exchange = unit ? exchangeFor(payment.sums, unit, given, ratesIn(snapshot)) : undefined;
  const total = exchange && converted(payment.sums, exchange);
  const notes = [
    ...renewalNotes(wanted, terms),
    ...(exchange?.stored ? [ageInWords(exchange.stored, now)] : []),
  ];
  return carryOut(session, { ...plan, notes: [...plan.notes, ...notes] }, input, {
    rerun: (entry) => (entry ? msg.undoFirst({ entry }) : msg.renewTheRest),
    idle: msg.nothingToRenew,
    footer: [paymentInWords(payment, total)],
    json: {
      to_pay: payment.sums,
      total: total && { ...total, amount: tidy(total.amount) },
      unpriced: payment.unpriced.map(({ uuid }) => uuid),
      paid_once: wanted.paidOnce.map(({ uuid }) => uuid),
      never_expiring: wanted.neverExpiring.map(({ uuid }) => uuid),
    },
  });
};
