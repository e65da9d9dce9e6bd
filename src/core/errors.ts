import { inEnglish, type Message, type Text } from './language';
import { common, sentences } from './messages';

/** Every way a command can end badly, with the exit code that scripts see. */
export const EXIT = {
  bug: 1,
  usage: 2,
  'not-found': 3,
  denied: 4,
  server: 5,
  refused: 6,
  partial: 7,
  drift: 8,
  cancelled: 130,
} as const;

export type ErrorCode = keyof typeof EXIT;

/**
 * A failure that the user can act on: what went wrong, what to do next, and one line per item
 * concerned.
 */
export class CliError extends Error {
  constructor(
    readonly code: ErrorCode,
    readonly text: Message,
    readonly hint?: Message,
    readonly details: readonly Text[] = [],
  ) {
    // `message` serves only a stack trace. What a person reads comes from `text`.
    super(inEnglish(text));
  }
}

export function usageError(message: Message, hint?: Message, details?: readonly Text[]): CliError {
  return new CliError('usage', message, hint, details);
}

/** Every problem of the input at once. */
export function invalidInput(problems: Message[]): CliError {
  const [only] = problems;
  if (problems.length === 1 && only) return usageError(only, common.nothingWritten);
  return usageError(common.problems({ count: problems.length }), undefined, problems);
}

export function cancelled(): CliError {
  return new CliError('cancelled', common.cancelled);
}

/** For what needs a yes, in a run where nobody can give one. */
export function nobodyToAsk(risk: Message, hint: Message): CliError {
  return new CliError('refused', sentences(risk, common.nobodyToAsk), hint);
}

/** A person answered no, as opposed to pressing Ctrl-C. */
export class Declined extends CliError {
  constructor() {
    super('cancelled', common.cancelled);
  }
}

/** The server does not know the token, as opposed to denying it one permission. */
export class BadToken extends CliError {
  constructor(message: Message, hint: Message) {
    super('denied', message, hint);
  }
}

/** An error as one line of a longer list. */
export function inOneLine({ text, hint }: Pick<CliError, 'text' | 'hint'>): Message {
  return sentences(text, hint);
}

/**
 * Runs `work`, and hands a `CliError` to `onError`, so that a caller can report many problems at
 * once.
 */
export function catching<T>(work: () => T, onError: (error: CliError) => void): T | undefined {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof CliError)) throw error;
    onError(error);
    return undefined;
  }
}

/** What `work` returns, or nothing if it throws a `CliError`. */
export function attempt<T>(work: () => T): T | undefined {
  return catching(work, () => {});
}

/** The `CliError` that `work` throws, in one line. */
export function problemOf(work: () => unknown): Message | undefined {
  let problem: Message | undefined;
  catching(work, (error) => {
    problem = inOneLine(error);
  });
  return problem;
}

export function errnoOf(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException | undefined)?.code;
}

/** Whether a system error only says that there is no such file. */
export function isNoSuchFile(error: unknown): boolean {
  return errnoOf(error) === 'ENOENT' || errnoOf(error) === 'ENOTDIR';
}

/** The plain part of a system error: `no such file or directory`. */
export function reasonOf(error: unknown): Message {
  if (error instanceof CliError) return common.reason({ words: error.text });
  const whole = error instanceof Error ? error.message : String(error);
  const words = /^E[A-Z]+: ([^,]+)/.exec(whole)?.[1] ?? whole;
  return common.reason({ errno: errnoOf(error), words });
}
