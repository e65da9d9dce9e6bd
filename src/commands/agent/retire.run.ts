import { MINUTE, parseSpan } from '../../core/conventions/durations';
import { CliError, usageError } from '../../core/errors';
import { toJson } from '../../core/values/json';
import { shellCommand } from '../../core/values/shell';
import type { View } from '../../core/view';
import { type Agent, KnownAgent, labelOf } from '../../features/fleet/agent';
import { handoverIntents } from '../../features/fleet/copy';
import type { Fleet, Inclusion } from '../../features/fleet/fleet';
import { loadReports, loadRoster } from '../../features/fleet/roster';
import {
  assertLastSeenKnown,
  assertNoneHeard,
  assertOffline,
  heardWithin,
  onlineAmong,
  whyNotGone,
} from '../../features/retiring/liveness';
import { msg } from '../../features/retiring/messages';
import {
  assertMayRetire,
  planRetirement,
  type Retirement,
  retiringActions,
} from '../../features/retiring/plan';
import { ownerOf } from '../../features/tokens/agent-tokens';
import { readRegister } from '../../features/tokens/register';
import { msg as planMsg } from '../../plan/messages';
import type { Snapshot } from '../../server/snapshot';
import type { Handler } from '../define';
import { loadFleet, selectToChange } from '../selecting';
import type { Session } from '../session';
import { carryOut } from '../writing/carry-out';
import { changedMeanwhile } from '../writing/commit';
import type { WriteOptions } from '../writing/prepare';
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
  { snapshot }: Fleet,
  retirement: Retirement,
  input: WriteOptions & { force?: boolean },
  silence?: number,
): Promise<View> {
  const { agents, successor, purge } = retirement;
  const { client } = snapshot;
  const [plan, onlineAtFirst] = await session.progress(planMsg.reading, () =>
    Promise.all([planRetirement(snapshot, retirement), onlineAmong(client, agents)]),
  );
  let online = onlineAtFirst;
  if (!input.force) assertOffline(online);

  // A cron is replaced whole, and an agent may have come back while the question stood.
  async function recheck(fresh: Snapshot): Promise<void> {
    const [{ states }] = await Promise.all([
      loadRoster(fresh),
      loadReports(fresh, ['system', 'seen'], agents),
    ]);
    const again = agents.map(
      ({ uuid, state }) => new KnownAgent(fresh, uuid, states.get(uuid) ?? state),
    );
    const [{ actions }, onlineNow, heard] = await Promise.all([
      retiringActions(client, { ...retirement, agents: again }),
      onlineAmong(client, again),
      silence ? heardWithin(client, again, silence) : [],
    ]);
    online = onlineNow;
    if (!input.force) assertOffline(online);
    if (silence) assertNoneHeard(heard, silence);
    const requests = (stages: typeof actions): string =>
      toJson(stages.flat().map(({ request }) => request));
    if (requests(actions) !== requests(plan.actions)) throw changedMeanwhile(msg.changedMeanwhile);
  }

  const uuids = [...agents, ...(successor ? [successor.agent] : [])].map(({ uuid }) => uuid);
  const flags = [...(purge ? ['--purge'] : []), ...(input.force ? ['--force'] : [])];
  const exact = shellCommand('ngkv', 'agent', successor ? 'replace' : 'retire', ...uuids, ...flags);
  const report = await carryOut(session, plan, input, {
    recheck,
    idle: msg.nothingLeft({ server: client.name }),
    rerun: () => (uuids.length > 3 ? planMsg.runAgain : msg.runAgain({ command: exact })),
  });
  const failure = input.dryRun ? undefined : await whyNotGone(client, online);
  if (!failure) return report;
  await session.show(report);
  throw failure;
}

/**
 * `--offline` selects by the agents' own clocks, so those that the server has heard from since are
 * left out. If that leaves nobody, the command is refused as it is for an agent that is online.
 */
async function trulySilent(
  session: Session,
  agents: Agent[],
  silence: number,
  allowEmpty?: boolean,
): Promise<Agent[]> {
  const heard = await heardWithin(await session.client(), agents, silence);
  const silent = agents.filter((agent) => !heard.includes(agent));
  if (silent.length === 0 && !allowEmpty) assertNoneHeard(heard, silence);
  if (heard.length > 0)
    session.note(msg.heardFromLeftOut({ names: heard.map(labelOf), within: silence }));
  return silent;
}

/** After `agent add` is undone, only the token still tells of the agent. */
async function allOwnTokens(session: Session, uuids: string[]): Promise<boolean> {
  const { tokens, superKey } = await readRegister(await session.client());
  const owners = new Set(tokens.map((token) => ownerOf(token, superKey)));
  return uuids.every((uuid) => owners.has(uuid.toLowerCase()));
}

export const retire: Handler<typeof commands.retire> = async (session, input) => {
  const select = (more?: Inclusion) =>
    selectToChange(session, { ...input, halfRetired: true, ...more }, { reports: ['seen'] });
  // An agent with no namespace is known only by its host name once it is marked deleted.
  const selecting = select().catch(async (error) => {
    const mayBeDeleted =
      error instanceof CliError && error.code === 'not-found' && input.agent.length > 0;
    if (!mayBeDeleted) throw error;
    const createNs = await allOwnTokens(session, input.agent);
    return select({ deleted: true, createNs }).catch(() => Promise.reject(error));
  });
  const { fleet, agents: selected } = await asSuperToken(session, selecting);
  const { offline, allowEmpty, purge, validate } = input;
  const silence = offline === undefined ? undefined : parseSpan(offline, '--offline', MINUTE);
  const agents =
    silence === undefined ? selected : await trulySilent(session, selected, silence, allowEmpty);
  if (input.agent.length === 0) assertLastSeenKnown(agents);
  return carryOutRetirement(session, fleet, { agents, purge, validate }, input, silence);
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
    throw usageError(msg.successorDeleted({ uuid: agent.uuid }), msg.oldThenNew);
  const successor = { agent, intents: await handoverIntents(fleet, old, agent) };
  const { purge, validate } = input;
  return carryOutRetirement(session, fleet, { agents: [old], successor, purge, validate }, input);
};
