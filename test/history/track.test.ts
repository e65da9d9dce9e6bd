import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { MARKER } from '../../src/core/conventions/namespaces';
import { onWrites, refuse } from '../faults/support';
import { expect, kvLimit, OSLO, proxyTo, SOME_TOKEN, test, wavesTo } from '../support';
import { shell } from '../support/shell';
import { inTerminal } from '../support/terminal';
import { everythingOnDisk, history } from './disk';

const STORE = {
  global: { database_limit_task: 60_000, inited: true },
  app: { a: 1, b: null },
  [OSLO]: { metadata_name: 'oslo-1', private_remark: 'rack 4' },
};

/** What a run found, as `namespace/key before after`. */
async function found(ngkv, flags = '', options = {}) {
  const { code, json, stderr } = await ngkv(`track --json${flags}`, options);
  expect(code, stderr).toBe(0);
  return json.changes.map(({ op, namespace, key, before, after }) =>
    key === undefined ? `${op} ${namespace}` : `${namespace}/${key} ${before} ${after}`,
  );
}

async function tracking(ngkv, server, data = STORE) {
  await server.seed(data);
  expect(await found(ngkv)).toEqual([]);
}

function stateFiles(ngkv) {
  const paths = readdirSync(ngkv.env.XDG_STATE_HOME, { recursive: true }).map((name) =>
    join(ngkv.env.XDG_STATE_HOME, name),
  );
  return paths.filter((path) => statSync(path).isFile());
}

test('with nothing new it is silent, records nothing and takes two round trips', async ({
  ngkv,
  server,
}) => {
  await server.seed(STORE);
  const proxy = await wavesTo(server);
  await ngkv('track', proxy);
  expect(await ngkv('track --exit-code', proxy)).toMatchObject({ code: 0, stdout: '', stderr: '' });
  expect([proxy.waves(), await history(ngkv)]).toEqual([4, []]);
  expect(stateFiles(ngkv).map((path) => statSync(path).mode & 0o777)).toEqual([0o600]);
});

test("it shows and records others' changes, which only their ID undoes", async ({
  ngkv,
  server,
}) => {
  await tracking(ngkv, server);
  await server.seed({ global: { database_limit_task: 0, inited: false }, fresh: { k: 1 } });
  await server.call('kv_delete_namespace', { namespace: OSLO });
  await server.call('kv_delete_key', { namespace: 'app', key: 'b' });
  const { code, stdout, stderr } = await ngkv('track --exit-code');
  expect(code).toBe(8);
  expect(stdout).toContain(`- oslo-1 (${OSLO}): the whole namespace, with 2 keys`);
  expect(stdout).not.toContain('inited');
  expect(stderr).toMatch(/database_limit_task: 0 is not valid/);
  const [entry] = await history(ngkv);
  expect(entry).toMatchObject({ elsewhere: true, since: expect.any(String) });
  expect(entry.since < entry.time).toBe(true);

  expect((await ngkv('undo --yes')).code).toBe(3);
  expect((await ngkv(`undo ${entry.id} --yes`)).code).toBe(0);
  expect(await server.dump()).toEqual({ ...STORE, global: { ...STORE.global, inited: false } });
  expect(await found(ngkv)).toEqual([]);
});

test('own writes are never reported, whatever became of the history', async ({ ngkv, server }) => {
  await tracking(ngkv, server);
  const other = await proxyTo(server);
  const script = `
    ngkv key set app a 2 --no-history; ngkv key set app c 1; ngkv key del app b; ngkv ns create new
    ngkv ns delete ${OSLO} --yes; ngkv key set app d 1 --url ${other.url}; ngkv key set app quiet off-the-disk --no-history
    for i in 1 2 3 4; do ngkv key set app raced $i & done; wait; rm -r state/ngkv/history`;
  expect((await shell(ngkv, script)).code).toBe(0);
  expect([await found(ngkv), await found(ngkv)]).toEqual([[], []]);
  expect(everythingOnDisk(ngkv)).not.toContain('off-the-disk');
});

test("others' changes before and after an own write to the key are both reported", async ({
  ngkv,
  server,
}) => {
  await tracking(ngkv, server);
  await server.seed({ app: { a: 2 } });
  await ngkv('key set app a 3');
  await server.seed({ app: { a: 4 } });
  expect(await found(ngkv, ' --only global')).toEqual([]);
  expect(await found(ngkv)).toEqual(['app/a 1 2', 'app/a 3 4']);
  for (const { id } of (await history(ngkv))
    .slice(0, 3)
    .toSorted((x, y) => y.changes[0].after - x.changes[0].after)) {
    expect((await ngkv(`undo ${id} --yes`)).code).toBe(0);
  }
  expect((await server.dump()).app.a).toBe(1);
});

