import { CliError } from '../../core/errors';
import { plural, showName, someOf } from '../../core/values/text';
import { lowerings } from '../../plan/limits';
import type { Intent, Plan } from '../../plan/model';
import { nameFor } from '../../plan/names';
import { planChanges } from '../../plan/plan';
import type { Action } from '../../plan/steps';
import type { Client } from '../../server/client';
import type { TokenInfo } from '../../server/permissions';
import { allTokens, visibleCrons } from '../../server/server-facts';
import type { Snapshot } from '../../server/snapshot';
import { type Agent, isOnline, labelOf } from '../fleet/agent';
import { letsAgentsReport } from '../tokens/agent-tokens';
import { deleteToken } from '../tokens/steps';
import { deleteRows, editCron, markDeleted, ownTokens } from './steps';

export interface Retirement {
  agents: Agent[];
  /** Takes the place of the one agent in crons, after these intents have given it what that had. */
  successor?: { agent: Agent; intents: Intent[] };
  purge?: boolean;
  validate?: boolean;
}

/**
 * Only the super token can see an agent's token, and while that lives, one report brings the agent
 * back.
 */
export async function assertMayRetire(client: Client): Promise<void> {
  if (!(await client.identity()).grants) return;
  throw new CliError(
    'denied',
    "Retiring takes the super token: no other may find and delete an agent's token.",
    'Nothing was changed.',
  );
}

function refuse(agents: Agent[], what: string, hint: string): void {
  if (agents.length === 0) return;
  const details = agents.map((agent) => `${agent.uuid}  ${showName(labelOf(agent))}`);
  throw new CliError(
    'refused',
    `${someOf(agents.map(labelOf), 3)}: ${what}; nothing was changed.`,
    hint,
    details,
  );
}

export function assertOffline(agents: Agent[], now: number): void {
  const online = agents.filter((agent) => agent.state !== 'deleted' && isOnline(agent, now));
  refuse(online, 'still online', 'Stop the agent first, or add --force.');
}

/** With no summary left, an agent may be long dead, or new, or only short of retention. */
export function assertLastSeenKnown(agents: Agent[]): void {
  const unknown = agents.filter(
    ({ state, lastSeen }) => state !== 'deleted' && lastSeen === undefined,
  );
  refuse(
    unknown,
    'the time of the last report is not known',
    'Name each such agent outright, or add --has last_seen.',
  );
}

function sharedTokenNotes(kept: TokenInfo[], agents: Agent[]): string[] {
  const letting = kept.filter((token) => {
    const letsReport = letsAgentsReport(token);
    return agents.some(({ uuid }) => letsReport({ agent_uuid: uuid }));
  });
  if (letting.length === 0) return [];
  const names = someOf(letting.map(({ username, token_key }) => username ?? token_key));
  return [
    `A report with one of these shared tokens, which stay, would bring an agent back, so stop it on its machine: ${names}`,
  ];
}

/** The token goes first, because any accepted report undoes the deletion. */
export async function retiringActions(
  client: Client,
  { agents, successor, purge }: Retirement,
): Promise<{ actions: Action[][]; notes: string[] }> {
  const [tokens = [], crons = []] = await Promise.all([allTokens(client), visibleCrons(client)]);
  const own = ownTokens(tokens, agents);
  return {
    actions: [
      own.map(deleteToken),
      crons.flatMap((cron) => editCron(cron, agents, successor?.agent)),
      agents.filter(({ state }) => state === 'active').map(markDeleted),
      purge ? agents.flatMap(deleteRows) : [],
    ],
    notes: sharedTokenNotes(
      tokens.filter((token) => !own.includes(token)),
      agents,
    ),
  };
}

export async function planRetirement(snapshot: Snapshot, retirement: Retirement): Promise<Plan> {
  const { agents, successor, purge, validate } = retirement;
  const drops = agents.map(({ uuid }): Intent => ({ op: 'delete-namespace', namespace: uuid }));
  const [plan, { actions, notes }] = await Promise.all([
    planChanges(snapshot, [...(successor?.intents ?? []), ...drops], { create: true, validate }),
    retiringActions(snapshot.client, retirement),
  ]);
  const lost = purge
    ? 'tokens, crons, the deletion or monitoring rows'
    : 'tokens, crons or the deletion';
  // The history keeps this sentence, and `nameFor` gives no name that holds a secret.
  const names = agents.map(({ uuid }) => nameFor(snapshot, uuid));
  const undoing =
    plan.changes.length > 0
      ? `undo brings back a namespace, but not ${lost}`
      : 'none of that can be undone';
  // Dropping a namespace lowers no limit that matters: nothing cleans up after a deleted agent.
  const ofSuccessor = await lowerings(
    plan.changes.filter(({ namespace }) => namespace === successor?.agent.uuid),
    snapshot,
  );
  return {
    ...plan,
    actions,
    inOrder: true,
    lasting: `${someOf(names, 3)}: undo leaves the agent deleted, with no token and in no cron. To bring one back, give it a token and start it; its first report revives it.`,
    risks: [`retires ${plural(agents.length, 'agent')}; ${undoing}`, ...ofSuccessor],
    notes: [...plan.notes, ...notes],
  };
}
