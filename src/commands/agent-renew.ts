import { set, type WriteOptions } from '../changes/model';
import type { Context } from '../cli/context';
import { FIELD } from '../conventions/catalogue';
import { daysUntil, formatDay } from '../conventions/dates';
import { parseCount } from '../conventions/decimals';
import { labelOf } from '../fleet/agent';
import { changeAgents, perAgent } from '../fleet/change';
import { type ExpiryForm, expiryWriter, renewed } from '../fleet/expiry';
import { type Selection, selectToChange } from '../fleet/select';
import { shorten } from '../values/text';

interface Input extends Selection, WriteOptions {
  cycles?: string;
  months?: string;
  expireFormat?: ExpiryForm;
}

export async function renew(context: Context, input: Input): Promise<void> {
  const by = {
    cycles: parseCount(input.cycles, '--cycles') ?? 1,
    months: parseCount(input.months, '--months'),
  };
  const { fleet, agents } = await selectToChange(context, input);
  const inForm = await expiryWriter(fleet, agents, input.expireFormat);
  const overdue: string[] = [];
  const request = perAgent(agents, (agent) => {
    const time = renewed(fleet.snapshot, agent, by);
    if (daysUntil(time) < 0) overdue.push(`${labelOf(agent)} (${formatDay(time)})`);
    return [set(agent.uuid, FIELD.expiry.key, { value: inForm(agent, FIELD.expiry.key, time) })];
  });
  const rerun = 'Running it again would renew some agents twice: run `ngkv undo` first.';
  await changeAgents(context, fleet, { ...request, rerun }, input);
  if (overdue.length > 0)
    context.out.warn(`Still in the past after this renewal: ${shorten(overdue.join(', '), 500)}`);
}
