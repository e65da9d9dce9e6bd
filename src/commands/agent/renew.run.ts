import { paymentFor, paymentInWords } from '../../bills/payment';
import { renewalNotes, renewalsOf } from '../../bills/renewals';
import { isEmpty } from '../../changes/model';
import { dayIn } from '../../conventions/typed-dates';
import type { Handler } from '../define';
import { planForAgents, selectToChange } from '../selecting';
import { carryOut } from '../writing/carry-out';
import type * as commands from './renew';

function rerun(entry: string | undefined): string {
  const instead = entry
    ? `run \`ngkv undo ${entry}\` first.`
    : 'this run is not in the history, so check their dates and renew only the others, by name.';
  return `Running it again would renew some agents twice: ${instead}`;
}

export const renew: Handler<typeof commands.renew> = async (session, input) => {
  const today = dayIn(input.timeZone, session.surroundings.now());
  const terms = { ...input, today, cycles: input.cycles ?? 1 };
  const selected = await selectToChange(session, input);
  const wanted = await renewalsOf(selected, terms, input.expireFormat);
  const plan = await planForAgents(session, selected.fleet, wanted, input);
  const payment = paymentFor(wanted.renewals);
  const notes = renewalNotes(wanted, terms);
  // An empty plan's notes are not said.
  if (isEmpty(plan)) notes.forEach(session.note);
  else plan.notes.push(...notes);
  return carryOut(session, plan, input, {
    rerun,
    idle: 'There is nothing to renew.',
    footer: [paymentInWords(payment)],
    json: {
      to_pay: payment.sums,
      unpriced: payment.unpriced.map(({ uuid }) => uuid),
      paid_once: wanted.paidOnce.map(({ uuid }) => uuid),
    },
  });
};
