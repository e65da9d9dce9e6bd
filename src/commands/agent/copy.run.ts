import { FIELD } from '../../core/conventions/catalogue';
import { CliError } from '../../core/errors';
import { withNotes } from '../../core/view';
import { copyIntents } from '../../features/fleet/copy';
import type { Handler } from '../define';
import { loadFleet } from '../selecting';
import { planForAgents } from '../writing/agent-plan';
import { carryOut } from '../writing/carry-out';
import type * as commands from './copy';
import { msg } from './fields.messages';

export const copy: Handler<typeof commands.copy> = async (session, input) => {
  const fleet = await loadFleet(session, input, { only: [input.from, input.to], withLimits: true });
  const [from, to] = [fleet.find(input.from), fleet.find(input.to)];
  const intents = await copyIntents(fleet, from, to);
  if (intents.length === 0) throw new CliError('not-found', msg.nothingToCopy({ uuid: from.uuid }));
  const plan = await planForAgents(session, fleet, { intents }, input);
  const makesTwins =
    from.state === 'active' && plan.changes.some(({ key }) => key === FIELD.name.key);
  const notes = makesTwins ? [msg.sameName({ uuid: from.uuid })] : [];
  return withNotes(await carryOut(session, plan, input), notes);
};
