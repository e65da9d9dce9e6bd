import { expect, proxyTo, test } from '../support';
import { answerWith, bulkWrite, expectError, onWrites } from './support';

test('Ctrl-C in a long write stops the sending, and still reports', async ({ server, ngkv }) => {
  const work = await bulkWrite(server, ngkv, 2100);
  const proxy = await onWrites(server, async ({ n, forward }) => {
    const answer = await forward();
    if (n === 8) running.child.kill('SIGINT');
    return n < 5 ? answer : undefined;
  });
  const running = ngkv.start(work.words, proxy);
  const run = await work.checked(await running.done);
  expectError(
    run,
    server,
    130,
    /Interrupted.*1000 applied, 1000 unknown, 100 skipped/,
    /again to finish/,
  );
  await work.finish();
});

test('Ctrl-C during a back-off sends nothing more', async ({ server, ngkv }) => {
  const work = await bulkWrite(server, ngkv);
  const proxy = await onWrites(server, answerWith(429, '', { 'retry-after': '600' }));
  const running = ngkv.start([...work.words, '--timeout', '1h'], proxy);
  await expect.poll(() => running.seen.stderr, { timeout: 60_000 }).toContain('→ 429');
  running.child.kill('SIGINT');
  const run = await work.checked(await running.done);
  expect([run.code, run.error.message, proxy.writes.length]).toEqual([
    130,
    expect.stringContaining('Nothing was changed'),
    1,
  ]);
});

test('Ctrl-C during a read ends the run', async ({ server, ngkv }) => {
  const running = ngkv.start(
    'key set app k 1',
    await proxyTo(server, () => void running.child.kill('SIGINT')),
  );
  expect(await running.done).toEqual({ code: 130, stdout: '', stderr: '' });
});

test.for(['SIGKILL', 'SIGTERM'])(
  'a write cut short by %s can be undone, or finished',
  async (signal, { server, ngkv }) => {
    const work = await bulkWrite(server, ngkv);
    const proxy = await onWrites(server, async ({ n, calls, forward }) => {
      if (n > 1) return forward();
      await forward(JSON.stringify(calls[0]));
      running.child.kill(signal);
    });
    const running = ngkv.start(work.words, proxy);
    expect([(await running.done).code, await server.dump()]).toEqual([
      signal,
      { app: { k0: 'v0' } },
    ]);
    expect([(await ngkv('undo --yes', proxy)).code, await server.dump()]).toEqual([0, { app: {} }]);
    await work.finish();
  },
);
