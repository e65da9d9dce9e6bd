import { join } from 'node:path';
import { expect, test } from '../support';
import { IS_EXECUTABLE } from '../support/cli';

/** The `env` in which Node.js takes this machine for Windows, with a script in place of cmd.exe. */
function asWindows(ngkv, script) {
  const preload = ngkv.file('win.js', "Object.defineProperty(process,'platform',{value:'win32'})");
  const comspec = join(ngkv.home, ngkv.file('cmd.exe', `#!/bin/sh\n${script}`, 0o700));
  return { NODE_OPTIONS: `--require ./${preload}`, comspec, TEMP: ngkv.home, PATHEXT: '.cmd' };
}

test.skipIf(IS_EXECUTABLE)('the sandbox starts a .cmd file through cmd.exe', async ({ ngkv }) => {
  const env = asWindows(ngkv, 'echo "$@"');
  const tool = join(ngkv.home, ngkv.file('tool.cmd', '@echo off'));
  const { stdout, stderr } = await ngkv(['sandbox', '--', tool, 'a&b'], { env });
  expect(stdout, stderr).toMatch(/^\/d .*\/c ".*tool\.cmd.*a\^?&b/m);
});

test.skipIf(IS_EXECUTABLE)('a missing editor is no cancel on Windows', async ({ ngkv, server }) => {
  await server.seed({ app: { k: 1 } });
  const env = asWindows(ngkv, 'exit 1');
  const edit = (EDITOR) => ngkv('key edit app k', { env: { ...env, EDITOR } });
  const { code, stderr } = await edit('absent --wait');
  expect([code, stderr]).toEqual([2, expect.stringContaining('was not found')]);
  const present = join(ngkv.home, ngkv.file('my editor.cmd', ''));
  expect((await edit(`"${present}" --wait`)).stderr).toContain('The editor ended with exit code 1');
});
