import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'rolldown';
import { carriedOnce, NOTICES, notices } from '../../scripts/build/packages';
import { mustBeBundled, standIns } from '../../scripts/build/stand-ins';
import { expect, test } from '../support';
import { ROOT } from '../support/cli';

/** Bundles a program that uses these packages, each of which is `folder: source`. */
function bundle(ngkv, packages, plugin) {
  for (const [folder, source] of Object.entries(packages)) {
    ngkv.file(`node_modules/${folder}/index.js`, source);
    ngkv.file(`node_modules/${folder}/package.json`, '{"version": "1.2.3"}');
  }
  const input = join(ngkv.home, ngkv.file('main.js', "require('a'); require('b');"));
  return build({ input, plugins: [plugin], write: false });
}

const PLAIN = { a: "require('b');", b: 'console.log(1);' };

test('a package that is bundled twice fails the build', async ({ ngkv }) => {
  await bundle(ngkv, PLAIN, carriedOnce);
  const twice = { ...PLAIN, 'a/node_modules/b': 'console.log(2);' };
  await expect(bundle(ngkv, twice, carriedOnce)).rejects.toThrow(/bundled twice/);
});

test('a stand-in that matches nothing fails the build', async ({ ngkv }) => {
  const standIn = (library) => standIns([{ library, module: 'b', source: 'console.log(3);' }]);
  expect((await bundle(ngkv, PLAIN, standIn('a'))).output[0].code).toContain('log(3)');
  await expect(bundle(ngkv, PLAIN, standIn('b'))).rejects.toThrow(/matches nothing in b/);
  await expect(bundle(ngkv, PLAIN, mustBeBundled('/none.ts'))).rejects.toThrow(/matches nothing/);
});

test('a package without a licence fails the build', async ({ ngkv }) => {
  await expect(bundle(ngkv, PLAIN, notices())).rejects.toThrow(/a has no licence/);
});

test.for(['commander', 'undici', 'smart-buffer'])('the notices hold the licence of %s', (name) => {
  const licence = readFileSync(join(ROOT, 'node_modules', name, 'LICENSE'), 'utf8').trim();
  expect(readFileSync(join(ROOT, 'dist', NOTICES), 'utf8')).toContain(licence);
});
