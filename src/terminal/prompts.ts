import confirmPrompt from '@inquirer/confirm';
import passwordPrompt from '@inquirer/password';
import { ask } from './keyboard';

/** Keys that were typed before the question appeared never answer it. */
export function confirm(message: string, byDefault = false): Promise<boolean> {
  return ask((options) => confirmPrompt({ message, default: byDefault }, options));
}

export function password(message: string): Promise<string> {
  return ask((options) => passwordPrompt({ message, mask: '*' }, options));
}
