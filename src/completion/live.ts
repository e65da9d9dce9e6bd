import { FIELD, METADATA_PREFIX } from '../conventions/catalogue';
import { isUuid, MARKER } from '../conventions/namespaces';
import { holdsToken, isSecret } from '../conventions/secrets';
import { type Agent, findField, nameOf } from '../fleet/agent';
import { isGone, loadRoster } from '../fleet/roster';
import { groupBy } from '../values/collections';
import { bare } from '../values/json';
import { escapeControls } from '../values/text';
import { type Offer, plain, type Question } from './model';

/** The agents with just one key read, which is much quicker in a large fleet than all their metadata. */
async function agentsWith(key: string, { context, given }: Question): Promise<Agent[]> {
  const snapshot = await context.snapshot();
  const { states } = await loadRoster(snapshot);
  const reached = [...states].filter(([, state]) => given.has('--deleted') || !isGone(state));
  await snapshot.loadUnder(
    key,
    reached.map(([uuid]) => uuid),
  );
  return reached.map(([uuid, state]) => ({ uuid, state, values: snapshot.values(uuid) }));
}

export async function namespaces({ context, typed, showsNotes }: Question): Promise<Offer[]> {
  const snapshot = await context.snapshot();
  const names = ((await snapshot.reachable()) ?? []).filter((name) => name.startsWith(typed));
  const uuids = names.filter(isUuid);
  // Agents' names only help to choose, so they are not worth a long read or a failure.
  if (showsNotes && uuids.length <= 500)
    await snapshot.loadUnder(FIELD.name.key, uuids).catch(() => {});
  return names.map((name) => ({
    value: name,
    note: nameOf({ uuid: name, state: 'unknown', values: snapshot.values(name) }),
  }));
}

export async function keys({ context, typed }: Question, namespace: string): Promise<Offer[]> {
  const snapshot = await context.snapshot();
  let names = await snapshot.client.may<string[]>('kv_get_all_keys', { namespace });
  if (!names) {
    // A token that may not list keys still sees those that it may read.
    await snapshot.loadUnder(typed, [namespace]);
    names = [...snapshot.values(namespace).keys()];
  }
  return plain(names.filter((key) => key !== MARKER));
}

/** Names; and UUIDs for agents that a name cannot select, or when no name starts with what was typed. */
export async function agents(question: Question): Promise<Offer[]> {
  const byName = groupBy(
    await agentsWith(FIELD.name.key, question),
    (agent) => nameOf(agent) ?? '',
  );
  const isUsable = (name: string): boolean =>
    /^[^-]/.test(name) && name === escapeControls(name) && !holdsToken(name);
  const anyFits = [...byName.keys()].some(
    (name) => isUsable(name) && name.startsWith(question.typed),
  );
  return [...byName].flatMap(([name, bearers]) => [
    ...(isUsable(name) ? [{ value: name }] : []),
    ...(anyFits && isUsable(name) && bearers.length === 1
      ? []
      : bearers.map(({ uuid }) => ({ value: uuid, note: name }))),
  ]);
}

/** The values that agents have in a field of `--where`. */
export async function fieldValues(question: Question, name: string): Promise<Offer[]> {
  if (name === 'uuid' || name === 'state')
    return plain((await agentsWith(FIELD.name.key, question)).map((agent) => agent[name]));
  const field = findField(name);
  if (field?.type.kind === 'flag') return plain(['true', 'false']);
  const key = field?.key ?? name;
  if (!key.startsWith(METADATA_PREFIX)) return [];
  const stored = (await agentsWith(key, question)).flatMap(({ uuid, values }) => {
    const value = values.get(key) ?? [];
    return isSecret(uuid, key) ? [] : value;
  });
  return plain(stored.map(bare));
}
