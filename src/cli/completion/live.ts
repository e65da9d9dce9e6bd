import { FIELD, METADATA_PREFIX } from '../../core/conventions/catalogue';
import { isUuid, MARKER } from '../../core/conventions/namespaces';
import { holdsSecret, isSecret } from '../../core/conventions/secret-signs';
import { groupBy } from '../../core/values/collections';
import { bare } from '../../core/values/json';
import { escapeControls } from '../../core/values/text';
import { type Agent, KnownAgent, nameOf } from '../../features/fleet/agent';
import { type AgentColumn, findColumn } from '../../features/fleet/columns';
import { isGone, loadReports, loadRoster } from '../../features/fleet/roster';
import { asOffers, type Offer, type Question } from './model';

/**
 * The agents with just one column read, which is much quicker in a large fleet than all their
 * metadata.
 */
async function agentsWith(
  loads: AgentColumn['loads'],
  { session, given }: Question,
): Promise<Agent[]> {
  const snapshot = await session.snapshot();
  const { states } = await loadRoster(snapshot);
  const reached = [...states].filter(([, state]) => given.has('--deleted') || !isGone(state));
  const agents = reached.map(([uuid, state]) => new KnownAgent(snapshot, uuid, state));
  if (typeof loads === 'string') await loadReports(snapshot, [loads], agents);
  else
    await snapshot.load(
      agents.flatMap(({ uuid }) => loads.map((prefix) => ({ namespace: uuid, prefix }))),
    );
  if (loads[0] === FIELD.name.key)
    await loadReports(
      snapshot,
      ['system'],
      agents.filter((agent) => !nameOf(agent)),
    );
  return agents;
}

/**
 * Names; and UUIDs for agents that a name cannot select, or when no name starts with what was
 * typed.
 */
export async function agents(question: Question, unfit = /^-|^$/): Promise<Offer[]> {
  const all = await agentsWith([FIELD.name.key], question);
  const byName = groupBy(all, (agent) => nameOf(agent) ?? agent.hostname ?? '');
  const isUsable = (name: string): boolean =>
    !unfit.test(name) && name === escapeControls(name) && !holdsSecret(name);
  const anyFits = [...byName.keys()].some(
    (name) => isUsable(name) && name.startsWith(question.typed),
  );
  return [...byName].flatMap(([name, bearers]) => {
    const byUuid = bearers.map(({ uuid }) => ({ value: uuid, note: name }));
    if (!isUsable(name)) return byUuid;
    return [{ value: name }, ...(anyFits && bearers.length === 1 ? [] : byUuid)];
  });
}

export async function namespaces(question: Question): Promise<Offer[]> {
  const { session, typed, showsNotes } = question;
  const snapshot = await session.snapshot();
  const names = ((await snapshot.reachable()) ?? []).filter((name) => name.startsWith(typed));
  if (typed.startsWith('@')) {
    // After an @, a * makes a pattern, and a slash starts a pattern's key.
    const named = await agents({ ...question, typed: typed.slice(1) }, /[*/]|^$/);
    return [...asOffers(names), ...named.map((offer) => ({ ...offer, value: `@${offer.value}` }))];
  }
  const uuids = names.filter(isUuid);
  // Agents' names only help to choose, so they are not worth a long read or a failure.
  if (showsNotes && uuids.length <= 500)
    await snapshot.loadUnder(FIELD.name.key, uuids).catch(() => {});
  return names.map((name) => ({
    value: name,
    note: nameOf(new KnownAgent(snapshot, name, 'unknown')),
  }));
}

export async function namespaceMeant({ session }: Question, text: string): Promise<string> {
  const [namespace = text] = await (await import('../../commands/at-names')).resolveAtNames(
    session,
    [text],
  );
  return namespace;
}

export async function keys({ session, typed }: Question, namespace: string): Promise<Offer[]> {
  const snapshot = await session.snapshot();
  let names = await snapshot.keysOf(namespace);
  if (!names) {
    // A token that may not list keys still sees those that it may read.
    await snapshot.loadUnder(typed, [namespace]);
    names = [...snapshot.values(namespace).keys()];
  }
  return asOffers(names.filter((key) => key !== MARKER));
}

/** The values that agents have in a field of `--where`. */
export async function fieldValues(question: Question, name: string): Promise<Offer[]> {
  const column = findColumn(name);
  const isOffered = column ? !column.hidesValues : name.startsWith(METADATA_PREFIX);
  if (!isOffered) return [];
  const now = question.session.surroundings.now();
  const stored = (await agentsWith(column?.loads ?? [name], question)).flatMap((agent) => {
    const value = column ? column.value(agent, now) : agent.values.get(name);
    const items = value === undefined ? [] : Array.isArray(value) ? value : [value];
    return items.filter((item) => !isSecret(agent.uuid, column?.key ?? name, item));
  });
  return asOffers(stored.map((value) => bare(value)));
}
