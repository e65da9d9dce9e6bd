import { ruleFor } from '../conventions/catalogue';
import { namespaceProblem, writeProblem, writeRemark } from '../conventions/checks';
import { isSecret } from '../conventions/secrets';
import { invalidInput, problemOf } from '../errors';
import { HIDDEN, noSuchNamespace, type Snapshot } from '../nodeget/snapshot';
import { assertStorable, sameValue } from '../values/json';
import { type Change, type Intent, pathOf, type SetIntent } from './model';
import { agentName } from './names';

export interface Plan {
  changes: Change[];
  remarks: string[];
}

export interface PlanOptions {
  /** Whether a namespace that a key needs may be created. */
  create?: boolean;
  validate?: boolean;
  /** Problems that the command found itself, to be reported together with those of validation. */
  problems?: string[];
}

/** What the snapshot holds of the thing that a change touches. */
export function stateOf(
  snapshot: Snapshot,
  { op, namespace, key }: Pick<Change, 'op' | 'namespace' | 'key'>,
): Pick<Change, 'before' | 'before_unknown'> {
  if (op === 'create-namespace') return {};
  if (key === undefined) {
    const before = Object.fromEntries(snapshot.values(namespace));
    return snapshot.isComplete(namespace) ? { before } : { before, before_unknown: true };
  }
  const before = snapshot.get(namespace, key);
  return before === HIDDEN ? { before_unknown: true } : before === undefined ? {} : { before };
}

function changeFor(intent: Intent, snapshot: Snapshot): Change | undefined {
  const { op, namespace } = intent;
  if (op === 'create-namespace')
    return snapshot.exists(namespace) ? undefined : { op, namespace, status: 'planned' };
  const state = stateOf(snapshot, intent);
  if (!('key' in intent))
    return snapshot.exists(namespace) === false
      ? undefined
      : { op, namespace, ...state, status: 'planned' };

  const { key } = intent;
  const after = intent.op === 'set' ? intent.value : undefined;
  if (!state.before_unknown && sameValue(state.before, after)) return undefined;
  const secret =
    intent.secret || isSecret(namespace, key, after) || isSecret(namespace, key, state.before);
  return { op, namespace, key, ...state, after, status: 'planned', ...(secret && { secret }) };
}

function setProblem(intent: SetIntent, change: Change, validate: boolean): string | undefined {
  const problem = intent.key.includes('*')
    ? 'A key cannot hold a *.'
    : problemOf(() => assertStorable(intent.value));
  return (
    problem ??
    (validate ? writeProblem(intent.namespace, intent.key, intent, change.secret) : undefined)
  );
}

/** The changes that would bring the server to what the intents ask. Throws if any of them is invalid. */
export function makePlan(intents: Intent[], snapshot: Snapshot, options: PlanOptions): Plan {
  const { create, validate = true } = options;
  const changes: Change[] = [];
  const problems = [...(options.problems ?? [])];
  const created = new Set<string>();
  const remarks = new Map<string, string>();
  let missing: string | undefined;

  for (const intent of intents) {
    const change = changeFor(intent, snapshot);
    if (!change) continue;
    const { op, namespace, key = '' } = change;
    const needsNamespace =
      op === 'create-namespace' || (op === 'set' && snapshot.exists(namespace) === false);
    if (needsNamespace && !created.has(namespace)) {
      if (op === 'set' && !create) missing ??= namespace;
      created.add(namespace);
      changes.push({ op: 'create-namespace', namespace, status: 'planned' });
    }
    if (op !== 'create-namespace') changes.push(change);

    const where = (): string => {
      const origin = 'origin' in intent && intent.origin ? `${intent.origin}: ` : '';
      return `${origin}${pathOf({ namespace: agentName(snapshot, namespace) ?? namespace, key: change.key })}`;
    };
    const problem =
      intent.op === 'set'
        ? setProblem(intent, change, validate)
        : op === 'create-namespace' && validate && namespaceProblem(namespace);
    if (problem) problems.push(`${where()}: ${problem}`);
    const remark =
      (intent.op === 'set' &&
        !intent.secret &&
        writeRemark(namespace, key, intent.value, change.before)) ||
      ruleFor(namespace, key)?.caution;
    // A thousand agents with the same remark get it once.
    if (remark && !remarks.has(key + remark)) remarks.set(key + remark, `${where()}: ${remark}`);
  }

  if (problems.length > 0) throw invalidInput(problems);
  if (missing !== undefined) {
    throw noSuchNamespace(
      missing,
      'Check the name with `ngkv ns list`, or add --create-ns to create it.',
    );
  }
  return { changes, remarks: [...remarks.values()] };
}
