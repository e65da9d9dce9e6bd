import { CliError, usageError } from '../../core/errors';
import { toJson } from '../../core/values/json';
import { shellCommand } from '../../core/values/text';
import type { View } from '../../core/view';
import { type Agent, KnownAgent } from '../../features/fleet/agent';
import { copyIntents } from '../../features/fleet/copy';
import type { Fleet } from '../../features/fleet/fleet';
import { loadReports } from '../../features/fleet/roster';
import {
  assertLastSeenKnown,
  assertMayRetire,
  assertOffline,
  planRetirement,
  type Retirement,
  retiringActions,
} from '../../features/retiring/plan';
import type { Snapshot } from '../../server/snapshot';
import type { Handler } from '../define';
import { loadFleet, selectToChange } from '../selecting';
import type { Session } from '../session';
import { carryOut, type WriteOptions } from '../writing/carry-out';
import { changedMeanwhile } from '../writing/confirm';
import type * as commands from './retire';

/**
 * Loads the fleet beside the check for the super token, whose refusal says more than a denied read.
 */
async function asSuperToken<T>(session: Session, loading: Promise<T>): Promise<T> {
  const outcome = await Promise.allSettled([loading]);
  if (session.isConnected) await assertMayRetire(await session.client());
  if (outcome[0].status === 'rejected') throw outcome[0].reason;
  return outcome[0].value;
}

async function carryOutRetirement(
  session: Session,
  { snapshot, now }: Fleet,
  retirement: Retirement,
  input: WriteOptions & { force?: boolean },
): Promise<View> {
  const { agents, successor, purge } = retirement;
  if (!input.force) assertOffline(agents, now);
  const plan = await session.progress('Reading', () => planRetirement(snapshot, retirement));

  // A cron is replaced whole, and an agent may have come back while the question stood.
  async function recheck(fresh: Snapshot): Promise<void> {
    const [{ actions }] = await Promise.all([
      retiringActions(fresh.client, retirement),
      loadReports(fresh, ['seen'], agents),
    ]);
    const requests = (stages: typeof actions): string =>
      toJson(stages.flat().map(({ request }) => request));
    if (requests(actions) !== requests(plan.actions)) throw changedMeanwhile('a cron or a token');
    const again = agents.map(({ uuid, state }) => new KnownAgent(fresh, uuid, state));
    if (!input.force) assertOffline(again, fresh.client.now());
  }

  const uuids = [...agents, ...(successor ? [successor.agent] : [])].map(({ uuid }) => uuid);
  const flags = [...(purge ? ['--purge'] : []), ...(input.force ? ['--force'] : [])];
  const exact = shellCommand('ngkv', 'agent', successor ? 'replace' : 'retire', ...uuids, ...flags);
  return carryOut(session, plan, input, {
    recheck,
    idle: `Nothing is left to retire on ${snapshot.client.name}.`,
    rerun: () =>
      uuids.length > 3
        ? 'Run the command again to finish it.'
        : `To finish it, run it again: ${exact}`,
  });
}

export const retire: Handler<typeof commands.retire> = async (session, input) => {
  const select = (deleted?: boolean) =>
    selectToChange(session, { ...input, halfRetired: true, deleted }, { reports: ['seen'] });
  // An agent with no namespace is known only by its host name once it is marked deleted.
  const selecting = select(input.deleted).catch((error) => {
    const mayBeDeleted =
      error instanceof CliError && error.code === 'not-found' && input.agent.length > 0;
    if (!mayBeDeleted) throw error;
    return select(true).catch(() => Promise.reject(error));
  });
  const { fleet, agents } = await asSuperToken(session, selecting);
  if (input.agent.length === 0) assertLastSeenKnown(agents);
  const { purge, validate } = input;
  return carryOutRetirement(session, fleet, { agents, purge, validate }, input);
};

/**
 * After a run that was cut short both agents have the old one's name, and the new one no longer
 * goes by its host.
 */
function findBoth(fleet: Fleet, oldText: string, newText: string): [Agent, Agent] {
  const sameHost = fleet.agents.filter(({ hostname }) => hostname === newText);
  const twins = fleet.called(oldText);
  const copiedTo =
    twins.length === 2 && fleet.called(newText).length === 0
      ? sameHost.find((each) => twins.includes(each))
      : undefined;
  const successor = copiedTo ?? fleet.find(newText);
  const [other, ...more] = twins.filter(({ uuid }) => uuid !== successor.uuid);
  return [other && more.length === 0 ? other : fleet.find(oldText), successor];
}

export const replace: Handler<typeof commands.replace> = async (session, input) => {
  const extent = { only: [input.old, input.new], withLimits: true, reports: ['seen' as const] };
  const fleet = await asSuperToken(
    session,
    loadFleet(session, { ...input, halfRetired: true }, extent),
  );
  const [old, agent] = findBoth(fleet, input.old, input.new);
  if (agent.state === 'deleted')
    throw usageError(
      `${agent.uuid} is deleted, so it can take no one's place.`,
      'Is the order OLD NEW?',
    );
  const successor = { agent, intents: await copyIntents(fleet, old, agent) };
  const { purge, validate } = input;
  return carryOutRetirement(session, fleet, { agents: [old], successor, purge, validate }, input);
};
