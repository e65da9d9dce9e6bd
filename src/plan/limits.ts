import { FIELD, LIMIT_PREFIX, LIMITS, type TypedRule } from '../core/conventions/catalogue';
import { GLOBAL, isUuid } from '../core/conventions/namespaces';
import {
  effectiveInWords,
  effectiveOf,
  isLowered,
  isOnlyPurged,
  PREFERENCES,
  type StoredLimit,
} from '../core/conventions/retention';
import type { Message } from '../core/language';
import { groupBy, unique } from '../core/values/collections';
import { sameValue } from '../core/values/json';
import { shellCommand } from '../core/values/shell';
import { HIDDEN, type Seen } from '../server/namespace-cache';
import type { Snapshot } from '../server/snapshot';
import { msg } from './messages';
import { type Change, type KeyChange, keyChanges, type Risk, risk } from './model';
import { nameFor } from './names';

// What a plan does to retention. An agent usually has a limit of its own beside `global`'s, because
// the dashboard copies them, and clean-up workers differ on which wins. So both readings are
// checked.

/** The limit of this key, if an agent can have one of its own. */
export function agentLimit(key: string | undefined): TypedRule | undefined {
  return LIMITS.find((rule) => rule.key === key && !rule.homeOnly);
}

async function agentNamespaces(snapshot: Snapshot): Promise<string[]> {
  return ((await snapshot.reachable()) ?? []).filter(isUuid);
}

export async function loadAgentLimits(snapshot: Snapshot): Promise<string[]> {
  const uuids = await agentNamespaces(snapshot);
  const prefixes = [LIMIT_PREFIX, FIELD.name.key];
  await snapshot.loadWhatCanBe(
    uuids.flatMap((namespace) => prefixes.map((prefix) => ({ namespace, prefix }))),
  );
  return uuids;
}

/** One key before and after the plan. */
interface Sides {
  before: Seen;
  after: Seen;
}

function mayLower({ name }: TypedRule): Message {
  return msg.mayLowerLimit({ limit: name });
}

function lowering(rule: TypedRule, global: Sides, agent: Sides, isSecret: boolean): Message[] {
  const stored = (side: keyof Sides): StoredLimit => {
    const visible = (seen: Seen) => (seen === HIDDEN ? undefined : seen);
    return { global: visible(global[side]), agent: visible(agent[side]) };
  };
  const isBlind = (side: keyof Sides): boolean =>
    agent[side] === HIDDEN || (agent[side] === undefined && global[side] === HIDDEN);
  const outcomes = PREFERENCES.map((prefers) => ({
    before: effectiveOf(rule, stored('before'), prefers),
    after: effectiveOf(rule, stored('after'), prefers),
  }));
  const keepsAll = outcomes.every(
    ({ after }) => after.effective === null && after.invalid === undefined,
  );
  if (keepsAll && !isBlind('after')) return [];
  if (isBlind('before') || isBlind('after')) return [mayLower(rule)];

  const lowered = outcomes.find(({ before, after }) => isLowered(rule, before, after));
  if (!lowered) return [];
  const [from, to] = isSecret ? [] : [lowered.before, lowered.after].map(effectiveInWords);
  return [msg.lowersLimit({ limit: rule.name, from, to, isOnlyPurged: isOnlyPurged(rule) })];
}

async function loweringsOf(
  rule: TypedRule,
  changes: KeyChange[],
  snapshot: Snapshot,
): Promise<Risk[]> {
  const byNamespace = new Map(changes.map((change) => [change.namespace, change]));
  function sidesIn(namespace: string): Sides {
    const change = byNamespace.get(namespace);
    if (change)
      return { before: change.before_unknown ? HIDDEN : change.before, after: change.after };
    const now = snapshot.get(namespace, rule.key);
    return { before: now, after: now };
  }
  const global = sidesIn(GLOBAL);
  const isSecret = changes.some(({ secret }) => secret);
  const forAgent = (uuid: string): Message[] => lowering(rule, global, sidesIn(uuid), isSecret);

  async function ofGlobal(): Promise<Message[]> {
    const ofDefault = lowering(rule, global, { before: undefined, after: undefined }, isSecret);
    if (rule.homeOnly || global.after !== undefined) return ofDefault;
    // Without `global`'s limit, a worker that preferred it turns to each agent's own.
    const ofAgents = (await agentNamespaces(snapshot)).flatMap(forAgent);
    return [...ofDefault, ...ofAgents, ...(snapshot.listsAll ? [] : [mayLower(rule)])];
  }

  const agents = rule.homeOnly ? [] : [...byNamespace.keys()].filter(isUuid);
  const found = [
    ...(byNamespace.has(GLOBAL) ? await ofGlobal() : []).map((message) => ({
      message,
      namespace: GLOBAL,
    })),
    ...agents.flatMap((namespace) =>
      forAgent(namespace).map((message) => ({ message, namespace })),
    ),
  ];
  // A thousand agents that lose the same are one risk.
  return [...groupBy(found, ({ message }) => JSON.stringify(message)).values()].map((alike) =>
    risk(
      'lower-limit',
      alike[0]?.message as Message,
      unique(alike.map(({ namespace }) => namespace)).map((namespace) => ({
        namespace,
        key: rule.key,
      })),
    ),
  );
}

/** How these changes shorten what either kind of worker keeps, if they do or might. */
export async function lowerings(changes: Change[], snapshot: Snapshot): Promise<Risk[]> {
  const limits = changes.flatMap(keyChanges).filter(({ key }) => key.startsWith(LIMIT_PREFIX));
  const byKey = groupBy(limits, ({ key }) => key);
  const found = LIMITS.map((rule) => loweringsOf(rule, byKey.get(rule.key) ?? [], snapshot));
  return (await Promise.all(found)).flat();
}

/** Names the agents that will not follow a limit that is set in `global`. */
export async function dissentNotes(changes: Change[], snapshot: Snapshot): Promise<Message[]> {
  const limits = changes.filter(({ key }) => agentLimit(key));
  const inGlobal = limits.filter(
    ({ op, namespace, secret }) => op === 'set' && namespace === GLOBAL && !secret,
  );
  if (inGlobal.length === 0) return [];
  const uuids = await loadAgentLimits(snapshot);
  const planned = new Map(
    limits.map(({ namespace, key, after }) => [`${namespace}/${key}`, after]),
  );
  return inGlobal.flatMap(({ key = '', after }) => {
    const others = uuids.filter((uuid) => {
      const path = `${uuid}/${key}`;
      const own = planned.has(path) ? planned.get(path) : snapshot.values(uuid).get(key);
      return own !== undefined && !sameValue(own, after);
    });
    if (others.length === 0) return [];
    const { name } = agentLimit(key) as TypedRule;
    return msg.ownLimits({
      limit: name,
      agents: others.map((uuid) => nameFor(snapshot, uuid)),
      command: shellCommand('ngkv', 'limits', 'unset', name, '--all'),
    });
  });
}
