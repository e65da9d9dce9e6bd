import { BILLING_DAY, FIELD } from '../../core/conventions/catalogue';
import { ONCE } from '../../core/conventions/cycles';
import { formatDay } from '../../core/conventions/dates';
import type { Message } from '../../core/language';
import { showName } from '../../core/values/text';
import { type Intent, remove, set } from '../../plan/model';
import { HIDDEN } from '../../server/snapshot';
import { type Agent, expiryOf, isLetGo, labelOf } from '../fleet/agent';
import { cycleOf } from '../fleet/costs';
import { type ExpiryForm, expiryWriter } from '../fleet/expiry';
import { offlineFilter } from '../fleet/filters';
import { type AgentIntents, perAgent } from '../fleet/intents';
import type { Selected } from '../fleet/select';
import { msg } from './messages';
import { type Renewal, renewalOf, type Terms } from './renewal';

export interface Renewals extends AgentIntents {
  renewals: Renewal[];
  /** Those that are passed over, because they are paid for once. */
  paidOnce: Agent[];
  /** Those that are passed over, because their expiry is `""`, which is how "never" is stored. */
  neverExpiring: Agent[];
  /** Those that are passed over, because they are marked with `--no-renew` and were not named. */
  letGo: Agent[];
  /** Those that are renewed without being named, although the token may not read their mark. */
  markUnknown: Agent[];
  /** Those whose billing day is cut short for good, because the token may not keep it. */
  losingDay: Agent[];
  /** Those that are renewed, although they have not reported for a week. */
  silent: Agent[];
}

/** Whether the token has a permission for an agent's billing day. */
type May = (action: string, agent: Agent) => boolean;

const mayKeepDay = (may: May, agent: Agent): boolean => may('read', agent) && may('write', agent);

/** Remembers a billing day that was missed, and forgets an old one, as far as the token may. */
function billingDayIntents({ agent, end, missedDay }: Renewal, may: May): Intent[] {
  const { key } = BILLING_DAY;
  if (!missedDay)
    return agent.values.has(key) && may('delete', agent) ? [remove(agent.uuid, key)] : [];
  const value = { day: missedDay, date: formatDay(end) };
  return mayKeepDay(may, agent) ? [set(agent.uuid, key, { value })] : [];
}

export async function renewalsOf(
  { fleet, agents: selected }: Selected,
  terms: Terms,
  form?: ExpiryForm,
): Promise<Renewals> {
  const { snapshot } = fleet;
  const { key } = FIELD.expiry;
  const isPassedOver = (agent: Agent): boolean => isLetGo(agent) && !terms.areNamed;
  const agents = selected.filter((agent) => !isPassedOver(agent));
  const isPaidOnce = (agent: Agent): boolean => cycleOf(agent) === ONCE;
  const startsDates = terms.fromToday && terms.areNamed;
  const neverExpires = (agent: Agent): boolean =>
    agent.values.get(key) === '' && !startsDates && !isPaidOnce(agent);
  const recurring = agents.filter((agent) => !isPaidOnce(agent) && !neverExpires(agent));
  const inStoredFormat = await expiryWriter(fleet, recurring, form);
  const { grants } = await snapshot.client.identity();
  const may: May = (action, { uuid }) =>
    grants?.allows('kv', action, { kv_namespace: uuid }, BILLING_DAY.key) ?? true;
  const renewals: Renewal[] = [];
  const wanted = perAgent(recurring, (agent) => {
    const renewal = renewalOf(snapshot, agent, terms);
    renewals.push(renewal);
    const value = inStoredFormat(agent, key, renewal.end);
    return [set(agent.uuid, key, { value }), ...billingDayIntents(renewal, may)];
  });
  return {
    ...wanted,
    renewals,
    letGo: selected.filter(isPassedOver),
    markUnknown: recurring.filter(
      ({ uuid }) => !terms.areNamed && snapshot.get(uuid, FIELD.noRenew.key) === HIDDEN,
    ),
    silent: recurring.filter(offlineFilter('7d', fleet.now).matches),
    paidOnce: agents.filter(isPaidOnce),
    neverExpiring: agents.filter(neverExpires),
    losingDay: renewals
      .filter(({ agent, missedDay }) => missedDay && !mayKeepDay(may, agent))
      .map(({ agent }) => agent),
  };
}

/** Where a renewal does not do what one might expect of it. */
export function renewalNotes(
  { renewals, paidOnce, neverExpiring, letGo, markUnknown, losingDay, silent }: Renewals,
  terms: Terms,
): Message[] {
  const { today, fromToday } = terms;
  const overdue = renewals.filter(({ end }) => end < today);
  const running = renewals.filter(({ agent }) => fromToday && (expiryOf(agent) ?? 0) > today);
  const stillMarked = renewals.map(({ agent }) => agent).filter(isLetGo);
  const notes = [
    letGo.length > 0 && msg.letGo({ names: letGo.map(labelOf) }),
    stillMarked.length > 0 && msg.stillMarked({ names: stillMarked.map(labelOf) }),
    markUnknown.length > 0 &&
      msg.markUnknown({ names: markUnknown.map(labelOf), key: FIELD.noRenew.key }),
    paidOnce.length > 0 && msg.paidOnce({ names: paidOnce.map(labelOf) }),
    neverExpiring.length > 0 && msg.neverExpiring({ names: neverExpiring.map(labelOf) }),
    silent.length > 0 && msg.silent({ names: silent.map(labelOf) }),
    running.length > 0 && msg.notExpired({ names: running.map(({ agent }) => labelOf(agent)) }),
    losingDay.length > 0 && msg.losingDay({ names: losingDay.map(labelOf), key: BILLING_DAY.key }),
    overdue.length > 0 &&
      msg.stillExpired({
        names: overdue.map(({ agent, end }) => `${showName(labelOf(agent))} (${formatDay(end)})`),
      }),
  ];
  return notes.filter((note) => note !== false);
}
