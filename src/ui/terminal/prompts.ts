import confirmPrompt from '@inquirer/confirm';
import passwordPrompt from '@inquirer/password';
import type { Surroundings } from '../../core/surroundings';
import { ask, dropTypedAhead } from './keyboard';

/** Keys that were typed before the question appeared never answer it. */
export function confirm(
  surroundings: Surroundings,
  message: string,
  byDefault = false,
): Promise<boolean> {
  return ask(surroundings, (options) =>
    confirmPrompt({ message, default: byDefault }, options),
  ).finally(dropTypedAhead);
}

export function password(surroundings: Surroundings, message: string): Promise<string> {
  return ask(surroundings, (options) => passwordPrompt({ message, mask: '*' }, options));
}
