import { Context } from './cli/context';
import { optionWords } from './cli/spec';
import { CliError, EXIT } from './errors';

function asCliError(error: unknown, verbose: boolean): CliError {
  if (error instanceof CliError) return error;
  const stack = verbose && error instanceof Error ? error.stack?.split('\n').slice(1) : [];
  return new CliError(
    'bug',
    `ngkv ran into a bug: ${error}`,
    'Please report it, with what --verbose prints.',
    stack,
  );
}

/** Runs one command line, and turns whatever it throws into a message and an exit code. */
export async function main(words: string[]): Promise<void> {
  const context = new Context();
  const flags = optionWords(words);
  context.out.wantsJson = flags.includes('--json');
  process.on('SIGINT', () => context.interrupt());
  // A prompt whose input ends never answers: the program then runs out of work, and has been cancelled.
  process.exitCode = EXIT.cancelled;
  try {
    const result =
      words[0] === '__complete'
        ? await (await import('./completion/complete')).complete(words.slice(1), context)
        : await (await import('./cli/program')).runCommandLine(words, context);
    process.exitCode = typeof result === 'number' ? result : 0;
  } catch (thrown) {
    const error = asCliError(thrown, flags.includes('--verbose'));
    context.out.error(error);
    process.exitCode = EXIT[error.code];
  } finally {
    await context.close();
  }
}
