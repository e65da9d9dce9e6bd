import { usageError } from '../../core/errors';
import { toJson } from '../../core/values/json';
import { Fleet } from '../../features/fleet/fleet';
import { moveIntents } from '../../features/fleet/move';
import type { Snapshot } from '../../server/snapshot';
import type { Handler } from '../define';
import { loadFleet } from '../selecting';
import { planForAgents } from '../writing/agent-plan';
import { carryOut } from '../writing/carry-out';
import { changedMeanwhile } from '../writing/commit';
import { msg } from './fields.messages';
import type * as commands from './move';

export const move: Handler<typeof commands.move> = async (session, input) => {
  const { before, after, first, last } = input;
  const place = { before, after, first, last };
  if (Object.values(place).filter(Boolean).length !== 1) throw usageError(msg.giveOnePlace);
  const fleet = await loadFleet(session, {});
  const intents = moveIntents(fleet, input.agent, place);

  // The place depends on agents that the plan does not change.
  async function recheck(fresh: Snapshot): Promise<void> {
    const now = moveIntents(await Fleet.load(fresh, {}), input.agent, place);
    if (toJson(now) !== toJson(intents)) throw changedMeanwhile(msg.orderChanged);
  }
  const plan = await planForAgents(session, fleet, { intents }, input);
  return carryOut(session, plan, input, { idle: msg.alreadyThere, recheck });
};
