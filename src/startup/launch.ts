import { existsSync, readFileSync } from 'node:fs';
import { Script } from 'node:vm';

// Compiling the bundle would take longer than most commands do, so the build saves V8's compiled code beside each
// file. Node.js 20 cannot use such a cache by itself. V8 ignores one that another version made.

interface Chunk {
  script: Script;
  module: { exports: unknown };
}

export const loaded = new Map<string, Chunk>();

export function cacheOf(path: string): string {
  return `${path}.cache`;
}

/** `require` for the bundle's own files. */
export function load(name: string): unknown {
  if (!name.startsWith('./')) return require(name);
  const path = __dirname + name.slice(1);
  let chunk = loaded.get(path);
  if (!chunk) {
    const source = `(function (module, exports, require, __dirname) {${readFileSync(path, 'utf8')}\n})`;
    const cachedData = existsSync(cacheOf(path)) ? readFileSync(cacheOf(path)) : undefined;
    chunk = { script: new Script(source, { filename: path, cachedData }), module: { exports: {} } };
    loaded.set(path, chunk);
    chunk.script.runInThisContext()(chunk.module, chunk.module.exports, load, __dirname);
  }
  return chunk.module.exports;
}

export function launch(words: string[]): Promise<void> {
  return (load('./main.js') as typeof import('../main')).main(words);
}
