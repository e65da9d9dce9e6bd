import { CliError } from '../../core/errors';
import { type Plan, planActions } from '../../plan/model';
import { LOCATION_CRON } from '../../plan/notes';
import { action } from '../../plan/steps';
import type { Client } from '../../server/client';
import { visibleCrons } from '../../server/server-facts';
import type { Snapshot } from '../../server/snapshot';
import { msg } from './messages';

export type Switch = 'on' | 'off';
export type CronState = Switch | 'absent';

export const NO_CRON = msg.noCron({ cron: LOCATION_CRON });

/** It is a server cron, so permissions in an agent's scope do not reach it. */
async function may(client: Client, permission: 'read' | 'write'): Promise<boolean> {
  return (await client.identity()).grants?.allows('crontab', permission) ?? true;
}

export function cronDenied(permission: 'read' | 'write'): CliError {
  return new CliError(
    'denied',
    msg.cronDenied({ cron: LOCATION_CRON, permission }),
    msg.cronPermission({ permission }),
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
    throw new CliError('not-found', NO_CRON, msg.runBootstrap);
  if (state === wanted || state === 'absent') return planActions(snapshot, []);
  if (!(await may(client, 'write'))) throw cronDenied('write');
  const enable = wanted === 'on';
  const step = action({
    op: enable ? 'enable-cron' : 'disable-cron',
    target: LOCATION_CRON,
    description: msg.switchCron({ cron: LOCATION_CRON, enable }),
    request: { method: 'crontab_set_enable', params: { name: LOCATION_CRON, enable } },
  });
  return { ...planActions(snapshot, [[step]]), notes: [enable ? msg.locationOn : msg.locationOff] };
}
