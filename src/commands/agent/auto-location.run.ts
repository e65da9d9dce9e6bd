import type { View } from '../../core/view';
import { cronDenied, locationState, NO_CRON, planSwitch } from '../../features/fleet/auto-location';
import { LOCATION_CRON } from '../../plan/notes';
import type { Handler } from '../define';
import type { Session } from '../session';
import { carryOut } from '../writing/carry-out';
import type * as commands from './auto-location';
import { msg } from './fields.messages';

async function show(session: Session): Promise<View> {
  const state = await locationState(await session.client());
  if (!state) throw cronDenied('read');
  return {
    json: () => ({ cron: LOCATION_CRON, exists: state !== 'absent', enabled: state === 'on' }),
    parts: () => [{ lines: [state === 'on' ? 'on' : 'off'] }],
    notes: state === 'absent' ? [NO_CRON] : [],
  };
}

export const autoLocation: Handler<typeof commands.autoLocation> = async (session, input) => {
  if (!input.state) return show(session);
  const plan = await planSwitch(await session.snapshot(), input.state);
  return carryOut(session, plan, input, { idle: msg.locationAlready({ state: input.state }) });
};
