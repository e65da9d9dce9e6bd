import type { Message } from '../../core/language';
import { groupBy, unique } from '../../core/values/collections';
import { deniedRead } from '../../server/read-errors';
import { type Agent, isReportKnown, nameOf } from './agent';
import type { Fleet } from './fleet';
import { msg } from './messages';

export interface HostNames {
  /** By UUID. */
  names: Map<string, string>;
  notes: Message[];
}

/** The host names that these agents can take for names, without two agents sharing one. */
export async function namesFromHosts(fleet: Fleet, agents: Agent[]): Promise<HostNames> {
  if (!agents.every((agent) => isReportKnown(fleet.snapshot, agent, 'system')))
    throw deniedRead(msg.deniedHostNames);
  await fleet.readAll();
  const taken = new Set(fleet.agents.map(nameOf));
  const byHost = groupBy(agents, ({ hostname }) => hostname);
  const names = new Map<string, string>();
  const shared: string[] = [];
  for (const agent of agents) {
    const { uuid, hostname } = agent;
    if (!hostname || nameOf(agent) === hostname) continue;
    if (taken.has(hostname) || byHost.get(hostname)?.length !== 1) shared.push(hostname);
    else names.set(uuid, hostname);
  }
  const hostless = (byHost.get(undefined) ?? []).map(({ uuid }) => uuid);
  const notes = [
    hostless.length > 0 && msg.noHostName({ names: hostless }),
    shared.length > 0 && msg.sharedHostName({ names: unique(shared) }),
  ];
  return { names, notes: notes.filter((note) => note !== false) };
}
