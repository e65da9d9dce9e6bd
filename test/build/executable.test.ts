import { copyFileSync, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { vi } from 'vitest';
import { describe, expect, proxyTo, test } from '../support';
import { IS_EXECUTABLE, NGKV, NGKV_IN_SHELL, start } from '../support/cli';

test('nothing in the working folder sets a variable or runs code', async ({ server, ngkv }) => {
  const other = await proxyTo(server);
  for (const name of ['.env', '.env.local', '.env.development', '.env.production'])
    ngkv.file(name, `NODEGET_URL=${other.url}\n`);
  ngkv.file('trap.js', "require('node:fs').writeFileSync('sprung', '');");
  ngkv.file('bunfig.toml', 'preload = ["./trap.js"]\n');
  ngkv.file('package.json', '{"main": ');
  ngkv.file('tsconfig.json', '{"compilerOptions": {"paths": {"*": ["./trap.js"]}}}');
  const run = await ngkv('ns list --json', { env: { NODEGET_URL: undefined } });
  expect([run.code, run.error.message]).toEqual([2, 'No server is set.']);
  expect([other.requests, existsSync(join(ngkv.home, 'sprung'))]).toEqual([[], false]);
});

test.for(['--version', 'nonsense 2>&1', 'key set app k 1 --create-ns 2>&1'])(
  'after ngkv %s, the next program can fill the same pipe',
  async (words, { ngkv }) => {
    const writers = `${NGKV_IN_SHELL} ${words}; head -c 1000000 /dev/zero; echo $? >done`;
    // The reader holds back until the writer has failed, or has had a second to fill the pipe.
    const reader = 'for i in {1..20}; do [ -e done ] || sleep 0.05; done; tr -cd "\\0" | wc -c';
    const script = `{ ${writers}; } | { ${reader}; }`;
    const run = await start('bash', ['--norc', '-c', script], { cwd: ngkv.home, env: ngkv.env })
      .done;
    expect([Number(run.stdout), run.stderr]).toEqual([1_000_000, '']);
  },
);

describe.runIf(IS_EXECUTABLE)('the executable', () => {
  test('works alone in a folder, with no Node.js', async ({ ngkv }) => {
    const copy = join(ngkv.home, 'alone');
    copyFileSync(NGKV[0], copy);
    const script = 'ngkv completion fish && ngkv agent list';
    const words = ['sandbox', '--demo', '--', '/bin/sh', '-c', script];
    const env = { ...ngkv.env, PATH: join(ngkv.home, 'nothing') };
    const run = await start(copy, words, { cwd: ngkv.home, env }).done;
    expect([run.code, run.stdout]).toEqual([0, expect.stringMatching(/complete .*oslo-1/s)]);
  });

  test("leaves the runtime's own flags to ngkv", async ({ ngkv }) => {
    expect((await ngkv('--help')).stdout).toContain('Usage: ngkv');
    for (const flag of ['--revision', '--eval=1', '--inspect'])
      expect((await ngkv(flag)).code).toBe(2);
  });

  test('reports a crash to no host', async ({ server, ngkv }) => {
    // Bun hands its report to curl. On Linux it does so only when asked; elsewhere, always.
    ngkv.file('bin/curl', '#!/bin/sh\necho "$@" > "$HOME/reported"', 0o755);
    const env = { PATH: join(ngkv.home, 'bin'), BUN_ENABLE_CRASH_REPORTING: '1' };
    const crashing = await proxyTo(server, () => void running.child.kill('SIGSEGV'));
    const running = ngkv.start('ns list', { env: { ...env, ...crashing.env } });
    await running.done;
    const reported = () => readFileSync(join(ngkv.home, 'reported'), 'utf8');
    await vi.waitFor(
      () => expect(reported()).toMatch(/^-\w+ file:\/\/\/no-reports\/\S+\n$/),
      60_000,
    );
  });
});
