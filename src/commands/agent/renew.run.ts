import { dayIn } from '../../core/conventions/typed-dates';
import { STDERR, STDOUT } from '../../core/surroundings';
import type { View } from '../../core/view';
import { converted, exchangeFor } from '../../features/bills/exchange';
import { msg } from '../../features/bills/messages';
import {
  chargeLines,
  chargesAsJson,
  paymentFor,
  paymentInWords,
} from '../../features/bills/payment';
import { givenRates } from '../../features/bills/rate-option';
import { renewalNotes, renewalsOf } from '../../features/bills/renewals';
import { tidy } from '../../features/fleet/costs';
import { rateNotes, ratesIn } from '../../features/fleet/rates';
import type { Handler } from '../define';
import { selectToChange } from '../selecting';
import type { Session } from '../session';
import { planForAgents } from '../writing/agent-plan';
import { carryOut } from '../writing/carry-out';
import type * as commands from './renew';

type Input = Parameters<Handler<typeof commands.renew>>[1];

/** Agents that were not named one by one count as a selection, which passes over `--no-renew`. */
export const renew = async (
  session: Session,
  input: Input,
  areNamed = input.agent.length > 0,
): Promise<View> => {
  const today = dayIn(input.timeZone, session.surroundings.now());
  const { cycles = 1, months, byDays, fromToday, in: unit } = input;
  const terms = { today, cycles, months, byDays, fromToday, areNamed };
  const given = givenRates(input.rate, unit);
  const selected = await selectToChange(session, input, {
    withRates: Boolean(unit),
    reports: ['seen'],
  });
  const { snapshot, now } = selected.fleet;
  const wanted = await renewalsOf(selected, terms, input.expireFormat);
  const plan = await planForAgents(session, selected.fleet, wanted, input);
  const payment = paymentFor(wanted.renewals);
  const exchange = unit ? exchangeFor(payment.sums, unit, given, ratesIn(snapshot)) : undefined;
  const total = exchange && converted(payment.sums, exchange);
  const notes = [...renewalNotes(wanted, terms), ...rateNotes(exchange?.sources ?? [], now)];
  const { secrets, surroundings } = session;
  // The plan of a dry run goes to stdout, and any other to stderr.
  const byProvider = surroundings.kindOf(input.dryRun ? STDOUT : STDERR) === 'terminal';
  const charges = chargeLines(wanted.renewals, { now, secrets, byProvider });
  return carryOut(session, { ...plan, notes: [...plan.notes, ...notes] }, input, {
    rerun: (entry) => (entry ? msg.undoFirst({ entry }) : msg.renewTheRest),
    idle: msg.nothingToRenew,
    footer: [...charges, paymentInWords(payment, total)],
    json: {
      to_pay: payment.sums,
      charges: chargesAsJson(wanted.renewals),
      silent: wanted.silent.map(({ uuid }) => uuid),
      total: total && { ...total, amount: tidy(total.amount) },
      unpriced: payment.unpriced.map(({ uuid }) => uuid),
      no_renew: wanted.letGo.map(({ uuid }) => uuid),
      paid_once: wanted.paidOnce.map(({ uuid }) => uuid),
      never_expiring: wanted.neverExpiring.map(({ uuid }) => uuid),
    },
  });
};
