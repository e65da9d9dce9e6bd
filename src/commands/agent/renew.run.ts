import { set } from '../../changes/model';
import { FIELD } from '../../conventions/catalogue';
import { daysUntil, formatDay } from '../../conventions/dates';
import { labelOf } from '../../fleet/agent';
import { expiryWriter, renewed } from '../../fleet/expiry';
import { perAgent } from '../../fleet/intents';
import { someOf } from '../../values/text';
import type { Handler } from '../define';
import { planForAgents, selectToChange } from '../selecting';
import { carryOut, withNotes } from '../writing/carry-out';
import type * as commands from './renew';

function rerun(entry: string | undefined): string {
  const instead = entry
    ? `run \`ngkv undo ${entry}\` first.`
    : 'this run is not in the history, so check their dates and renew only the others, by name.';
  return `Running it again would renew some agents twice: ${instead}`;
}

export const renew: Handler<typeof commands.renew> = async (session, input) => {
  const by = { cycles: input.cycles ?? 1, months: input.months };
  const { fleet, agents } = await selectToChange(session, input);
  const inForm = await expiryWriter(fleet, agents, input.expireFormat);
  const overdue: string[] = [];
  const wanted = perAgent(agents, (agent) => {
    const time = renewed(fleet.snapshot, agent, by);
    if (daysUntil(time, fleet.now) < 0) overdue.push(`${labelOf(agent)} (${formatDay(time)})`);
    return [set(agent.uuid, FIELD.expiry.key, { value: inForm(agent, FIELD.expiry.key, time) })];
  });
  const view = await carryOut(session, await planForAgents(session, fleet, wanted, input), input, {
    rerun,
  });
  return withNotes(
    view,
    overdue.length > 0 ? [`Still in the past after this renewal: ${someOf(overdue)}`] : [],
  );
};
