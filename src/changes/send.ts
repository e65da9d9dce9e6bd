import type { Context } from '../cli/context';
import { CliError } from '../errors';
import type { Client } from '../nodeget/client';
import { CODE, isExistingNamespace, isMissingNamespace, toCliError } from '../nodeget/replies';
import type { Call, Outcome, SendOptions } from '../nodeget/rpc';
import { startProgress } from '../terminal/progress';
import type { Json } from '../values/json';
import { type Change, mayHaveChanged, type Status } from './model';

/** Anything that is sent to change the server, and then told what became of it. */
export interface Step {
  status: Status;
  error?: string;
}

export interface Phase<T extends Step> extends Pick<SendOptions, 'lanes' | 'once'> {
  steps: T[];
  /** `undefined` skips the step. */
  callFor(step: T): Call | undefined;
  /** Sees each reply, and says whether the step's aim is met although the server reports an error. */
  onReply(step: T, reply: NonNullable<Outcome['reply']>): boolean;
}

function statusOf({ reply, sent, mayHaveRun }: Outcome): Status {
  if (reply && !reply.error) return 'applied';
  // The call ran, and only its answer was withheld.
  if (reply?.error.code === CODE.replyTooLarge) return 'unknown';
  // A denial, or a refusal for size, would have met the unanswered attempt too.
  if (mayHaveRun && reply?.error.code !== CODE.denied && reply?.error.code !== CODE.requestTooLarge)
    return 'unknown';
  return sent ? 'failed' : 'skipped';
}

/**
 * Sends the phases one after another and sets every step's status truthfully. Ctrl-C stops the sending but not the
 * report. Returns the first reason why not everything was applied.
 */
export async function sendPhases<T extends Step>(
  context: Context,
  client: Client,
  phases: Phase<T>[],
): Promise<CliError | undefined> {
  const stop = new AbortController();
  const total = phases.reduce((sum, { steps }) => sum + steps.length, 0);
  const progress = startProgress(context.out, 'Writing', total);
  let halt: CliError | undefined;
  let refusal: CliError | undefined;

  async function run({ steps, callFor, onReply, ...options }: Phase<T>): Promise<void> {
    for (const step of steps) step.status = 'skipped';
    const due = halt
      ? []
      : steps.flatMap((step) => {
          const call = callFor(step);
          return call ? [{ step, call }] : [];
        });
    const calls = due.map(({ call }) => call);
    const { outcomes, failure } = await client.rpc.send(calls, {
      ...options,
      stop: stop.signal,
      onProgress: progress.advance,
    });
    halt ??= failure;
    for (const [i, { step }] of due.entries()) {
      const outcome = outcomes[i] as Outcome;
      step.status = outcome.reply && onReply(step, outcome.reply) ? 'applied' : statusOf(outcome);
      const cause =
        step.status !== 'applied' && outcome.reply?.error && toCliError(outcome.reply.error);
      if (cause) [step.error, refusal] = [cause.message, refusal ?? cause];
    }
  }

  const interrupted = new CliError('cancelled', 'Interrupted.');
  await context.handlingInterrupts(
    () => stop.abort(interrupted),
    async () => {
      for (const phase of phases) await run(phase);
    },
  );
  progress.finish();
  if (phases.some(({ steps }) => steps.some(mayHaveChanged))) context.out.followsChanges = true;
  const unfinished = phases.some(({ steps }) => steps.some(({ status }) => status !== 'applied'));
  if (!unfinished) return undefined;
  return stop.signal.aborted ? interrupted : (halt ?? refusal);
}

const METHODS = {
  'create-namespace': 'kv_create',
  set: 'kv_set_value',
  delete: 'kv_delete_key',
  'delete-namespace': 'kv_delete_namespace',
} as const;

/** Namespaces come before their keys, and sets before deletes, so that no namespace is emptied on the way. */
export function sendChanges(
  context: Context,
  client: Client,
  changes: Change[],
): Promise<CliError | undefined> {
  const uncreated = new Set<string>();
  const phases = Object.entries(METHODS).map(
    ([op, method]): Phase<Change> => ({
      steps: changes.filter((change) => change.op === op),
      callFor: ({ namespace, key, after }) =>
        uncreated.has(namespace)
          ? undefined
          : client.call(method, { namespace, key, value: after } as Record<string, Json>),
      onReply({ namespace }, { error }) {
        if (op !== 'create-namespace') return op !== 'set' && isMissingNamespace(error);
        if (error && !isExistingNamespace(error)) uncreated.add(namespace);
        return isExistingNamespace(error);
      },
    }),
  );
  return sendPhases(context, client, phases);
}

/** The error for work that was not all done: its cause when nothing changed, and otherwise an account of each step. */
export function shortfall<T extends Step>(
  cause: CliError,
  steps: T[],
  label: (step: T) => string,
  rerun: string,
): CliError {
  const count = (status: Status): number => steps.filter((step) => step.status === status).length;
  const lines = steps.map(
    (step) => `${step.status.padEnd(7)} ${label(step)}${step.error ? `: ${step.error}` : ''}`,
  );
  if (!steps.some(mayHaveChanged)) {
    return new CliError(
      cause.code,
      `${cause.message} Nothing was changed.`,
      cause.hint,
      steps.length > 1 ? lines : [],
    );
  }
  const tally = (['applied', 'failed', 'unknown', 'skipped'] as const).flatMap((status) =>
    count(status) ? `${count(status)} ${status}` : [],
  );
  const code = cause.code === 'cancelled' ? cause.code : 'partial';
  return new CliError(
    code,
    `${cause.message} Not all was done: ${tally.join(', ')}.`,
    cause.hint ? `${cause.hint} ${rerun}` : rerun,
    lines,
  );
}
