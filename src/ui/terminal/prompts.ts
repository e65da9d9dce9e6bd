import confirmPrompt from '@inquirer/confirm';
import passwordPrompt from '@inquirer/password';
import type { Surroundings } from '../../core/surroundings';
import { ask, dropTypedAhead, type Terminal } from './keyboard';
import { msg } from './messages';

/** Keys that were typed before the question appeared never answer it. */
export function confirm(
  { surroundings, words }: Pick<Terminal, 'surroundings' | 'words'>,
  message: string,
  byDefault = false,
): Promise<boolean> {
  const transformer = (isYes: boolean): string => words(isYes ? msg.yes : msg.no);
  return ask(surroundings, (options) =>
    confirmPrompt({ message, default: byDefault, transformer }, options),
  ).finally(dropTypedAhead);
}

export function password(surroundings: Surroundings, message: string): Promise<string> {
  return ask(surroundings, (options) => passwordPrompt({ message, mask: '*' }, options));
}
