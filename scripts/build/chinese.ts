import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import type { Plugin } from 'rolldown';

const ROOT = join(__dirname, '../..');
const MODULE = 'virtual:chinese';

export const ENGLISH_FILE = /messages\.ts$/;
export const CHINESE_FILE = /(messages|help)\.zh\.ts$/;

export function sourceFiles(name: RegExp): string[] {
  const files = readdirSync(join(ROOT, 'src'), { recursive: true, encoding: 'utf8' });
  return files
    .filter((file) => name.test(file))
    .sort()
    .map((file) => join(ROOT, 'src', file));
}

/**
 * Gathers all Chinese text into one module, which only a Chinese run loads. The build fails if a
 * translation is missing.
 */
export const chinese: Plugin = {
  name: 'chinese',
  resolveId: (id) => (id === MODULE ? `\0${MODULE}` : null),
  load(id) {
    if (id !== `\0${MODULE}`) return null;
    const check = ['--import', 'tsx', join(ROOT, 'scripts/check-translations.ts')];
    const { status, stderr } = spawnSync(process.execPath, check, { cwd: ROOT });
    if (status !== 0) this.error(String(stderr));
    const files = sourceFiles(CHINESE_FILE);
    const imports = files.map((file, i) => `import t${i} from ${JSON.stringify(file)};`);
    return `${imports.join('\n')}\nexport default [${files.map((_, i) => `t${i}`).join(', ')}];`;
  },
};
