import { DAY, expect, OSLO, proxyTo, startSandbox, TOKYO, test } from '../support';
import { history } from './disk';

const AWKWARD = {
  nothing: null,
  big: 18446744073709551615n,
  text: '007',
  '': 'unnamed',
  nested: { a: [1.5, '\n'] },
};

test.for([
  'key set app text new',
  'key set app nothing 1',
  'key set app fresh null',
  'key set app big 18446744073709551614',
  'key del app big nothing',
  'key del app --prefix n',
  'ns delete app global',
  'ns create one two',
  'key set other a 1 --create-ns',
  'limits set task 1h',
  'limits unset task',
  'frontend set --title Status',
])('undoes `%s`', async (command, { ngkv, server }) => {
  const data = { app: AWKWARD, global: { database_limit_task: DAY } };
  await server.seed(data);
  expect((await ngkv(`${command} --yes`)).code).toBe(0);
  expect(await server.dump()).not.toEqual(data);
  expect((await ngkv('undo --yes')).code).toBe(0);
  expect(await server.dump()).toEqual(data);
});

test('brings back an empty namespace, and one that went with its last key', async ({
  ngkv,
  server,
}) => {
  await server.seed({ empty: {}, bare: { a: 1 } });
  await server.call('kv_delete_key', { namespace: 'bare', key: '__nodeget_namespace_marker__' });
  await ngkv('ns delete empty --yes');
  await ngkv('key del bare a --yes');
  expect(await server.dump()).toEqual({});
  await ngkv('undo --yes');
  await ngkv('undo --yes');
  expect(await server.dump()).toEqual({ empty: {}, bare: { a: 1 } });
});

test('undoes a bad import', async ({ ngkv, server }) => {
  const data = {
    [OSLO]: { metadata_name: 'oslo', metadata_price: 5 },
    [TOKYO]: { metadata_name: 'tokyo' },
  };
  await server.seed(data);
  const sheet = ngkv.file('fleet.csv', `uuid,name,price\n${OSLO},tokyo,500\n${TOKYO},oslo,700\n`);
  expect((await ngkv(`agent import ${sheet} --yes`)).code).toBe(0);
  expect((await server.dump())[TOKYO]).toEqual({ metadata_name: 'oslo', metadata_price: 700 });
  expect((await ngkv('undo --yes')).code).toBe(0);
  expect(await server.dump()).toEqual(data);
});

test('undoes an apply that was killed half-way', async ({ ngkv, server }) => {
  const keys = (value) =>
    Object.fromEntries(Array.from({ length: 40 }, (_, i) => [`k${i}`, value]));
  await server.seed({ app: keys('old') });
  const manifest = ngkv.file(
    'm.json',
    JSON.stringify({ version: 1, namespaces: { app: keys('new'), more: keys(1) } }),
  );
  const { env } = await proxyTo(server, async ({ calls, forward }) => {
    if (run.child.killed || calls[0].method !== 'kv_set_value') return forward();
    await forward(JSON.stringify(calls.slice(0, 25)));
    run.child.kill('SIGKILL');
  });
  const run = ngkv.start(`apply ${manifest}`, { env });
  expect((await run.done).code).toBe('SIGKILL');
  expect(Object.values((await server.dump()).app).filter((value) => value === 'new')).toHaveLength(
    25,
  );
  expect(new Set((await history(ngkv))[0].changes.map(({ status }) => status))).toEqual(
    new Set(['unknown']),
  );
  expect((await ngkv('history')).stdout).toMatch(/\t81\tincomplete\t.*\n$/);

  expect((await ngkv('undo --yes', { env })).code).toBe(0);
  expect(await server.dump()).toEqual({ app: keys('old') });
});

test('finishes an undo that was killed half-way before it walks further back', async ({
  ngkv,
  server,
}) => {
  await server.seed({ app: { a: 1, b: 2 } });
  let run = null;
  const { env } = await proxyTo(server, async ({ calls, forward }) => {
    if (!run || run.child.killed || calls[0].method !== 'kv_set_value') return forward();
    await forward(JSON.stringify(calls[0]));
    run.child.kill('SIGKILL');
  });
  await ngkv('key set app c 3', { env });
  await ngkv('key del app a b', { env });
  run = ngkv.start('undo --yes', { env });
  await run.done;
  expect(await server.dump()).toEqual({ app: { a: 1, c: 3 } });
  await ngkv('undo --yes', { env });
  expect(await server.dump()).toEqual({ app: { a: 1, b: 2, c: 3 } });
});

test('walks back, and an undo can be undone', async ({ ngkv, server }) => {
  await server.seed({ app: { a: 0 } });
  const after = async (command) => {
    expect((await ngkv(`${command} --yes`)).code).toBe(0);
    return (await server.dump()).app.a;
  };
  for (const value of [1, 2]) await after(`key set app a ${value}`);
  expect([await after('undo'), await after('undo')]).toEqual([1, 0]);
  expect((await ngkv('undo --yes')).code).toBe(3);

  const [undo, , , first] = await history(ngkv);
  expect([undo.undoes, first.undone]).toEqual([first.id, true]);
  expect(await after(`undo ${undo.id.toUpperCase()}`)).toBe(1);
  expect((await history(ngkv)).map(({ undone }) => undone)).toEqual([
    false,
    true,
    false,
    true,
    false,
  ]);
  expect(await after('undo')).toBe(0);
});

