import { CliError } from '../../core/errors';
import { type Plan, planActions } from '../../plan/model';
import { LOCATION_CRON } from '../../plan/notes';
import { action } from '../../plan/steps';
import type { Client } from '../../server/client';
import { visibleCrons } from '../../server/server-facts';
import type { Snapshot } from '../../server/snapshot';

export type Switch = 'on' | 'off';
export type CronState = Switch | 'absent';

export const NO_CRON = `This server has no ${LOCATION_CRON} cron.`;
const EFFECTS = {
  on: 'Within the hour it overwrites the region and coordinates of every online agent.',
  off: 'The dashboard still looks up the location once for each agent that it adds.',
};

/** It is a server cron, so rights in an agent's scope do not reach it. */
async function may(client: Client, right: 'read' | 'write'): Promise<boolean> {
  return (await client.identity()).grants?.allows('crontab', right) ?? true;
}

export function lacksCronRight(right: 'read' | 'write'): CliError {
  return new CliError(
    'denied',
    `This token may not ${right === 'read' ? 'see' : 'switch'} the ${LOCATION_CRON} cron.`,
    `It needs {"crontab": "${right}"} in the scope "global".`,
  );
}

/** `undefined` when the token cannot tell: the server leaves out what it may not see, silently. */
export async function locationState(client: Client): Promise<CronState | undefined> {
  const [crons, seesAll] = await Promise.all([visibleCrons(client), may(client, 'read')]);
  const cron = crons?.find(({ name }) => name === LOCATION_CRON);
  if (cron) return cron.enable ? 'on' : 'off';
  return crons && seesAll ? 'absent' : undefined;
}

/** The cron is switched and never deleted, since a worker's update would create it again, on. */
export async function planSwitch(snapshot: Snapshot, wanted: Switch): Promise<Plan> {
  const { client } = snapshot;
  const state = await locationState(client);
  if (state === 'absent' && wanted === 'on')
    throw new CliError('not-found', NO_CRON, "Bootstrap, NodeGet's set-up script, creates it.");
  if (state === wanted || state === 'absent') return planActions(snapshot, []);
  if (!(await may(client, 'write'))) throw lacksCronRight('write');
  const enable = wanted === 'on';
  const step = action({
    op: enable ? 'enable-cron' : 'disable-cron',
    target: LOCATION_CRON,
    description: `turn the ${LOCATION_CRON} cron ${wanted}`,
    request: { method: 'crontab_set_enable', params: { name: LOCATION_CRON, enable } },
  });
  return { ...planActions(snapshot, [[step]]), notes: [EFFECTS[wanted]] };
}
