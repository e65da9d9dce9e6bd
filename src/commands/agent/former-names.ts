import { type Agent, labelOf, nameOf } from '../../features/fleet/agent';
import { Fleet } from '../../features/fleet/fleet';
import { NoSuchAgent } from '../../features/fleet/no-such-agent';
import { isGone } from '../../features/fleet/roster';
import { skimEntries } from '../../state/history/entries';
import type { Session } from '../session';
import { msg } from './fields.messages';

/** The UUIDs that the history knows by this name. Retiring leaves no name on the server. */
function onceNamed(session: Session, name: string): Set<string> {
  const uuids = new Set<string>();
  for (const { names = {} } of skimEntries(session))
    for (const [uuid, each] of Object.entries(names)) if (each === name) uuids.add(uuid);
  return uuids;
}

/**
 * The error with a better hint, if the name is that of a deleted agent, or of one since renamed.
 */
export async function withFormerNameHint(
  session: Session,
  error: NoSuchAgent,
): Promise<NoSuchAgent> {
  const { typed } = error;
  const { agents } = await Fleet.load(await session.unlockedSnapshot(), { deleted: true });
  if (agents.some(({ hostname, state }) => hostname === typed && !isGone(state))) return error;
  const former = onceNamed(session, typed);
  const wasIt = (agent: Agent): boolean =>
    former.has(agent.uuid) || [nameOf(agent), agent.hostname].includes(typed);
  const matches = agents.filter(wasIt);
  const deleted = matches.filter(({ state }) => isGone(state)).map(({ uuid }) => uuid);
  if (matches.length === 0) return error;
  return new NoSuchAgent(
    typed,
    deleted.length > 0
      ? msg.wasDeleted({ uuids: deleted })
      : msg.formerName({ names: matches.map(labelOf) }),
  );
}
