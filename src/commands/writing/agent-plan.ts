import { barePriceNotes } from '../../core/conventions/bare-prices';
import type { Fleet } from '../../features/fleet/fleet';
import type { AgentIntents } from '../../features/fleet/intents';
import type { Plan } from '../../plan/model';
import { manyAgents } from '../../plan/risks';
import type { Session } from '../session';
import { prepare, type WriteOptions } from './prepare';

/**
 * A plan as `agent` and `limits` commands make it: it creates namespaces, and a change to many is a
 * risk.
 */
export async function planForAgents(
  session: Session,
  { snapshot }: Fleet,
  { intents, problems }: AgentIntents,
  options: WriteOptions,
): Promise<Plan> {
  const made = await prepare(session, snapshot, intents, options, {
    create: true,
    problems,
    risks: manyAgents,
  });
  const notes = barePriceNotes(made.changes, (uuid, key) => snapshot.get(uuid, key));
  return { ...made, notes: [...made.notes, ...notes] };
}
