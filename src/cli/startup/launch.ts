import { readFileSync } from 'node:fs';
import { Script } from 'node:vm';
import { readCache, writeCache } from './code-cache';

// Compiling the bundle would take longer than most commands do, so the build saves V8's compiled
// code beside each file. Node.js 20 cannot use such a cache by itself.

interface Chunk {
  script: Script;
  module: { exports: unknown };
}

const loaded = new Map<string, Chunk>();

/** Saves what has been compiled so far, for the runs to come. */
export function saveCaches(): void {
  for (const [path, { script }] of loaded) writeCache(path, script.createCachedData());
}

/** `require` for the bundle's own files. */
export function load(name: string): unknown {
  if (!name.startsWith('./')) return require(name);
  const path = __dirname + name.slice(1);
  let chunk = loaded.get(path);
  if (!chunk) {
    const source = readFileSync(path);
    const wrapped = `(function (module, exports, require, __dirname) {${source}\n})`;
    const script = new Script(wrapped, { filename: path, cachedData: readCache(path, source) });
    chunk = { script, module: { exports: {} } };
    loaded.set(path, chunk);
    chunk.script.runInThisContext()(chunk.module, chunk.module.exports, load, __dirname);
  }
  return chunk.module.exports;
}

export function launch(words: string[]): Promise<void> {
  return (load('./run.js') as typeof import('./run')).run(words);
}
