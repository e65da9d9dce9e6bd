import { MINUTE } from '../core/conventions/durations';
import { CliError } from '../core/errors';
import type { Message, Text } from '../core/language';
import { common, sentences } from '../core/messages';
import type { Json } from '../core/values/json';
import type { Request } from '../server/methods';
import { msg } from './messages';

/** For this long, a write that got no answer may still be on its way. */
export const MAY_ARRIVE_WITHIN = 10 * MINUTE;

export const STATUSES = ['planned', 'applied', 'failed', 'skipped', 'unknown'] as const;
export type Status = (typeof STATUSES)[number];

/** Anything that is sent to change the server, and then told what became of it. */
export interface Step {
  status: Status;
  error?: Text;
}

/** A step that is no KV write, such as deleting rows or a token. `undo` cannot take it back. */
export interface Action extends Step {
  /** Its kind and what it touches, as `--json` names them: `delete-token`, and the token's key. */
  op: string;
  target: string;
  /** For people: `delete the token [agent]:…`. */
  description: Message;
  request: Request;
  /** The step that it turns into if the server rejects its input, as some versions do a name. */
  fallback?: Action;
  /** Its aim is met if what it names is not there. */
  removes?: boolean;
  /** The server's answer, once it is applied. It is never shown. */
  result?: Json;
}

export function action(step: Omit<Action, 'status'>): Action {
  return { ...step, status: 'planned' };
}

export function mayHaveChanged({ status }: Step): boolean {
  return status === 'applied' || status === 'unknown';
}

/** A server that refused a step will refuse it again, unless its own failure was the cause. */
function usualRerun({ code }: CliError): Message {
  return code === 'server' || code === 'cancelled' ? msg.runAgain : msg.fixAndRunAgain;
}

/**
 * The error for work that was not all done: its cause when nothing changed, else an account of each
 * step.
 */
export function shortfall(
  cause: CliError,
  steps: [label: Message, step: Step][],
  rerun = usualRerun(cause),
): CliError {
  const lines = steps.map(([step, { status, error }]) => msg.stepOutcome({ status, step, error }));
  if (!steps.some(([, step]) => mayHaveChanged(step))) {
    const text = sentences(cause.text, common.nothingChanged);
    return new CliError(cause.code, text, cause.hint, steps.length > 1 ? lines : []);
  }
  const counts = { applied: 0, failed: 0, unknown: 0, skipped: 0 };
  for (const [, { status }] of steps) if (status !== 'planned') counts[status]++;
  return new CliError(
    cause.code === 'cancelled' ? cause.code : 'partial',
    sentences(cause.text, msg.notAllDone(counts)),
    sentences(cause.hint, rerun),
    lines,
  );
}
