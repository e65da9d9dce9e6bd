import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from '../support';
import { IS_EXECUTABLE, ROOT, start } from '../support/cli';

/** Counts the scripts that V8 took from a cache. */
const SPY = `
  const vm = require('node:vm');
  let used = 0;
  vm.Script = class extends vm.Script {
    constructor(...all) {
      super(...all);
      if (this.cachedDataRejected === false) used++;
    }
  };
  process.on('exit', () => console.error(used));`;

/** Runs a copy of the package, after `change` has had each of its files that end in `suffix`. */
async function runChanged(ngkv, suffix, change, prelude = '') {
  for (const folder of ['bin', 'dist'])
    cpSync(join(ROOT, folder), join(ngkv.home, folder), { recursive: true });
  const dist = join(ngkv.home, 'dist');
  for (const name of readdirSync(dist)) if (name.endsWith(suffix)) change(join(dist, name));
  const words = ['-r', `./${ngkv.file('spy.cjs', prelude + SPY)}`, 'bin/ngkv.js', '--help'];
  const run = await start(process.execPath, words, { cwd: ngkv.home, env: ngkv.env }).done;
  expect(run.code, run.stderr).toBe(0);
  return { help: run.stdout, used: Number(run.stderr) };
}

const rewriting = (change) => (path) => writeFileSync(path, change(readFileSync(path)));
const overwriting = (share) =>
  rewriting((bytes) =>
    bytes.fill(0xab, (bytes.length * share) | 0, (bytes.length * share + 9) | 0),
  );

function toFolder(path) {
  rmSync(path);
  mkdirSync(path);
}

describe.skipIf(IS_EXECUTABLE)('the code cache', () => {
  test('is used when it is sound', async ({ ngkv }) => {
    expect((await runChanged(ngkv, '.cache', () => {})).used).toBeGreaterThan(0);
  });

  test.for([
    ['missing', rmSync],
    ['a folder', toFolder],
    ['empty', rewriting(() => '')],
    ['cut short', rewriting((bytes) => bytes.subarray(0, -100))],
    ['damaged in the middle', overwriting(0.5)],
    ['damaged near the end', overwriting(0.9)],
  ])('is passed over when it is %s', async ([, change], { ngkv }) => {
    const run = await runChanged(ngkv, '.cache', change);
    expect(run).toEqual({ help: expect.stringContaining('Usage:'), used: 0 });
  });

  test('is passed over by another version of Node.js', async ({ ngkv }) => {
    const other = "Object.defineProperty(process, 'version', { value: 'v20.0.0' });";
    expect((await runChanged(ngkv, '.cache', () => {}, other)).used).toBe(0);
  });

  test('does not hide a change to its source of the same length', async ({ ngkv }) => {
    const change = rewriting((bytes) => String(bytes).replaceAll('Usage:', 'Usual:'));
    expect((await runChanged(ngkv, '.js', change)).help).toContain('Usual:');
  });
});
