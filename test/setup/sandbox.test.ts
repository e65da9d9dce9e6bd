import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { onTestFinished, vi } from 'vitest';
import { seedDemo } from '../../src/sandbox/demo';
import { DAY, expect, proxyTo, startSandbox, sandboxTest as test } from '../support';
import { serverAt } from '../support/server';

const inside = (ngkv, flags, script, options) =>
  ngkv(['sandbox', ...flags, '--', 'sh', '-c', script], options);

async function serve(ngkv, flags) {
  const { child, seen } = ngkv.start(`sandbox --port 0 ${flags}`);
  onTestFinished(() => child.kill());
  await expect
    .poll(() => seen.stdout, { timeout: 30_000 })
    .toMatch(/^NODEGET_URL=http:\/\/127\.0\.0\.1:\d+\nNODEGET_TOKEN=\w{16}:\w{32}\n$/);
  return serverAt(...seen.stdout.match(/(?<==).*/g));
}

test('a command runs against it, and gives its exit code', async ({ ngkv }) => {
  expect(
    await inside(ngkv, [], 'ngkv key set app k v --create-ns 2>&- && ngkv key get app k; exit 42'),
  ).toMatchObject({
    code: 42,
    stdout: 'v\n',
  });
  expect((await inside(ngkv, [], 'kill -TERM $$')).code).toBe(143);
  expect((await ngkv('sandbox -- no-such-command')).code).toBe(2);
  expect(readdirSync(ngkv.home)).toEqual([]);
});

test('the demo is a fleet without errors, shown when there is no terminal', async ({ ngkv }) => {
  const { code, stdout } = await ngkv('sandbox --demo');
  expect([code, stdout.trim().split('\n').length]).toEqual([0, 14]);
  expect((await inside(ngkv, ['--demo'], 'ngkv doctor')).code).toBe(0);
});

test('the demo’s machines go on reporting, but for the dead one', async () => {
  const { sandbox, call } = await startSandbox();
  seedDemo(sandbox);
  const later = Date.now() + DAY;
  vi.useFakeTimers({ now: later, toFake: ['Date'] });
  onTestFinished(() => vi.useRealTimers());
  const uuids = [...sandbox.monitoring.agents.keys()];
  const rows = await call('agent_dynamic_summary_multi_last_query', { uuids, fields: [] });
  const silent = rows.filter(({ timestamp }) => timestamp < later);
  expect(rows).toHaveLength(14);
  expect(silent.map(({ uuid }) => sandbox.store.get(uuid, 'metadata_name'))).toEqual(['paris-1']);
});

test('inside, nothing reaches a saved context, a proxy or the real history', async ({
  ngkv,
  server,
}) => {
  const real = await proxyTo(server);
  await ngkv(`context add prod --url ${real.url}`, { stdin: server.token });
  const script = `
    ngkv ns create a; ngkv ns create b --context prod; echo "context: $?"
    NODEGET_URL=${real.url} NODEGET_TOKEN=${server.token} ngkv ns create c
    env -u NODEGET_URL -u NODEGET_TOKEN http_proxy=${real.url} ngkv ns create d
    ngkv ns list; ngkv history | wc -l; env | grep -ci _proxy=`;
  const { stdout } = await inside(ngkv, [], script, {
    env: { NGKV_CONTEXT: 'prod', HTTP_PROXY: real.url, NODEGET_TOKEN_FILE: 'missing' },
  });
  expect(stdout).toBe('context: 2\na\tother\nc\tother\nd\tother\n3\n0\n');
  expect([real.requests, existsSync(join(ngkv.home, 'state'))]).toEqual([[], false]);
});

test('when full it refuses new keys, and still overwrites', async ({ ngkv }) => {
  const server = await serve(ngkv, '--max-keys 3');
  await server.seed({ app: { a: 1, b: 2 } });
  await expect(server.seed({ app: { c: 3 } })).rejects.toThrow('the sandbox is full');
  await server.seed({ app: { a: 4 } });
  expect(await server.dump()).toEqual({ app: { a: 4, b: 2 } });
});

test('or evicts the oldest key written, but never a marker', async ({ ngkv }) => {
  const server = await serve(ngkv, '--max-keys 3 --when-full evict');
  for (const values of [{ a: 1, b: 2 }, { a: 3 }, { c: 4 }]) await server.seed({ app: values });
  expect(await server.dump()).toEqual({ app: { a: 3, c: 4 } });
  await server.seed({ two: {}, three: {} });
  await expect(server.seed({ four: {} })).rejects.toThrow('the sandbox is full');
  expect(await server.dump()).toEqual({ app: {}, two: {}, three: {} });
});

test('keys expire, markers do not, and an expired key makes room', async ({ ngkv }) => {
  const server = await serve(ngkv, '--max-keys 2 --ttl 300ms');
  const [, , stored] = await server.batch([
    ['kv_create', { namespace: 'app' }],
    ['kv_set_value', { namespace: 'app', key: 'a', value: 1 }],
    ['kv_get_value', { namespace: 'app', key: 'a' }],
  ]);
  expect(stored).toBe(1);
  await expect.poll(server.dump, { timeout: 30_000 }).toEqual({ app: {} });
  expect(await server.call('kv_set_value', { namespace: 'app', key: 'b', value: 2 })).toEqual({
    success: true,
  });
});
