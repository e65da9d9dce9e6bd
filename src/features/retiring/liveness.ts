import { setTimeout as sleep } from 'node:timers/promises';
import { MINUTE } from '../../core/conventions/durations';
import { CliError } from '../../core/errors';
import type { Message } from '../../core/language';
import { sentences } from '../../core/messages';
import { showName } from '../../core/values/text';
import type { Client } from '../../server/client';
import { means } from '../../server/methods';
import { rowStoredSince, TABLES } from '../../server/tables';
import { type Agent, labelOf } from '../fleet/agent';
import { UNINSTALL } from '../tokens/agent-tokens';
import { msg } from './messages';

// Whether agents still report. A row's time is the agent's own and may be months off, so the
// server is asked what it has stored by its clock.

const REPORT_TABLES = TABLES.filter(({ query }) => query.fields);
/** An agent reports every second, so one that still can has done so by then. */
const TIME_TO_COME_BACK = 2000;

/** Those of which the server has stored a report within this period, in one round trip. */
export async function heardWithin(
  client: Client,
  agents: Agent[],
  period: number,
): Promise<Agent[]> {
  const since = client.serverNow() - period;
  async function hasReported({ uuid }: Agent): Promise<boolean> {
    const found = REPORT_TABLES.map(async (table) => {
      const { method, params } = rowStoredSince({ table, uuid }, since);
      const { result = [], error } = await client.ask(method, params);
      if (error && !means(method, error, 'absent')) throw client.refusal(error);
      return result.length > 0;
    });
    return (await Promise.all(found)).includes(true);
  }
  const answers = await Promise.all(agents.map(hasReported));
  return agents.filter((_, index) => answers[index]);
}

/** Those that have reported within the last minute, and have not been deleted since. */
export async function onlineAmong(client: Client, agents: Agent[]): Promise<Agent[]> {
  const now = client.now();
  const active = agents.filter(({ state }) => state === 'active');
  const heard = await heardWithin(client, active, MINUTE);
  // The server holds a report in memory for a moment before it stores it.
  const isJustSeen = ({ lastSeen = -Infinity }: Agent): boolean =>
    Math.abs(now - lastSeen) <= MINUTE;
  return active.filter((agent) => heard.includes(agent) || isJustSeen(agent));
}

const inLines = (agents: Agent[]): string[] =>
  agents.map((agent) => `${agent.uuid}  ${showName(labelOf(agent))}`);

function refuse(agents: Agent[], why: (names: string[]) => Message, hint: Message): void {
  if (agents.length > 0)
    throw new CliError('refused', why(agents.map(labelOf)), hint, inLines(agents));
}

export function assertOffline(online: Agent[]): void {
  refuse(online, (names) => msg.stillOnline({ names }), sentences(msg.howToForce, UNINSTALL));
}

export function assertNoneHeard(heard: Agent[], within: number): void {
  refuse(heard, (names) => msg.heardFrom({ names, within }), msg.checkClock);
}

/** With no summary left, an agent may be long dead, or new, or only short of retention. */
export function assertLastSeenKnown(agents: Agent[]): void {
  const unknown = agents.filter(
    ({ state, lastSeen }) => state !== 'deleted' && lastSeen === undefined,
  );
  refuse(unknown, (names) => msg.lastSeenUnknown({ names }), msg.mayBeNew);
}

/**
 * Waits for the next report of agents that were retired while online. One that holds a shared token
 * or the super token is accepted, and that undoes the deletion.
 */
export async function whyNotGone(client: Client, agents: Agent[]): Promise<CliError | undefined> {
  if (agents.length === 0) return undefined;
  await sleep(TIME_TO_COME_BACK);
  let active: string[];
  try {
    active = (await client.need('nodeget-server_list_all_agent_uuid')).uuids;
  } catch (error) {
    if (!(error instanceof CliError)) throw error;
    const text = sentences(error.text, msg.mayBeBack({ names: agents.map(labelOf) }));
    return new CliError('partial', text, msg.listAgents);
  }
  const back = agents.filter(({ uuid }) => active.includes(uuid));
  if (back.length === 0) return undefined;
  return new CliError(
    'partial',
    msg.cameBack({ names: back.map(labelOf) }),
    sentences(msg.uninstallAndRetry, UNINSTALL),
    inLines(back),
  );
}
