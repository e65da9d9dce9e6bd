import { MARKER } from '../../src/core/conventions/namespaces';
import {
  DAY,
  expect,
  kvLimit,
  OSLO,
  SOME_TOKEN,
  sandboxTest,
  TOKYO,
  test,
  uuidNumber,
  wavesTo,
} from '../support';
import { manifest, manifestOf } from './support';

test('prune stays in the named namespaces, and spares what is not ours', async ({
  server,
  ngkv,
}) => {
  const spared = {
    theme_token: 1,
    notify_state: 1,
    inited: 1,
    cost_fx_provider: 'x',
    my_secret: 'x',
    n: [SOME_TOKEN],
  };
  const others = { other: { a: 1 }, 'extension-information': { e: 1 } };
  await server.seed({ global: { ...spared, kept: 1, stale: 1 }, ...others });
  const stdin = manifest('global: {kept: 1}', 'extension-information:');
  expect(await ngkv('diff -', { stdin })).toMatchObject({ code: 0 });
  expect(await ngkv('diff - --prune', { stdin })).toMatchObject({ code: 8 });
  expect(await ngkv('apply - --prune', { stdin })).toMatchObject({ code: 6 });
  expect((await ngkv('apply - --prune -y --json', { stdin })).json.changes).toEqual([
    { op: 'delete', namespace: 'global', key: 'stale', before: 1, status: 'applied' },
  ]);
  expect(await server.dump()).toEqual({ global: { ...spared, kept: 1 }, ...others });
});

test('prune keeps a namespace that has no marker', async ({ server, ngkv }) => {
  await server.seed({ app: { a: 1 } });
  await server.call('kv_delete_key', { namespace: 'app', key: MARKER });
  await ngkv('apply - --prune -y', { stdin: manifest('app:') });
  expect(await server.dump()).toEqual({ app: {} });
});

test.for([
  ['--only a', { a: { x1: 2, y: 2 }, b: { x1: 1, x2: 1 } }],
  ['--only */x*', { a: { x1: 2, z: 1 }, b: { x1: 2 } }],
  ['--only a/y --only b/x2', { a: { x1: 1, y: 2, z: 1 }, b: { x1: 1 } }],
  ['--exclude b --exclude c --exclude */z', { a: { x1: 2, y: 2, z: 1 }, b: { x1: 1, x2: 1 } }],
])('apply --prune %s', async ([flags, expected], { server, ngkv }) => {
  await server.seed({ a: { x1: 1, z: 1 }, b: { x1: 1, x2: 1 } });
  const stdin = manifest('a: {x1: 2, y: 2}', 'b: {x1: 2}', 'c: {k: !env UNSET}');
  expect(await ngkv(`apply - --prune -y ${flags}`, { stdin })).toMatchObject({ code: 0 });
  expect(await server.dump()).toEqual(expected);
});

test.for(['', 'a/', '/k'])('the pattern "%s" is refused', async (pattern, { ngkv }) => {
  expect(await ngkv(['apply', '-', '--only', pattern], { stdin: manifest('a:') })).toMatchObject({
    code: 2,
  });
});

test('a value from !env is shown nowhere in its run', async ({ server, ngkv }) => {
  await server.seed({ global: { hook: 'old-hush' } });
  const env = { A: 'hush', B: 'hush\nhush-hush' };
  const stdin = manifest('global: {hook: !env A, deploy_token: !env B, nested: {a: [!env A]}}');
  const invalid = manifest(
    `${OSLO}: {metadata_region: !env A, metadata_tags: !env C, database_limit_task: !env D}`,
  );
  const runs = [
    await ngkv('apply -', { stdin: invalid, env: { ...env, C: '[hush', D: '6M hush' } }),
    await ngkv('diff -', { stdin, env }),
    await ngkv('diff - --json', { stdin, env }),
    await ngkv('apply - --verbose', { stdin, env }),
    await ngkv('history --json'),
  ];
  expect(runs.map(({ code }) => code)).toEqual([2, 8, 8, 0, 0]);
  expect(JSON.stringify(runs)).not.toMatch(/hush/i);
  expect(runs[3].stderr).toContain(
    'will show and export what !env gives to global/hook, global/nested.',
  );
  expect(await server.dump()).toEqual({
    global: { hook: 'hush', deploy_token: env.B, nested: { a: ['hush'] } },
  });
});

test("a token with only the file's exact keys can diff and apply, but not prune", async ({
  server,
  ngkv,
}) => {
  const global = { database_limit_task: 7 * DAY, a: 1, b: 2, c: 3, d: 4, e: 5 };
  const wanted = { global, [OSLO]: { metadata_region: 'NO' } };
  await server.seed({
    global: { theme_token: 'x', database_limit_task: DAY, a: 0 },
    [OSLO]: { metadata_name: 'o' },
  });
  const rights = (values) => Object.keys(values).flatMap((key) => [{ read: key }, { write: key }]);
  const env = await server.tokenWith(
    Object.entries(wanted).map(([name, values]) => kvLimit(name, ...rights(values))),
  );
  const codes = [];
  for (const command of [
    'diff -',
    'apply - --prune -y',
    'apply -',
    'diff -',
    'diff - --prune --only global/a',
  ])
    codes.push((await ngkv(command, { stdin: manifestOf(wanted), env })).code);
  expect(codes).toEqual([8, 4, 0, 0, 0]);
  expect(await server.dump()).toMatchObject(wanted);
  expect(await ngkv('diff -', { stdin: manifestOf({ [TOKYO]: { a: 1 } }), env })).toMatchObject({
    code: 4,
  });
});

sandboxTest(
  '1,000 agents take two round trips at most, and a second apply writes nothing',
  async ({ server, ngkv }) => {
    const agents = Array.from({ length: 1000 }, (_, i) => [
      uuidNumber(i),
      { metadata_name: `a${i}`, metadata_order: i },
    ]);
    ngkv.file('m.yaml', manifestOf(Object.fromEntries(agents)));
    expect(await ngkv('apply m.yaml')).toMatchObject({ code: 0 });
    for (const command of ['export', 'diff m.yaml', 'apply m.yaml --prune']) {
      const proxy = await wavesTo(server);
      expect(await ngkv(command, { env: proxy.env })).toMatchObject({ code: 0 });
      expect(proxy.waves(), command).toBeLessThanOrEqual(2);
      expect(proxy.methods().filter((method) => /set|create|delete/.test(method))).toEqual([]);
    }
  },
);

sandboxTest('sandbox --from starts from a manifest, invalid values included', async ({ ngkv }) => {
  ngkv.file(
    'm.yaml',
    manifest('global: {database_limit_task: 30, traffic_snapshot_interval: 5m}', 'empty:'),
  );
  const run = await ngkv('sandbox --from m.yaml -- ngkv export --json');
  expect(run.json).toEqual({
    version: 1,
    namespaces: { empty: {}, global: { traffic_snapshot_interval: 300000 } },
    verbatim: { global: { database_limit_task: 30 } },
  });
  expect(await ngkv(`sandbox --from ${ngkv.file('none.yaml', '')} -- true`)).toMatchObject({
    code: 2,
  });
});
