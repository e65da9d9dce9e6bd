import { CliError } from '../../core/errors';
import { sameValue } from '../../core/values/json';
import { noteNaming, plural, someOf } from '../../core/values/text';
import { lowerings } from '../../plan/limits';
import type { Intent, Plan, SetIntent } from '../../plan/model';
import { nameFor } from '../../plan/names';
import { planChanges } from '../../plan/plan';
import type { Action } from '../../plan/steps';
import type { Client } from '../../server/client';
import type { TokenInfo } from '../../server/permissions';
import { visibleCrons } from '../../server/server-facts';
import type { Snapshot } from '../../server/snapshot';
import type { Agent } from '../fleet/agent';
import { contentOf } from '../keys/transfer';
import { letsAgentsReport, ownerOf, UNINSTALL, UNINSTALL_FIRST } from '../tokens/agent-tokens';
import { readRegister } from '../tokens/register';
import { deleteToken } from '../tokens/steps';
import { deleteRows, editCron, markDeleted } from './steps';

export interface Retirement {
  agents: Agent[];
  /** Takes the place of the one agent in crons, after these intents have given it what that had. */
  successor?: { agent: Agent; intents: SetIntent[] };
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
  const [{ tokens, superKey }, crons = []] = await Promise.all([
    readRegister(client),
    visibleCrons(client),
  ]);
  const leaving = new Set<string | undefined>(agents.map(({ uuid }) => uuid));
  const isOwn = (token: TokenInfo): boolean => leaving.has(ownerOf(token, superKey));
  const own = tokens.filter(isOwn);
  const kept = tokens.filter((token) => !isOwn(token));
  const active = agents.filter(({ state }) => state === 'active');
  return {
    actions: [
      own.map(deleteToken),
      crons.flatMap((cron) => editCron(cron, agents, successor?.agent)),
      active.map(markDeleted),
      purge ? agents.flatMap(deleteRows) : [],
    ],
    notes: [
      ...sharedTokenNotes(kept, agents),
      ...(own.length > 0 ? [UNINSTALL_FIRST] : active.length > 0 ? [UNINSTALL] : []),
    ],
  };
}

/** Names the values that go with the old namespace, which must have been read whole. */
function notCopiedNotes(snapshot: Snapshot, { agents, successor }: Retirement): string[] {
  if (!successor) return [];
  const copied = new Set(successor.intents.map(({ key }) => key));
  const left = agents
    .flatMap(({ uuid }) => contentOf(snapshot, uuid))
    .filter(
      ([key, value]) =>
        !copied.has(key) && !sameValue(value, snapshot.exact(successor.agent.uuid, key)),
    );
  const lead = 'These keys of the old agent are not copied, and are deleted with its namespace';
  return noteNaming(
    lead,
    left.map(([key]) => key),
    Infinity,
  );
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
    irreversible: `${someOf(names, 3)}: undo leaves the agent deleted, with no token and in no cron. To bring one back, give it a token and start it; its first report revives it.`,
    risks: [`retires ${plural(agents.length, 'agent')}; ${undoing}`, ...ofSuccessor],
    notes: [...plan.notes, ...notCopiedNotes(snapshot, retirement), ...notes],
  };
}
