import { readFileSync } from 'node:fs';
import { join } from 'node:path';

const FILES = { bash: 'ngkv.bash', zsh: '_ngkv', fish: 'ngkv.fish' };

/** The script that teaches a shell to ask ngkv for completions. */
export function completionScript(shell: keyof typeof FILES): string {
  return readFileSync(join(__dirname, '..', 'completions', FILES[shell]), 'utf8');
}
