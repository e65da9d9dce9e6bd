import { fileURLToPath } from 'node:url';
import { defineConfig } from 'rolldown';

// CommonJS starts faster than ES modules do, and every `import()` becomes a file that is read only when needed.
export default defineConfig({
  input: 'src/main.ts',
  platform: 'node',
  resolve: { alias: { 'string-width': fileURLToPath(new URL('src/terminal/string-width.cts', import.meta.url)) } },
  output: { dir: 'dist', format: 'cjs', cleanDir: true, dynamicImportInCjs: false },
});
