import { usageError } from '../../errors';
import { Fleet } from '../../fleet/fleet';
import { moveIntents } from '../../fleet/move';
import type { Snapshot } from '../../nodeget/snapshot';
import { toJson } from '../../values/json';
import type { Handler } from '../define';
import { loadFleet, planForAgents } from '../selecting';
import { carryOut } from '../writing/carry-out';
import { changedMeanwhile } from '../writing/confirm';
import type * as commands from './move';

export const move: Handler<typeof commands.move> = async (session, input) => {
  if ([input.before, input.after, input.first, input.last].filter(Boolean).length !== 1)
    throw usageError('Give one place: --before OTHER, --after OTHER, --first or --last.');
  const fleet = await loadFleet(session, {});
  const intents = moveIntents(fleet, input.agent, input);

  // The place depends on agents that the plan does not change.
  async function recheck(fresh: Snapshot): Promise<void> {
    const now = moveIntents(await Fleet.load(fresh, {}), input.agent, input);
    if (toJson(now) !== toJson(intents)) throw changedMeanwhile('the order of the agents');
  }
  const plan = await planForAgents(session, fleet, { intents }, input);
  return carryOut(session, plan, input, { idle: 'It is there already.', recheck });
};
