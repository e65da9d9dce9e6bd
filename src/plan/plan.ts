import { BILL_KEYS } from '../core/conventions/catalogue';
import { isUuid } from '../core/conventions/namespaces';
import { invalidInput } from '../core/errors';
import type { Message, Text } from '../core/language';
import { at } from '../core/messages';
import { groupBy } from '../core/values/collections';
import { sameValue } from '../core/values/json';
import { NoSuchNamespace } from '../server/read-errors';
import { HIDDEN, type Snapshot } from '../server/snapshot';
import { msg } from './messages';
import { type Change, type Intent, type Plan, planActions, type Risk, type Target } from './model';
import { agentNames, pathByName } from './names';
import { locationNotes, noteOn } from './notes';
import { readFor } from './read';
import { risksOf } from './risks';
import { newNamespaceProblem, setProblem } from './validate';

export interface PlanOptions extends Pick<Plan, 'inOrder' | 'needsNewNamespaces'> {
  /** Whether a namespace that a key needs may be created. */
  create?: boolean;
  validate?: boolean;
  /** Keys that the plan leaves alone, to be read together with its own. */
  reliesOn?: Target[];
  /** Those that the command found itself, to be reported together with those of validation. */
  problems?: Message[];
  /**
   * For a write that depends on what is there: called once all is read, to give the final intents.
   */
  decide?(): Intent[];
  /**
   * The command's own reasons to ask, said before the usual ones. Not called if nothing changes.
   */
  risks?(changes: Change[]): Risk[];
}

/** What the snapshot holds of the thing that a change touches. */
export function stateOf(
  snapshot: Snapshot,
  { op, namespace, key }: Target,
): Pick<Change, 'before' | 'before_unknown'> {
  if (op === 'create-namespace') return {};
  if (key === undefined) {
    const before = Object.fromEntries(snapshot.exactEntries(namespace));
    return snapshot.isComplete(namespace) ? { before } : { before, before_unknown: true };
  }
  const seen = snapshot.get(namespace, key);
  if (seen === HIDDEN) return { before_unknown: true };
  return seen === undefined ? {} : { before: snapshot.exact(namespace, key) };
}

function changeFor(intent: Intent, snapshot: Snapshot): Change | undefined {
  const { op, namespace } = intent;
  const exists = snapshot.exists(namespace);
  if (op === 'create-namespace') return exists ? undefined : { op, namespace, status: 'planned' };
  const state = stateOf(snapshot, intent);
  if (!('key' in intent))
    return exists === false ? undefined : { op, namespace, ...state, status: 'planned' };

  const { key } = intent;
  const after = intent.op === 'set' ? intent.value : undefined;
  if (!state.before_unknown && sameValue(state.before, after)) return undefined;
  const { secrets } = snapshot.client;
  const secret =
    intent.secret ||
    secrets.covers(namespace, key, after) ||
    secrets.covers(namespace, key, state.before);
  return { op, namespace, key, ...state, after, status: 'planned', ...(secret && { secret }) };
}

/**
 * The changes that would bring the server to what the intents ask. Throws if any of them is
 * invalid.
 */
function changesFor(
  intents: Intent[],
  snapshot: Snapshot,
  options: PlanOptions,
): Pick<Plan, 'changes' | 'notes'> {
  const { create, validate = true } = options;
  const { secrets } = snapshot.client;
  const changes: Change[] = [];
  const problems = [...(options.problems ?? [])];
  const created = new Set<string>();
  const notes = new Map<string, Message>();
  let missing: string | undefined;

  for (const intent of intents) {
    const change = changeFor(intent, snapshot);
    if (!change) continue;
    const { op, namespace, key } = change;
    let problem = intent.op === 'set' ? setProblem(intent, change, secrets, validate) : undefined;

    const needsNamespace =
      op === 'create-namespace' || (op === 'set' && snapshot.exists(namespace) === false);
    if (needsNamespace && !created.has(namespace)) {
      if (op === 'set' && !create) missing ??= namespace;
      else if (validate) problem ??= newNamespaceProblem(namespace, secrets);
      created.add(namespace);
      changes.push({ op: 'create-namespace', namespace, status: 'planned' });
    }
    if (op !== 'create-namespace') changes.push(change);

    const where = (what: Text): Message => {
      const placed = at(pathByName(snapshot, change), what);
      return 'origin' in intent && intent.origin ? at(intent.origin, placed) : placed;
    };
    if (problem) problems.push(where(problem));
    const note = noteOn(intent, change, snapshot);
    // A thousand agents with the same note get it once.
    const same = note && JSON.stringify([key, note]);
    if (same && !notes.has(same)) notes.set(same, where(note));
  }

  if (problems.length > 0) throw invalidInput(problems);
  if (missing !== undefined) throw new NoSuchNamespace(missing, msg.howToCreate);
  return { changes, notes: [...notes.values()] };
}

/** Price, currency and cycle are one bill, so a change to one relies on the others that were read. */
function restOfBills(changes: Change[], snapshot: Snapshot): Change[] {
  const toBills = changes.filter(
    ({ namespace, key = '' }) => BILL_KEYS.includes(key) && isUuid(namespace),
  );
  return [...groupBy(toBills, ({ namespace }) => namespace)].flatMap(([namespace, own]) =>
    BILL_KEYS.filter((key) => !own.some((each) => each.key === key)).flatMap((key) => {
      const { before, before_unknown } = stateOf(snapshot, { op: 'set', namespace, key });
      if (before_unknown) return [];
      return { op: 'set', namespace, key, before, after: before, status: 'planned' } as const;
    }),
  );
}

/**
 * Reads what the intents touch, and makes a valid plan of those that are not already so. It changes
 * nothing.
 */
export async function planChanges(
  snapshot: Snapshot,
  wanted: Intent[],
  options: PlanOptions = {},
): Promise<Plan> {
  const { decide, risks, reliesOn = [], inOrder, needsNewNamespaces } = options;
  await readFor([...wanted, ...reliesOn], snapshot);
  const intents = decide?.() ?? wanted;
  const { changes, notes } = changesFor(intents, snapshot, options);
  return {
    ...planActions(snapshot, []),
    changes,
    restsOn: restOfBills(changes, snapshot),
    names: agentNames(snapshot, changes),
    inOrder,
    needsNewNamespaces,
    risks:
      changes.length > 0
        ? [...(risks?.(changes) ?? []), ...(await risksOf(changes, intents, snapshot))]
        : [],
    notes: [...notes, ...(await locationNotes(snapshot.client, changes))],
  };
}

/** What others have done to the plan's keys since it was made, as `fresh` finds them. */
export async function changedSince(plan: Plan, fresh: Snapshot): Promise<Change[]> {
  const changes = [...plan.changes, ...(plan.restsOn ?? [])];
  await readFor(changes, fresh);
  return changes.flatMap((change): Change[] => {
    const { before: now, before_unknown } = stateOf(fresh, change);
    if (before_unknown || sameValue(now, change.before) || sameValue(now, change.after)) return [];
    if (change.key === undefined) return [change];
    return [{ ...change, op: now === undefined ? 'delete' : 'set', after: now }];
  });
}