test('a write that is under way during the read is not taken for a change', async ({
  ngkv,
  server,
}) => {
  await tracking(ngkv, server);
  await ngkv('key set app a 2');
  // The write's file as it is until the answer comes, with this process in the place of its run.
  const path = stateFiles(ngkv).find((each) => each.includes('write-'));
  const finished = readFileSync(path, 'utf8');
  writeFileSync(
    path,
    JSON.stringify({ ...JSON.parse(finished), pid: process.pid, end: undefined }),
  );
  const during = await found(ngkv);
  writeFileSync(path, finished);
  expect([during, await found(ngkv)]).toEqual([[], []]);
});

test('a narrower token, another scope or a failed read shows no deletions, and a wider one no additions', async ({
  ngkv,
  server,
}) => {
  await server.seed(STORE);
  const env = await server.tokenWith([kvLimit('app', { read: 'a' }, { read: 'b' })]);
  let isFailing = false;
  const failure = { code: 103, message: 'Database error: down' };
  const proxy = await proxyTo(server, (exchange) =>
    refuse(exchange, ({ method }) => isFailing && method === 'kv_get_multi_value' && failure),
  );
  const narrow = { env: { ...env, ...proxy.env } };
  for (const [flags, options] of [
    ['', narrow],
    [' --only global', proxy],
    ['', proxy],
    ['', narrow],
    [' --exclude app', proxy],
  ]) {
    expect(await found(ngkv, flags, options)).toEqual([]);
  }
  isFailing = true;
  expect((await ngkv('track', proxy)).code).toBe(5);
  isFailing = false;
  await server.seed({ app: { a: 5, c: 1 } });
  expect(await found(ngkv, '', narrow)).toEqual(['app/a 1 5']);
  expect(await found(ngkv, '', proxy)).toEqual(['app/c undefined 1']);
});

test("secrets are kept only on request, and the connection's token never", async ({
  ngkv,
  server,
}) => {
  await tracking(ngkv, server, {
    app: { api_key: 'hunter2-a', mine: server.token, [server.token]: 1, t: SOME_TOKEN },
  });
  await server.seed({ app: { api_key: 'hunter2-b' } });
  expect(await found(ngkv)).toEqual(['app/api_key undefined (secret)']);
  expect(everythingOnDisk(ngkv)).not.toMatch(new RegExp(`hunter2|${SOME_TOKEN.split(':')[1]}`));
  await ngkv(`undo ${(await history(ngkv))[0].id} --yes`);
  expect((await server.dump()).app.api_key).toBe('hunter2-b');

  await found(ngkv, ' --secrets');
  await server.seed({ app: { api_key: 'hunter2-c', mine: 'x' } });
  expect(await found(ngkv, ' --secrets')).toContain('app/api_key (secret) (secret)');
  await ngkv(`undo ${(await history(ngkv))[0].id} --yes`);
  expect((await server.dump()).app.api_key).toBe('hunter2-b');
  expect(everythingOnDisk(ngkv)).not.toContain(server.token.split(':')[1]);
});

test("a busy key never pushes out one's own undo", async ({ ngkv, server }) => {
  await tracking(ngkv, server);
  await shell(ngkv, 'ngkv config set history.max_records 2; ngkv key set app mine 1');
  for (const a of [2, 3, 4]) {
    await server.seed({ app: { a } });
    await ngkv('track');
  }
  expect((await history(ngkv)).map(({ elsewhere }) => elsewhere)).toEqual([true, true, undefined]);
});

test('tracking adds no round trip to key set', async ({ ngkv, server }) => {
  await server.seed(STORE);
  const proxy = await proxyTo(server);
  await ngkv('track', proxy);
  const before = proxy.requests.length;
  await ngkv('key set app a 2', proxy);
  expect(proxy.requests.length - before).toBe(2);
});

test('a change back to the old value is seen, after a write that a track ran across', async ({
  ngkv,
  server,
}) => {
  await tracking(ngkv, server, { global: { database_limit_task: 9_000_000 } });
  const terminal = inTerminal(ngkv, 'limits set task 1h');
  await terminal.sees('Go ahead');
  await found(ngkv);
  terminal.type('y\r');
  await terminal.exit();
  await server.seed({ global: { database_limit_task: 9_000_000 } });
  expect(await found(ngkv)).toEqual(['global/database_limit_task 3600000 9000000']);
});

test('a write through another address is ours once, and hides nothing before or after', async ({
  ngkv,
  server,
}) => {
  await tracking(ngkv, server);
  const other = await proxyTo(server);
  await server.seed({ app: { a: 'theirs' } });
  await ngkv('key set app a mine', other);
  await ngkv('key set app quiet NOHIST --no-history', other);
  expect(await found(ngkv)).toEqual(['app/a 1 theirs']);
  expect(everythingOnDisk(ngkv)).not.toContain('NOHIST');

  // A copy of the server takes the write, and this one never sees it.
  const copy = await onWrites(server, ({ calls: [{ id }] }) =>
    JSON.stringify({ jsonrpc: '2.0', id, result: { success: true } }),
  );
  await ngkv('key del app a', copy);
  expect(await found(ngkv)).toEqual([]);
  await server.call('kv_delete_key', { namespace: 'app', key: 'a' });
  expect(await found(ngkv)).toEqual(['app/a mine undefined']);
});

