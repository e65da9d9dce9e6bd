import { createPromptModule } from 'inquirer';
import { ask } from './keyboard';

/** Keys that were typed before the question appeared never answer it. */
export async function confirm(message: string, byDefault = false): Promise<boolean> {
  const question = { type: 'confirm', name: 'answer', message, default: byDefault } as const;
  return (await ask((options) => createPromptModule(options)(question))).answer;
}

export async function password(message: string): Promise<string> {
  const question = { type: 'password', name: 'answer', message, mask: '*' } as const;
  return (await ask((options) => createPromptModule(options)(question))).answer;
}
