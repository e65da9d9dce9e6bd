import { readFileSync } from 'node:fs';
import type { Plugin } from 'rolldown';
import { packageOf } from './packages';

interface StandIn {
  library: string;
  /** As the library names it. */
  module: string;
  source: string;
}

const EVENTS = `exports.EventEmitter = class {
  heard = new Map();
  on(event, listener) {
    this.heard.set(event, [...(this.heard.get(event) ?? []), listener]);
    return this;
  }
  emit(event, ...values) {
    for (const listener of this.heard.get(event) ?? []) listener.apply(this, values);
  }
  listenerCount(event) {
    return this.heard.get(event)?.length ?? 0;
  }
};`;

const ASSERT = `module.exports = (holds, message = 'An assertion of undici failed.') => {
  if (!holds) throw Object.assign(new Error(message), { code: 'ERR_ASSERTION' });
};`;

/** What libraries bring along for features that ngkv does not use, or does better itself. */
export const STAND_INS: StandIn[] = [
  // HTTP/2 and form bodies.
  { library: 'undici', module: 'node:http2', source: 'module.exports = { constants: {} };' },
  { library: 'undici', module: '../web/fetch/body.js', source: 'module.exports = {};' },
  // It wants a constant from the one and a function from the other, and both are slow to load.
  {
    library: 'undici',
    module: 'node:http',
    source: 'module.exports = { maxHeaderSize: 16_384, IncomingMessage: class {} };',
  },
  { library: 'undici', module: 'node:assert', source: ASSERT },
  // Subcommands that are programs of their own.
  ...['node:child_process', 'node:fs', 'node:path'].map((module) => ({
    library: 'commander',
    module,
    source: 'module.exports = {};',
  })),
  // It needs three methods, and the executable takes longer to load the module than to parse a line.
  { library: 'commander', module: 'node:events', source: EVENTS },
  // The global is the same object, and needs no loading.
  { library: 'commander', module: 'node:process', source: 'module.exports = process;' },
  // ngkv decides on colour itself. Finding it out loads `node:os` and `node:tty`.
  { library: 'chalk', module: '#supports-color', source: 'export default {};' },
  // It packs a workbook in worker threads, which cost more to start than they save.
  {
    library: 'write-excel-file',
    module: '../zip/zipToArrayBuffer.js',
    source:
      "import { zipSync } from 'fflate'; export default async (files) => zipSync(files).buffer;",
  },
  // Its own measure predates many emoji.
  {
    library: 'cli-table3',
    module: 'string-width',
    source: "module.exports = require('fast-string-width').default;",
  },
];

/** Gives libraries their stand-ins. One that is never asked for fails the build: it is outdated. */
export function standIns(all: StandIn[]): Plugin {
  const idOf = ({ library, module }: StandIn): string => `\0stand-in:${library}:${module}`;
  return {
    name: 'stand-ins',
    resolveId(id, importer = '') {
      const library = packageOf(importer)?.name;
      const standIn = all.find((each) => each.module === id && each.library === library);
      return standIn && idOf(standIn);
    },
    load: (id) => all.find((standIn) => idOf(standIn) === id)?.source,
    generateBundle() {
      const unused = all.find((standIn) => !this.getModuleInfo(idOf(standIn)));
      if (unused)
        this.error(`The stand-in for ${unused.module} matches nothing in ${unused.library}.`);
    },
  };
}

/** Fails the build unless a file that is injected in place of a global ends up in the bundle. */
export function mustBeBundled(path: string): Plugin {
  return {
    name: 'must-be-bundled',
    generateBundle() {
      if (!this.getModuleInfo(path)) this.error(`The stand-in ${path} matches nothing.`);
    },
  };
}

/** `import text from './file?raw'`, as Vite has it. */
export const rawText: Plugin = {
  name: 'raw-text',
  load: (id) =>
    id.endsWith('?raw')
      ? { code: readFileSync(id.slice(0, -'?raw'.length), 'utf8'), moduleType: 'text' }
      : null,
};
