import { randomUUID } from 'node:crypto';
import { FIELD } from '../../core/conventions/catalogue';
import { CliError } from '../../core/errors';
import { chunks, groupBy } from '../../core/values/collections';
import { bare, toJson } from '../../core/values/json';
import { ngkvCommand } from '../../core/values/shell';
import { serverForAgents } from '../../features/enrolment/address';
import { msg } from '../../features/enrolment/messages';
import {
  assertIsName,
  assertNameIsFree,
  joinCrons,
  lastPlace,
  limitsLike,
} from '../../features/enrolment/new-agent';
import { KnownAgent } from '../../features/fleet/agent';
import { Fleet } from '../../features/fleet/fleet';
import { settingIntents, sharedValues } from '../../features/fleet/setting';
import { retagged } from '../../features/fleet/tags';
import { msg as retiring } from '../../features/retiring/messages';
import { agentTokenNames, ownerOf } from '../../features/tokens/agent-tokens';
import { type Register, readRegister } from '../../features/tokens/register';
import { createAgentToken, deleteToken } from '../../features/tokens/steps';
import { planActions, risk, set } from '../../plan/model';
import { nameFor } from '../../plan/names';
import { type Cron, visibleCrons } from '../../server/server-facts';
import type { Snapshot } from '../../server/snapshot';
import { msg as irreversible } from '../../state/history/irreversible.messages';
import type { Handler } from '../define';
import { loadFleet, selectToChange } from '../selecting';
import type { Session } from '../session';
import { planForAgents } from '../writing/agent-plan';
import { changedMeanwhile } from '../writing/commit';
import type * as commands from './add';
import { issueTokens } from './issue-tokens';

/** Every write of a token makes the server reload them all, so a large batch could time out. */
const AGENTS_PER_BATCH = 25;

/** It comes first, because its refusal of any but the super token says more than a denied read. */
async function registerOf(session: Session): Promise<Register> {
  return readRegister((await session.snapshot()).client);
}

export const add: Handler<typeof commands.add> = async (session, input) => {
  assertIsName(input.name);
  const texts = new Map([...input.fields, [FIELD.name.key, input.name]]);
  const style = { now: session.surroundings.now(), timeZone: input.timeZone };
  const typed = { texts, style, validate: input.validate };
  const shared = sharedValues(typed);
  const name = bare(shared.get(FIELD.name.key) ?? '');

  await registerOf(session);
  const fleet = await loadFleet(session, {}, { withLimits: input.like !== undefined });
  const { snapshot } = fleet;
  assertNameIsFree(fleet, name);
  const model = input.like === undefined ? undefined : fleet.find(input.like);
  const agent = new KnownAgent(snapshot, randomUUID(), 'unreported');
  const { uuid } = agent;
  const [server, crons = []] = await Promise.all([
    serverForAgents(snapshot, input.serverWs),
    model && visibleCrons(snapshot.client),
    fleet.readAlso([uuid]),
  ]);

  const { addTag, removeTag, expireFormat } = input;
  const setting = { ...typed, addTag, removeTag, expireFormat };
  const wanted = await settingIntents(fleet, [agent], setting, shared);
  const { key } = FIELD.tags;
  const tags = texts.has(key) ? undefined : model?.values.get(key);
  if (tags) {
    wanted.intents = wanted.intents.filter((each) => !('key' in each && each.key === key));
    wanted.intents.push(set(uuid, key, { value: retagged(tags, addTag, removeTag) }));
  }
  if (!texts.has(FIELD.order.key)) wanted.intents.push(lastPlace(fleet, agent));
  if (model) wanted.intents.push(...(await limitsLike(fleet, model, agent)));

  const made = await planForAgents(session, fleet, wanted, input);
  const step = createAgentToken(uuid, session.secrets);
  const cronSteps = (all: Cron[]) => (model ? joinCrons(all, model, agent, name) : []);
  const plan = {
    ...made,
    names: { [uuid]: name },
    // The token comes last, so that no other step can fail once it exists.
    actions: [cronSteps(crons), [step]],
    inOrder: true,
    // A limit that is lower than global's deletes nothing of an agent that has no rows.
    risks: made.risks.filter(({ code }) => code !== 'lower-limit'),
    irreversible: irreversible.staysAdded({ uuid }),
  };
  // The name may have been taken, and a cron is replaced whole.
  async function recheck(fresh: Snapshot): Promise<void> {
    const [others, now = []] = await Promise.all([
      Fleet.load(fresh, {}),
      model && visibleCrons(fresh.client),
    ]);
    assertNameIsFree(others, name);
    if (toJson(cronSteps(now)) !== toJson(cronSteps(crons)))
      throw changedMeanwhile(retiring.changedMeanwhile);
  }
  return issueTokens(session, plan, input, {
    server,
    recheck,
    issues: [{ uuid, name, step }],
    rerun: () => msg.partlyAdded({ command: ngkvCommand('agent retire', [uuid]) }),
    ifUnprinted: msg.reissueUnprinted({ command: ngkvCommand('agent reissue', [uuid]) }),
  });
};

export const reissue: Handler<typeof commands.reissue> = async (session, input) => {
  const { tokens, superKey } = await registerOf(session);
  const { fleet, agents } = await selectToChange(session, input);
  const { snapshot } = fleet;
  const server = await serverForAgents(snapshot, input.serverWs);
  const byOwner = groupBy(tokens, (token) => ownerOf(token, superKey));
  const byName = new Map(tokens.map((token) => [token.username, token]));

  const issues = agents.map(({ uuid, state }) => {
    const old = byOwner.get(uuid) ?? [];
    for (const name of agentTokenNames(uuid)) {
      const holder = byName.get(name);
      if (holder && !old.includes(holder))
        throw new CliError('refused', msg.tokenNameTaken({ name }), msg.inspectToken);
    }
    const step = createAgentToken(uuid, session.secrets);
    return { uuid, state, name: nameFor(snapshot, uuid), old, step };
  });
  // The old token must go first, since the new one takes its name. A failure then leaves no more
  // than one batch of agents with neither.
  const stages = chunks(issues, AGENTS_PER_BATCH).flatMap((batch) => [
    batch.flatMap(({ old }) => old.map(deleteToken)),
    batch.map(({ step }) => step),
  ]);
  const losing = issues.filter(({ old }) => old.length > 0).map(({ name }) => name);
  const risks = losing.length > 0 ? [risk('delete-token', msg.endsTokens({ names: losing }))] : [];
  const retired = issues.filter(({ state }) => state === 'deleted').map(({ name }) => name);
  const notes = retired.length > 0 ? [msg.revives({ names: retired })] : [];

  const flags = [
    ...(input.serverWs === undefined ? [] : ['--server-ws', server.url]),
    ...(input.format ? ['--format', input.format] : []),
    ...(input.createNs ? ['--create-ns'] : []),
  ];
  return issueTokens(
    session,
    { ...planActions(snapshot, stages, risks), notes, inOrder: true },
    input,
    {
      server,
      issues,
      rerun() {
        const rest = issues.filter(({ step }) => step.status !== 'applied').map(({ uuid }) => uuid);
        return msg.reissueRest({ command: ngkvCommand('agent reissue', rest, flags) });
      },
    },
  );
};
