import { MINUTE } from '../core/conventions/durations';
import { CliError } from '../core/errors';
import { inEnglish } from '../core/language';
import type { Json } from '../core/values/json';
import type { Request } from '../server/methods';

/** For this long, a write that got no answer may still be on its way. */
export const MAY_ARRIVE_WITHIN = 10 * MINUTE;

export const STATUSES = ['planned', 'applied', 'failed', 'skipped', 'unknown'] as const;
export type Status = (typeof STATUSES)[number];

/** Anything that is sent to change the server, and then told what became of it. */
export interface Step {
  status: Status;
  error?: string;
}

/** A step that is no KV write, such as deleting rows or a token. `undo` cannot take it back. */
export interface Action extends Step {
  /** Its kind and what it touches, as `--json` names them: `delete-token`, and the token's key. */
  op: string;
  target: string;
  /** For people: `delete the token [agent]:…`. */
  words: string;
  request: Request;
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
function usualRerun({ code }: CliError): string {
  return code === 'server' || code === 'cancelled'
    ? 'Run the command again to finish it.'
    : 'The rest cannot be done until that is mended.';
}

/**
 * The error for work that was not all done: its cause when nothing changed, else an account of each
 * step.
 */
export function shortfall(
  cause: CliError,
  steps: [label: string, step: Step][],
  rerun = usualRerun(cause),
): CliError {
  const lines = steps.map(
    ([label, { status, error }]) => `${status.padEnd(7)} ${label}${error ? `: ${error}` : ''}`,
  );
  if (!steps.some(([, step]) => mayHaveChanged(step))) {
    return new CliError(
      cause.code,
      `${cause.message} Nothing was changed.`,
      cause.hint,
      steps.length > 1 ? lines : [],
    );
  }
  const tally = (['applied', 'failed', 'unknown', 'skipped'] as const).flatMap((status) => {
    const count = steps.filter(([, step]) => step.status === status).length;
    return count > 0 ? `${count} ${status}` : [];
  });
  return new CliError(
    cause.code === 'cancelled' ? cause.code : 'partial',
    `${cause.message} Not all was done: ${tally.join(', ')}.`,
    // A hint may end in a command, which has no full stop.
    cause.hint ? `${inEnglish(cause.hint).replace(/\.?$/, '.')} ${rerun}` : rerun,
    lines,
  );
}