test('a delete before our own of the namespace is seen', async ({ ngkv, server }) => {
  await tracking(ngkv, server);
  await server.call('kv_delete_key', { namespace: 'app', key: 'a' });
  await ngkv('ns delete app --yes');
  expect(await found(ngkv)).toEqual(['app/a 1 undefined']);
});

test('a deleted namespace comes back with the keys that the run passed over', async ({
  ngkv,
  server,
}) => {
  await tracking(ngkv, server);
  await server.call('kv_delete_namespace', { namespace: 'app' });
  await found(ngkv, ' --exclude */b');
  await ngkv(`undo ${(await history(ngkv))[0].id} --yes`);
  expect((await server.dump()).app).toEqual(STORE.app);
});

test('a secret that was added is undone by its check, and remarks are not printed', async ({
  ngkv,
  server,
}) => {
  await tracking(ngkv, server);
  await server.seed({ app: { a: { token: 'hunter2' } }, [OSLO]: { private_remark: 'pw hunter3' } });
  expect((await ngkv('track')).stdout).not.toMatch(/hunter|rack 4/);
  expect(everythingOnDisk(ngkv)).not.toContain('hunter2');
  const [{ id }] = await history(ngkv);
  await server.seed({ app: { a: { token: 'newer' } } });
  expect((await ngkv(`undo ${id} --yes`)).code).toBe(6);
  await server.seed({ app: { a: { token: 'hunter2' } } });
  expect((await ngkv(`undo ${id} --yes`)).code).toBe(0);
  expect(await server.dump()).toEqual(STORE);
});

test('it offers no undo for a secret that it did not keep', async ({ ngkv, server }) => {
  await tracking(ngkv, server, { app: { api_key: 'hunter2' } });
  await server.call('kv_delete_key', { namespace: 'app', key: 'api_key' });
  const { stdout } = await ngkv('track');
  expect(stdout).toMatch(/api_key: \(not kept\)\n.*only a backup has it/s);
  expect(stdout).not.toContain('ngkv undo');

  await ngkv('key set app token abc');
  await server.call('kv_delete_namespace', { namespace: 'app' });
  await found(ngkv);
  const [{ id }] = await history(ngkv);
  expect((await ngkv(`undo ${id} --yes`)).stderr).toContain('so not token');
});

test('plain undo names a newer change made elsewhere', async ({ ngkv, server }) => {
  await tracking(ngkv, server);
  await ngkv('key set app mine 1');
  await server.seed({ app: { a: 2 } });
  await found(ngkv);
  const [{ id }] = await history(ngkv);
  expect((await ngkv('undo --dry-run')).stderr).toContain(`made elsewhere: ngkv undo ${id}`);
});

test('a starting point and a noted write of version 1 are read', async ({ ngkv, server }) => {
  await tracking(ngkv, server, { app: { a: 2, late: 1, mine: 1 } });
  const [path] = stateFiles(ngkv);
  const known = {
    version: 1,
    server: server.url,
    coverage: [{ time: 1000 }],
    values: { app: { [MARKER]: null, a: 1 } },
    checks: { app: { token: '0a1b2c3d' } },
    expected: [{ namespace: 'app', key: 'late', after: { value: 1 }, until: 2000 }],
    unreported: [{ namespace: 'app', key: 'old', before: { value: 0 }, since: 500 }],
    absorbed: [],
  };
  const steps = [{ namespace: 'app', key: 'mine', after: { value: 1 }, status: 'applied' }];
  const write = { version: 1, server: server.url, pid: 1, start: 2000, end: 3000, steps };
  writeFileSync(path, JSON.stringify(known));
  writeFileSync(join(path, '../write-000000000002000-a.json'), JSON.stringify(write));
  expect(await found(ngkv)).toEqual([
    'app/a 1 2',
    'app/old 0 undefined',
    'app/token undefined undefined',
  ]);
});

test.for(['ns create fresh', 'key set fresh k 1 --create-ns --no-history'])(
  'it reports that others deleted the namespace of `%s`',
  async (command, { ngkv, server }) => {
    await tracking(ngkv, server);
    await ngkv(command);
    await server.call('kv_delete_namespace', { namespace: 'fresh' });
    expect(await ngkv('track --exit-code')).toMatchObject({
      code: 8,
      stdout: expect.stringContaining('- fresh: the whole namespace'),
    });
    expect(await found(ngkv)).toEqual([]);
  },
);

test('a namespace that ngkv both created and deleted is not reported', async ({ ngkv, server }) => {
  await tracking(ngkv, server);
  await ngkv('key set fresh k 1 --create-ns');
  await ngkv('ns delete fresh --yes');
  expect(await found(ngkv)).toEqual([]);
});
