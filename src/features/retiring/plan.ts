import { CliError } from '../../core/errors';
import type { Message } from '../../core/language';
import { common, sentences } from '../../core/messages';
import { sameValue } from '../../core/values/json';
import { lowerings } from '../../plan/limits';
import { type Intent, type Plan, risk, type SetIntent } from '../../plan/model';
import { nameFor } from '../../plan/names';
import { planChanges } from '../../plan/plan';
import type { Action } from '../../plan/steps';
import type { Client } from '../../server/client';
import type { TokenInfo } from '../../server/permissions';
import { visibleCrons } from '../../server/server-facts';
import type { Snapshot } from '../../server/snapshot';
import { msg as irreversible } from '../../state/history/irreversible.messages';
import type { Agent } from '../fleet/agent';
import { contentOf } from '../keys/transfer';
import { msg as purging } from '../purge/messages';
import { letsAgentsReport, ownerOf, UNINSTALL, UNINSTALL_FIRST } from '../tokens/agent-tokens';
import { readRegister } from '../tokens/register';
import { deleteToken } from '../tokens/steps';
import { msg } from './messages';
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
  throw new CliError('denied', msg.needsSuperToken, common.nothingChanged);
}

function sharedTokenNotes(kept: TokenInfo[], agents: Agent[]): Message[] {
  const letting = kept.filter((token) => {
    const letsReport = letsAgentsReport(token);
    return agents.some(({ uuid }) => letsReport({ agent_uuid: uuid }));
  });
  if (letting.length === 0) return [];
  return [
    msg.sharedTokens({ names: letting.map(({ username, token_key }) => username ?? token_key) }),
  ];
}

/** The token goes first, because any accepted report undoes the deletion. */
export async function retiringActions(
  client: Client,
  { agents, successor, purge }: Retirement,
): Promise<{ actions: Action[][]; notes: Message[] }> {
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
function notCopiedNotes(snapshot: Snapshot, { agents, successor }: Retirement): Message[] {
  if (!successor) return [];
  const copied = new Set(successor.intents.map(({ key }) => key));
  const left = agents
    .flatMap(({ uuid }) => contentOf(snapshot, uuid))
    .filter(
      ([key, value]) =>
        !copied.has(key) && !sameValue(value, snapshot.exact(successor.agent.uuid, key)),
    );
  return left.length > 0 ? [msg.notCopied({ keys: left.map(([key]) => key) })] : [];
}

export async function planRetirement(snapshot: Snapshot, retirement: Retirement): Promise<Plan> {
  const { agents, successor, purge, validate } = retirement;
  const drops = agents.map(({ uuid }): Intent => ({ op: 'delete-namespace', namespace: uuid }));
  const [plan, { actions, notes }] = await Promise.all([
    planChanges(snapshot, [...(successor?.intents ?? []), ...drops], { create: true, validate }),
    retiringActions(snapshot.client, retirement),
  ]);
  // The history keeps these names, and `nameFor` gives no name that holds a secret.
  const names = agents.map(({ uuid }) => nameFor(snapshot, uuid));
  const undoing = plan.changes.length > 0 ? msg.undoRestoresKeys : msg.noUndo;
  // Dropping a namespace lowers no limit that matters: nothing cleans up after a deleted agent.
  const ofSuccessor = await lowerings(
    plan.changes.filter(({ namespace }) => namespace === successor?.agent.uuid),
    snapshot,
  );
  return {
    ...plan,
    actions,
    inOrder: true,
    irreversible: irreversible.staysRetired({ names }),
    risks: [
      risk('retire', sentences(msg.retires({ count: agents.length }), undoing)),
      ...(purge ? [risk('purge', purging.risk)] : []),
      ...ofSuccessor,
    ],
    notes: [...plan.notes, ...notCopiedNotes(snapshot, retirement), ...notes],
  };
}
