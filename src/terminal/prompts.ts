import { createPromptModule } from 'inquirer';
import { cancelled } from '../errors';
import { checkedInput } from './checked-input';

export interface Choice<T> {
  name: string;
  /** What stays on the screen once it is chosen. */
  short?: string;
  value: T;
}

const streams = { output: process.stderr };
const prompt = createPromptModule(streams);

/** Ctrl-C cancels the command. */
async function answerOf<T>(asking: Promise<T>): Promise<T> {
  try {
    return await asking;
  } catch (error) {
    throw /^(Exit|Abort)PromptError$/.test((error as Error).name) ? cancelled() : error;
  }
}

export async function confirm(message: string, byDefault = false): Promise<boolean> {
  return (await answerOf(prompt({ type: 'confirm', name: 'answer', message, default: byDefault }))).answer;
}

export async function password(message: string): Promise<string> {
  return (await answerOf(prompt({ type: 'password', name: 'answer', message, mask: '*' }))).answer;
}

export async function search<T>(message: string, choicesFor: (term: string) => Choice<T>[]): Promise<T> {
  const source = (term: string | undefined): Choice<T>[] => choicesFor(term?.trim() ?? '');
  return (await answerOf(prompt({ type: 'search', name: 'answer', message, source, pageSize: 10 }))).answer;
}

export function input(config: Parameters<typeof checkedInput>[0]): Promise<string> {
  return answerOf(checkedInput(config, streams));
}
