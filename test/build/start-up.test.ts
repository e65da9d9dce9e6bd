import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from '../support';
import { IS_EXECUTABLE } from '../support/cli';

// Starting is most of a short call. These tests notice what would slow it, without a clock. They
// watch the npm package, whose files are split as the executable's are.

/** Notes the files that are read, the built-in modules that they ask for, and the streams used. */
const PROBE = `
const [fs, Module] = [require('node:fs'), require('node:module')];
const [{ readFileSync }, { require: load }] = [fs, Module.prototype];
const used = { files: [], builtIn: [], streams: [] };
fs.readFileSync = (path, ...rest) => {
  if (/dist.[^/]+[.]js$/.test(path)) used.files.push(path);
  return readFileSync(path, ...rest);
};
Module.prototype.require = function (name) {
  // The executable has its own HTTP client, and no code cache to load.
  const isShared = /^(?!undici-|client-|dialer-|launch)/.test(used.files.at(-1)?.split(/dist./).at(-1) ?? 'launch');
  if (isShared && Module.isBuiltin(name)) used.builtIn.push(name);
  return load.call(this, name);
};
const { getBuiltinModule } = process;
process.getBuiltinModule = (name) => used.builtIn.push(name) && getBuiltinModule(name);
for (const name of ['stdin', 'stdout', 'stderr']) {
  const { get } = Object.getOwnPropertyDescriptor(process, name);
  Object.defineProperty(process, name, { get: () => used.streams.push(name) && get() });
}
process.on('exit', () => fs.writeFileSync('used.json', JSON.stringify(used)));
`;

async function usedBy(ngkv, words: string, env = {}, stdio = 'pipe') {
  const NODE_OPTIONS = `--require ./${ngkv.file('probe.js', PROBE)}`;
  const run = await ngkv(words, { env: { ...env, NODE_OPTIONS }, stdio });
  expect(run.code, run.stderr).toBe(0);
  return JSON.parse(readFileSync(join(ngkv.home, 'used.json'), 'utf8'));
}

describe.skipIf(IS_EXECUTABLE)('a short call', () => {
  test.for([
    ['--help', 6],
    ['key get app k', 11],
    ['key set app k 2', 15],
  ] as const)('%s loads little, and builds no stream', async ([words, most], { server, ngkv }) => {
    await server.seed({ app: { k: 1 } });
    const { files, builtIn, streams } = await usedBy(ngkv, words);
    expect(files.length, files.join('\n')).toBeLessThanOrEqual(most);
    expect(new Set(builtIn)).toEqual(new Set(['node:fs', 'node:path']));
    expect(streams).toEqual([]);
  });

  test('loads no more when its output goes to /dev/null', async ({ ngkv }) => {
    const { builtIn } = await usedBy(ngkv, '--version', {}, 'ignore');
    expect(new Set(builtIn)).toEqual(new Set(['node:fs', 'node:path']));
  });

  test('loads the Chinese text only in Chinese, as one file', async ({ ngkv }) => {
    const { files: english } = await usedBy(ngkv, '--help');
    const { files: chinese } = await usedBy(ngkv, '--help', { NGKV_LANG: 'zh' });
    expect(chinese.filter((file) => !english.includes(file))).toEqual([
      expect.stringContaining('chinese'),
    ]);
  });
});
