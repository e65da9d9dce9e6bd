import { join } from 'node:path';
import { build } from 'rolldown';
import { suffixOf, thisPlatform } from '../scripts/build/bun';
import { compile } from '../scripts/build/compile';

export interface Build {
  name: string;
  /** The words that start ngkv. */
  ngkv: readonly string[];
  /** The words that start the bare client, on the same runtime. */
  bare: readonly string[];
}

const ROOT = join(__dirname, '..');
export const PACKAGE = [process.execPath, join(ROOT, 'bin/ngkv.js')] as const;

/**
 * The executable, then the npm package. The bare client is built in `folder`, as each of them is.
 */
export async function prepareBuilds(folder: string): Promise<[Build, Build]> {
  const suffix = suffixOf(thisPlatform());
  const [script, compiled] = [join(folder, 'bare.cjs'), join(folder, `bare${suffix}`)];
  await build({
    input: join(__dirname, 'bare-client.ts'),
    platform: 'node',
    output: { file: script, format: 'cjs', dynamicImportInCjs: false },
  });
  compile(script, compiled);
  return [
    { name: 'Executable', ngkv: [join(ROOT, `build/ngkv${suffix}`)], bare: [compiled] },
    { name: 'npm package', ngkv: PACKAGE, bare: [process.execPath, script] },
  ];
}
