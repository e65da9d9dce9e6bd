import { optionWords } from '../commands/tree';
import { setLocalZone } from '../core/conventions/local-zone';
import { Secrets } from '../core/conventions/secrets';
import { CliError, EXIT } from '../core/errors';
import { translatedBy } from '../core/language';
import { common } from '../core/messages';
import type { Surroundings } from '../core/surroundings';
import { languageOf } from '../state/local/language';
import { Output } from '../ui/output/output';

function asCliError(error: unknown, verbose: boolean): CliError {
  if (error instanceof CliError) return error;
  const stack = verbose && error instanceof Error ? error.stack?.split('\n').slice(1) : [];
  return new CliError('bug', common.bug({ error: String(error) }), common.reportBug, stack);
}

/** Runs one command line, turns whatever it throws into a message, and returns the exit code. */
export async function main(words: string[], surroundings: Surroundings): Promise<number> {
  setLocalZone(surroundings.env);
  const output = new Output(surroundings, new Secrets());
  const flags = optionWords(words);
  output.wantsJson = flags.includes('--json');
  // Even a command that never connects may be given the token by mistake, and quote it in an error.
  const token = surroundings.env.NODEGET_TOKEN?.trim();
  if (token && /.[:|]./.test(token)) output.secrets.hideToken(token);
  try {
    if (languageOf(surroundings) === 'zh')
      output.speak('zh', translatedBy((await import('virtual:chinese')).default));
    if (words[0] !== '__complete')
      return await (await import('./program')).runCommandLine(words, output);
    await (await import('./completion/complete')).complete(words.slice(1), output);
    return 0;
  } catch (thrown) {
    const error = asCliError(thrown, flags.includes('--verbose'));
    output.error(error);
    return EXIT[error.code];
  }
}
