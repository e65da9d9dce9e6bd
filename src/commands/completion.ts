import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Context } from '../cli/context';

const FILES = { bash: 'ngkv.bash', zsh: '_ngkv', fish: 'ngkv.fish' };

export async function completion(
  { out }: Context,
  { shell }: { shell: keyof typeof FILES },
): Promise<void> {
  out.write(readFileSync(join(__dirname, '..', 'completions', FILES[shell]), 'utf8'));
}
