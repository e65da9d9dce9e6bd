import type { CliError } from '../core/errors';
import type { Client } from '../server/client';
import { CODE, type Reply } from '../server/codes';
import type { Request } from '../server/methods';
import { provesFailure } from '../server/replies';
import type { Outcome } from '../server/rpc';
import type { Status, Step } from './steps';

/** What sending needs from whoever watches it. */
export interface Watcher {
  /** Once aborted, nothing more is sent. */
  stop: AbortSignal;
  /** Asked before each request, to see that the run still holds the write lock. */
  whyNotSend(): CliError | undefined;
  onProgress(steps: number): void;
}

/** A step with no answer has arrived, has not, or must stay unknown for this reason. */
export type Discovery = 'applied' | 'due' | CliError;

export interface Sending<T extends Step> {
  requestFor(step: T): Request;
  /** Sees each reply, and may say what became of the step where the reply alone would mislead. */
  judge?(step: T, reply: Reply, mayHaveRun: boolean): Status | CliError | undefined;
  /** May change a step that the server refused. If it returns true, the step is sent again. */
  amend?(step: T, reply: Reply): boolean;
  lanes?: number;
  /** Looks at the server before steps whose answer was lost are sent again. */
  discover?(steps: T[]): Promise<Discovery[]>;
}

export interface Sent {
  /** The server stopped answering, or the user interrupted: nothing more should be sent. */
  halt?: CliError;
  /** Why the first step that the server refused was refused. */
  refusal?: CliError;
}

function statusOf(method: string, { reply, sent, mayHaveRun }: Outcome): Status {
  if (!reply) return mayHaveRun ? 'unknown' : sent ? 'failed' : 'skipped';
  if (!reply.error) return 'applied';
  if (!provesFailure(method, reply.error)) return 'unknown';
  // A denial, or a refusal for size, would have met an earlier, unanswered attempt too.
  const alwaysRefused =
    reply.error.code === CODE.denied || reply.error.code === CODE.requestTooLarge;
  return mayHaveRun && !alwaysRefused ? 'unknown' : 'failed';
}

/** Sends steps that do not depend on each other, and sets the status of each truthfully. */
export async function sendSteps<T extends Step>(
  client: Client,
  steps: T[],
  sending: Sending<T>,
  watcher: Watcher,
): Promise<Sent> {
  if (steps.length === 0) return {};
  const { requestFor, judge, amend, lanes, discover } = sending;
  const requests = steps.map(requestFor);
  const settled = new Map<number, 'applied' | CliError>();
  async function stillDue(places: number[]): Promise<number[]> {
    const found = (await discover?.(places.map((place) => steps[place] as T))) ?? [];
    for (const [i, each] of found.entries())
      if (each !== 'due') settled.set(places[i] as number, each);
    return places.filter((place) => !settled.has(place));
  }
  const { outcomes, failure } = await client.send(requests, {
    ...watcher,
    lanes,
    stillDue: discover && stillDue,
  });
  let refusal: CliError | undefined;
  const amended: T[] = [];
  for (const [i, step] of steps.entries()) {
    const outcome = outcomes[i] as Outcome;
    if (outcome.reply && amend?.(step, outcome.reply)) {
      amended.push(step);
      continue;
    }
    const verdict =
      settled.get(i) ?? (outcome.reply && judge?.(step, outcome.reply, outcome.mayHaveRun));
    if (typeof verdict === 'string') {
      step.status = verdict;
      continue;
    }
    if (verdict) step.status = settled.has(i) ? 'unknown' : 'failed';
    else step.status = statusOf((requests[i] as Request).method, outcome);
    const cause = verdict ?? (outcome.reply?.error && client.refusal(outcome.reply.error));
    if (cause) step.error = cause.text;
    refusal ??= cause;
  }
  if (failure) return { halt: failure, refusal };
  const again = await sendSteps(client, amended, sending, { ...watcher, onProgress() {} });
  return { halt: again.halt, refusal: refusal ?? again.refusal };
}
