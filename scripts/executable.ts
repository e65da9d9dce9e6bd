// Builds ngkv as one file in build/: for this machine, or with --all for every platform.
import { createHash } from 'node:crypto';
import { copyFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { build } from 'rolldown';
import { BUN_NOTICE, CACHE, PLATFORMS, type Platform, suffixOf, thisPlatform } from './build/bun';
import { chinese } from './build/chinese';
import { codeSplitting } from './build/chunks';
import { compileNgkv } from './build/compile';
import { carriedOnce, NOTICES, notices } from './build/packages';
import { rawText, STAND_INS, standIns } from './build/stand-ins';

const ROOT = join(__dirname, '..');
const OUT = join(ROOT, 'build');
const BUNDLE = join(CACHE, 'bundle');

/** The same bundler and stand-ins as for the npm package, so that both hold the same code. */
async function bundle(): Promise<void> {
  await build({
    input: join(ROOT, 'src/cli/startup/executable.mts'),
    platform: 'node',
    plugins: [standIns(STAND_INS), rawText, chinese, carriedOnce, notices(BUN_NOTICE)],
    output: { dir: BUNDLE, format: 'esm', cleanDir: true, polyfillRequire: false, codeSplitting },
  });
  copyFileSync(join(BUNDLE, NOTICES), join(OUT, NOTICES));
}

async function compileFor(platform: Platform, stem: string): Promise<string> {
  const name = stem + suffixOf(platform);
  await compileNgkv(join(BUNDLE, 'executable.js'), join(OUT, name), platform);
  console.log(`build/${name}`);
  return name;
}

/** As `sha256sum` writes it. */
function checksumOf(name: string): string {
  const hash = createHash('sha256').update(readFileSync(join(OUT, name)));
  return `${hash.digest('hex')}  ${name}\n`;
}

async function run(): Promise<void> {
  const { all } = parseArgs({ options: { all: { type: 'boolean' } } }).values;
  await bundle();
  if (!all) return void (await compileFor(thisPlatform(), 'ngkv'));
  const names: string[] = [];
  for (const platform of Object.keys(PLATFORMS) as Platform[])
    names.push(await compileFor(platform, `ngkv-${platform}`));
  writeFileSync(join(OUT, 'SHA256SUMS'), [...names, NOTICES].map(checksumOf).join(''));
}

run().catch((error) => {
  console.error(error.message);
  process.exitCode = 1;
});
