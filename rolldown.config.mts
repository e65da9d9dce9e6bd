import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { defineConfig, type Plugin } from 'rolldown';

const here = (path: string): string => fileURLToPath(new URL(path, import.meta.url));

/** What a library brings along for a feature that ngkv does not use: HTTP/2, form bodies, external subcommands. */
const UNUSED = [
  {
    library: /node_modules.undici./,
    module: 'node:http2',
    standIn: 'module.exports = { constants: {} };',
  },
  {
    library: /node_modules.undici./,
    module: '../web/fetch/body.js',
    standIn: 'module.exports = {};',
  },
  {
    library: /node_modules.commander./,
    module: 'node:child_process',
    standIn: 'module.exports = {};',
  },
];

const leaveOutUnused: Plugin = {
  name: 'leave-out-unused',
  resolveId: (id, importer = '') =>
    UNUSED.some(({ library, module }) => id === module && library.test(importer))
      ? `\0${id}`
      : null,
  load: (id) => UNUSED.find(({ module }) => id === `\0${module}`)?.standIn,
};

/** ngkv runs without the cache too, only slower, so a machine on which this fails still gets its build. */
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

// CommonJS starts faster than ES modules do, and every `import()` becomes a file that is read only when needed.
export default defineConfig({
  input: ['src/main.ts', 'src/startup/launch.ts'],
  platform: 'node',
  plugins: [leaveOutUnused, warmCache],
  resolve: { alias: { 'string-width': here('src/startup/string-width.cts') } },
  transform: { inject: { WebAssembly: here('src/startup/web-assembly.ts') } },
  output: {
    dir: 'dist',
    format: 'cjs',
    cleanDir: true,
    dynamicImportInCjs: false,
    comments: { legal: true, jsdoc: false, annotation: false },
    minify: { compress: true, mangle: false },
  },
});
