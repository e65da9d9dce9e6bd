import { FIELD } from '../../core/conventions/catalogue';
import { isUuid } from '../../core/conventions/namespaces';
import { CliError, usageError } from '../../core/errors';
import { ngkvCommand } from '../../core/values/shell';
import { agentLimit } from '../../plan/limits';
import { type Intent, set } from '../../plan/model';
import { type Action, action } from '../../plan/steps';
import { agentsOfCron, withAgents } from '../../server/crons';
import type { Cron } from '../../server/server-facts';
import type { Agent } from '../fleet/agent';
import { copyIntents } from '../fleet/copy';
import type { Fleet } from '../fleet/fleet';
import { msg } from './messages';

export function assertIsName(name: string): void {
  if (name.trim() === '') throw usageError(msg.emptyName);
  if (!isUuid(name.toLowerCase())) return;
  const command = ngkvCommand('agent reissue', [name], ['--create-ns']);
  throw usageError(msg.nameIsUuid, msg.reissueByUuid({ command }));
}

export function assertNameIsFree(fleet: Fleet, name: string): void {
  const [holder] = fleet.called(name);
  if (!holder) return;
  const command = ngkvCommand('agent reissue', [holder.uuid]);
  throw new CliError('refused', msg.nameTaken({ name }), msg.renameOrReissue({ command }));
}

/** The order that puts an agent after all the others. */
export function lastPlace({ agents }: Fleet, { uuid }: Agent): Intent {
  const orders = agents.map(({ values }) => Number(values.get(FIELD.order.key)));
  const highest = orders.filter(Number.isFinite).reduce((a, b) => Math.max(a, b), 0);
  return set(uuid, FIELD.order.key, { value: Math.floor(highest) + 1 });
}

export async function limitsLike(fleet: Fleet, model: Agent, agent: Agent): Promise<Intent[]> {
  return (await copyIntents(fleet, model, agent)).filter(({ key }) => agentLimit(key));
}

/** Adds an agent to every cron that runs on the model. */
export function joinCrons(crons: Cron[], model: Agent, { uuid }: Agent, name: string): Action[] {
  return crons
    .filter((cron) => agentsOfCron(cron).includes(model.uuid))
    .map((cron) =>
      action({
        op: 'edit-cron',
        target: cron.name,
        description: msg.addToCron({ name, cron: cron.name }),
        request: withAgents(cron, [...agentsOfCron(cron), uuid]),
      }),
    );
}