test('walks past a write that someone has already put back', async ({ ngkv, server }) => {
  await server.seed({ app: { a: 0, b: 0 } });
  await ngkv('key set app a 1');
  await ngkv('key set app b 1');
  await server.seed({ app: { b: 0 } });
  expect((await ngkv('undo --yes --json')).json.changes).toEqual([]);
  await ngkv('undo --yes');
  expect(await server.dump()).toEqual({ app: { a: 0, b: 0 } });
});

test('needs confirmation, and a dry run neither writes nor counts', async ({ ngkv, server }) => {
  await server.seed({ app: { a: 0 } });
  await ngkv('key set app a 1');
  expect((await ngkv('undo')).code).toBe(6);
  expect((await ngkv('undo --dry-run --json')).json.changes).toEqual([
    { op: 'set', namespace: 'app', key: 'a', before: 1, after: 0, status: 'planned' },
  ]);
  expect(await server.dump()).toEqual({ app: { a: 1 } });
  expect(await history(ngkv)).toMatchObject([{ undone: false }]);
});

test('refuses when keys have changed since, and lists them', async ({ ngkv, server }) => {
  await server.seed({ app: { a: 1, b: 2, c: 3, d: 4 } });
  await ngkv('ns delete app --yes');
  await server.seed({ app: { a: 'theirs', b: 2, c: null } });
  const refused = await ngkv('undo --yes --json');
  expect([refused.code, refused.error.details]).toEqual([6, ['app/a', 'app/c']]);
  expect(await server.dump()).toEqual({ app: { a: 'theirs', b: 2, c: null } });
});

test('restores old values that were invalid', async ({ ngkv, server }) => {
  const data = {
    global: { database_limit_task: '30' },
    [OSLO.toUpperCase()]: { metadata_region: 'uk' },
  };
  await server.seed(data);
  await ngkv('limits set task 30d --yes');
  await ngkv(`ns delete ${OSLO.toUpperCase()} --yes`);
  expect([(await ngkv('undo --yes')).code, (await ngkv('undo --yes')).code]).toEqual([0, 0]);
  expect(await server.dump()).toEqual(data);
});

test('keeps a namespace that it created once something else is in it', async ({ ngkv, server }) => {
  await ngkv('key set app a 1 --create-ns');
  await server.seed({ app: { theirs: null } });
  expect(await ngkv('undo --yes')).toMatchObject({
    code: 0,
    stderr: expect.stringContaining('app stays'),
  });
  expect(await server.dump()).toEqual({ app: { theirs: null } });
});

test('acts only on the server that the entry was made on', async ({ ngkv, server }) => {
  const other = await startSandbox();
  const env = { NODEGET_URL: other.url, NODEGET_TOKEN: other.token };
  await Promise.all([server, other].map((each) => each.seed({ app: { a: 0 } })));
  await ngkv('key set app a 1');
  await ngkv('key set app a 1', { env });
  const [elsewhere] = await history(ngkv);
  expect((await ngkv(`undo ${elsewhere.id} --yes`)).code).toBe(6);
  expect(
    (await ngkv(`undo --yes --url ${server.url.replace('http', 'ws')}/nodeget/rpc`)).code,
  ).toBe(0);
  expect([await server.dump(), await other.dump()]).toEqual([{ app: { a: 0 } }, { app: { a: 1 } }]);
});

test('tells a server from a copy at another address, and from a successor at its own', async ({
  ngkv,
  server,
}) => {
  const successor = await startSandbox();
  await Promise.all([server.seed({ app: { a: 0 } }), successor.seed({ app: { a: 1 } })]);
  let replaced = false;
  const { env } = await proxyTo(server, async ({ body, forward }) =>
    replaced ? JSON.stringify(await successor.post(JSON.parse(body))) : forward(),
  );
  await ngkv('key set app a 1', { env });
  const [{ id }] = await history(ngkv);
  replaced = true;
  expect((await ngkv(`undo ${id} --yes`)).code).toBe(6);
  expect(
    (await ngkv(`undo ${id} --yes`, { env: { ...env, NODEGET_TOKEN: successor.token } })).code,
  ).toBe(6);
  expect([await server.dump(), await successor.dump()]).toEqual([
    { app: { a: 1 } },
    { app: { a: 1 } },
  ]);
});

test.for(['undo --yes', 'undo 0badc0de --yes', 'history 0badc0de'])(
  '`%s` finds no entry',
  async (command, { ngkv }) => {
    expect((await ngkv(command)).code).toBe(3);
  },
);
