import { EXIT } from '../../core/errors';
import { processSurroundings } from '../../core/surroundings';
import { main } from '../main';

/** Runs a command line as this process. `self` is the words that start this ngkv again. */
export async function run(words: string[], self?: string[]): Promise<void> {
  // ngkv checks certificates whatever this says, so the runtime's warning about it would be untrue.
  delete process.env.NODE_TLS_REJECT_UNAUTHORIZED;
  // A prompt whose input ends never answers: the program runs out of work, and has been cancelled.
  process.exitCode = EXIT.cancelled;
  process.exitCode = await main(words, processSurroundings(self));
}
