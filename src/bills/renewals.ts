import { type Intent, remove, set } from '../changes/model';
import { BILLING_DAY, FIELD } from '../conventions/catalogue';
import { ONCE } from '../conventions/cycles';
import { formatDay } from '../conventions/dates';
import { type Agent, expiryOf, labelOf } from '../fleet/agent';
import { cycleOf } from '../fleet/costs';
import { type ExpiryForm, expiryWriter } from '../fleet/expiry';
import { perAgent, type Wanted } from '../fleet/intents';
import type { Selected } from '../fleet/select';
import type { Grants } from '../nodeget/permissions';
import { showName, someOf } from '../values/text';
import { type Renewal, renewalOf, type Terms } from './renewal';

export interface Renewals extends Wanted {
  renewals: Renewal[];
  /** Those that are passed over, because they are paid for once. */
  paidOnce: Agent[];
  /** Those that are passed over, because their expiry is `""`, which is how "never" is stored. */
  neverExpiring: Agent[];
}

/** Remembers a billing day that was missed, and forgets an old one, as far as the token may. */
function billingDayIntents({ agent, end, missedDay }: Renewal, grants?: Grants): Intent[] {
  const { key } = BILLING_DAY;
  const may = (action: string): boolean =>
    grants?.allows('kv', action, { kv_namespace: agent.uuid }, key) ?? true;
  if (!missedDay) return agent.values.has(key) && may('delete') ? [remove(agent.uuid, key)] : [];
  const value = { day: missedDay, date: formatDay(end) };
  return may('read') && may('write') ? [set(agent.uuid, key, { value })] : [];
}

export async function renewalsOf(
  { fleet, agents }: Selected,
  terms: Terms,
  form?: ExpiryForm,
): Promise<Renewals> {
  const { snapshot } = fleet;
  const { key } = FIELD.expiry;
  const isPaidOnce = (agent: Agent): boolean => cycleOf(agent) === ONCE;
  const startsDates = terms.fromToday && terms.areNamed;
  const neverExpires = (agent: Agent): boolean =>
    agent.values.get(key) === '' && !startsDates && !isPaidOnce(agent);
  const recurring = agents.filter((agent) => !isPaidOnce(agent) && !neverExpires(agent));
  const inForm = await expiryWriter(fleet, recurring, form);
  const { grants } = await snapshot.client.identity();
  const renewals: Renewal[] = [];
  const wanted = perAgent(recurring, (agent) => {
    const renewal = renewalOf(snapshot, agent, terms);
    renewals.push(renewal);
    const value = inForm(agent, key, renewal.end);
    return [set(agent.uuid, key, { value }), ...billingDayIntents(renewal, grants)];
  });
  return {
    ...wanted,
    renewals,
    paidOnce: agents.filter(isPaidOnce),
    neverExpiring: agents.filter(neverExpires),
  };
}

/** Where a renewal does not do what one might expect of it. */
export function renewalNotes(
  { renewals, paidOnce, neverExpiring }: Renewals,
  terms: Terms,
): string[] {
  const { today, fromToday } = terms;
  const about = (what: string, names: string[]): string[] =>
    names.length > 0 ? [`${what}: ${someOf(names)}`] : [];
  const overdue = renewals.filter(({ end }) => end < today);
  const running = renewals.filter(({ agent }) => fromToday && (expiryOf(agent) ?? 0) > today);
  return [
    ...about('Paid for once, so never renewed', paidOnce.map(labelOf)),
    ...about(
      'Never expiring, so not renewed (to start its dates, name it with --from-today)',
      neverExpiring.map(labelOf),
    ),
    ...about(
      'Not lapsed, so renewed from the stored date',
      running.map(({ agent }) => labelOf(agent)),
    ),
    ...about(
      'Still in the past after this renewal (--from-today restarts a lapsed machine)',
      overdue.map(({ agent, end }) => `${showName(labelOf(agent))} (${formatDay(end)})`),
    ),
  ];
}
