import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { defineConfig, type Plugin } from 'rolldown';
import { chinese } from './scripts/build/chinese';
import { codeSplitting } from './scripts/build/chunks';
import { carriedOnce, notices } from './scripts/build/packages';
import { mustBeBundled, rawText, STAND_INS, standIns } from './scripts/build/stand-ins';

const here = (path: string): string => fileURLToPath(new URL(path, import.meta.url));

const WEB_ASSEMBLY = here('src/cli/startup/web-assembly.ts');

/** ngkv runs without the cache too, only slower, so a failure here does not fail the build. */
const warmCache: Plugin = {
  name: 'warm-cache',
  closeBundle() {
    const { status, stderr } = spawnSync(
      process.execPath,
      ['--import', 'tsx', here('scripts/warm-cache.ts')],
      {
        cwd: here('.'),
        timeout: 60_000,
      },
    );
    if (status !== 0)
      this.warn(`No code cache was made, so ngkv will start more slowly.\n${stderr}`);
  },
};

// CommonJS starts faster than ES modules do, and every `import()` becomes a file that is read
// only when needed.
export default defineConfig({
  input: ['src/cli/startup/run.ts', 'src/cli/startup/launch.ts'],
  platform: 'node',
  plugins: [
    standIns(STAND_INS),
    mustBeBundled(WEB_ASSEMBLY),
    rawText,
    chinese,
    carriedOnce,
    notices(),
    warmCache,
  ],
  transform: { inject: { WebAssembly: WEB_ASSEMBLY } },
  output: {
    dir: 'dist',
    format: 'cjs',
    cleanDir: true,
    codeSplitting,
    dynamicImportInCjs: false,
    comments: { legal: true, jsdoc: false, annotation: false },
    minify: { compress: true, mangle: false },
  },
});
