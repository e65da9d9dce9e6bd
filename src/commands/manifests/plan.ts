import { command } from '../define';
import { NO_VALIDATE } from '../options';
import { COMPARING, FILES } from './options';

export const plan = command({
  name: 'plan',
  summary: 'Show what apply would change, and save that plan for review',
  description:
    'A saved plan holds no secret and no private value, so it can be a CI artifact. ' +
    '`ngkv apply PLAN` makes exactly its changes, or none if a key has changed since.',
  arguments: [FILES],
  options: [
    { flags: '-o, --output <file>', help: 'save the plan to this file', complete: 'file' },
    { flags: '--format <format>', help: 'how to print the plan', choices: ['text', 'markdown'] },
    ...COMPARING,
    NO_VALIDATE,
  ],
  examples: ['ngkv plan nodeget.yaml -o plan.json', 'ngkv plan nodeget.yaml --format markdown'],
}).runs(async () => (await import('./plan.run')).plan);
