import { CliError } from '../core/errors';
import { isObject, type Json } from '../core/values/json';
import type { Client } from '../server/client';
import { CODE, type Reply } from '../server/codes';
import { means, type Request } from '../server/methods';
import { msg } from './messages';
import type { Change, Plan } from './model';
import { type Discovery, type Sending, sendSteps, type Watcher } from './send';
import type { Action, Step } from './steps';

function requestFor({ op, namespace, key = '', after }: Change): Request {
  if (op === 'create-namespace') return { method: 'kv_create', params: { namespace } };
  if (op === 'set')
    return { method: 'kv_set_value', params: { namespace, key, value: after as Json } };
  if (op === 'delete') return { method: 'kv_delete_key', params: { namespace, key } };
  return { method: 'kv_delete_namespace', params: { namespace } };
}

export function namespaceExists(namespace: string): CliError {
  return new CliError('refused', msg.namespaceExists({ namespace }), msg.addIfAbsent);
}

/** One request at a time: SQLite has one writer, and every write of a token reloads them all. */
const ACTIONS: Sending<Action> = {
  lanes: 1,
  requestFor: ({ request }) => request,
  amend(step, { error }) {
    if (!step.fallback || error?.code !== CODE.badInput) return false;
    Object.assign(step, { fallback: undefined }, step.fallback, { status: 'skipped' });
    return true;
  },
  judge(step, { result, error }) {
    if (isObject(result) && result.success === false && !step.removes) {
      return new CliError('server', msg.declined);
    }
    step.result = result;
    return step.removes && means(step.request.method, error, 'absent') ? 'applied' : undefined;
  },
};

function isDelete({ op }: Change): boolean {
  return op === 'delete' || op === 'delete-namespace';
}

/** The plan's steps in the order in which they are sent. */
export function stepsOf({ changes, actions }: Plan): (Change | Action)[] {
  if (actions.length === 0) return changes;
  return [
    ...changes.filter((change) => !isDelete(change)),
    ...actions.flat(),
    ...changes.filter(isDelete),
  ];
}

/**
 * Sends a plan, and leaves each step's status in it. Namespaces come before their keys, and sets
 * before deletes, so that no value exists only in a write that has yet to succeed. Returns why not
 * all was applied.
 */
export async function applyPlan(
  client: Client,
  plan: Plan,
  watcher: Watcher,
): Promise<CliError | undefined> {
  const madeByOthers = new Set<Change>();
  const sent: Step[] = [];
  let halt: CliError | undefined;
  let refusal: CliError | undefined;

  function judge(
    change: Change,
    { error }: Reply,
    mayHaveRun: boolean,
  ): 'applied' | CliError | undefined {
    const { method } = requestFor(change);
    if (change.op !== 'create-namespace') {
      return change.op !== 'set' && means(method, error, 'absent') ? 'applied' : undefined;
    }
    if (!means(method, error, 'present')) return undefined;
    if (!mayHaveRun && plan.needsNewNamespaces) return namespaceExists(change.namespace);
    if (!mayHaveRun) madeByOthers.add(change);
    return 'applied';
  }

  const isHalted = (): boolean =>
    Boolean(halt || (plan.inOrder && sent.some(({ status }) => status !== 'applied')));

  async function stage<T extends Step>(
    steps: T[],
    sending: Sending<T>,
    isHeldBack?: (step: T) => boolean,
  ): Promise<void> {
    for (const step of steps) step.status = 'skipped';
    if (isHalted()) return;
    const due = steps.filter((step) => !isHeldBack?.(step));
    const outcome = await sendSteps(client, due, sending, watcher);
    halt = outcome.halt;
    refusal ??= outcome.refusal;
    for (const step of steps) sent.push(step);
  }

  const discover = async (changes: Change[]): Promise<Discovery[]> =>
    (await import('./verify')).afterLostAnswer(client, changes);

  const shaky = new Set<string>();
  async function changeStage(op: Change['op']): Promise<void> {
    const changes = plan.changes.filter((change) => change.op === op);
    const sending = {
      requestFor,
      judge,
      discover: op === 'create-namespace' ? undefined : discover,
    };
    await stage(changes, sending, ({ namespace }) => shaky.has(namespace));
    for (const { status, namespace } of changes) if (status !== 'applied') shaky.add(namespace);
  }

  await changeStage('create-namespace');
  await changeStage('set');
  for (const actions of plan.actions) await stage(actions, ACTIONS);
  const deletes = plan.changes.filter(isDelete);
  if (plan.inOrder && sent.length > 0 && deletes.length > 0 && !isHalted() && !watcher.stop.aborted)
    halt = await (await import('./verify')).whyKeep(client, deletes);
  await changeStage('delete');
  await changeStage('delete-namespace');

  // A namespace that another run created first is no change of ours, to report or to undo.
  if (madeByOthers.size > 0)
    plan.changes = plan.changes.filter((change) => !madeByOthers.has(change));
  if (stepsOf(plan).every(({ status }) => status === 'applied')) return undefined;
  return watcher.stop.aborted ? watcher.stop.reason : (halt ?? refusal);
}
