import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { loseReply, refuse } from '../faults/support';
import { manifest } from '../manifests/support';
import { DAY, expect, kvLimit, OSLO, proxyTo, sandboxTest, TOKYO, test } from '../support';
import { created, infoOf, tokensOf } from './support';

const MANIFEST = manifest(
  'app: {a: 1, off: null, deploy_token: !env DEPLOY}',
  'empty:',
  `${OSLO}: {metadata_name: oslo-1, note: null, database_limit_task: !env LIMIT}`,
);
const VARIABLES = { DEPLOY: 'some-value', LIMIT: '30d' };

test('the token applies its manifest, and can touch nothing else', async ({ server, ngkv }) => {
  await server.seed({ app: { a_secret: 's', offset: 1 }, global: { database_limit_task: DAY } });
  const made = await ngkv(`token create --for ${ngkv.file('m', MANIFEST)}`);
  expect(made).toMatchObject({ code: 0, stdout: expect.stringMatching(/^\w{16}:\w{32}\n$/) });
  const env = { NODEGET_TOKEN: made.stdout.trim(), ...VARIABLES };
  expect((await ngkv('diff m', { env })).code).toBe(8);
  expect((await ngkv('apply m', { env })).code).toBe(0);
  expect(await ngkv('diff m', { env })).toMatchObject({ code: 0, stdout: '' });
  const after = await server.dump();
  expect(after).toMatchObject({ app: { a: 1, off: null }, empty: {}, [OSLO]: { note: null } });

  for (const words of [
    'key get app a_secret',
    'key get app offset',
    'key set app b 1',
    'key del app a --yes',
    'key set global database_limit_task 9d --yes',
  ])
    expect((await ngkv(words, { env })).code, words).toBe(4);
  expect(await server.dump()).toEqual(after);

  const secret = made.stdout.trim().split(':')[1];
  const files = readdirSync(ngkv.home, { recursive: true, withFileTypes: true }).filter((each) =>
    each.isFile(),
  );
  const kept = files.map(({ parentPath, name }) => readFileSync(join(parentPath, name), 'utf8'));
  expect(made.stderr + kept.join()).not.toContain(secret);
});

test('a read-only token can diff, but not apply', async ({ ngkv }) => {
  const token = await created(
    ngkv,
    `--for ${ngkv.file('m', manifest('app: {a: 1}'))} --read-only --prune --yes`,
  );
  expect((await ngkv('diff m --prune', token)).code).toBe(8);
  expect((await ngkv('apply m', token)).code).toBe(4);
});

test('--prune reaches as far as --only says', async ({ server, ngkv }) => {
  await server.seed({ app: { site_old: 1, other: 1 } });
  ngkv.file('m', manifest('app: {site_new: 1}', 'elsewhere: {a: 1}'));
  const token = await created(ngkv, '--for m --prune --only app/site_*');
  expect((await infoOf(server, token.key)).token_limit).toEqual([
    kvLimit('app', { read: 'site_*' }, { write: 'site_new' }, { delete: 'site_*' }),
  ]);
  expect((await ngkv('apply m --prune --yes --only app/site_*', token)).code).toBe(0);
  expect((await ngkv('key get app other', token)).code).toBe(4);
  expect((await ngkv('key del app other --yes', token)).code).toBe(4);
  expect(await server.dump()).toEqual({ app: { site_new: 1, other: 1 } });
});

test('a token that can read secrets is said to', async ({ ngkv }) => {
  ngkv.file('m', manifest('global: {a: 1}'));
  expect((await ngkv('token create --for m --prune --dry-run')).stderr).toContain('theme_token');
  expect((await ngkv('token create --for m --dry-run')).stderr).not.toContain('theme_token');
});

test('a dry run prints the limits, and makes nothing', async ({ server, ngkv }) => {
  const before = (await tokensOf(server)).length;
  ngkv.file('m', manifest(`${OSLO}: {metadata_name: a}`, `${TOKYO}: {metadata_name: b}`));
  expect((await ngkv('token create --for m --dry-run')).json).toEqual([
    {
      ...kvLimit(OSLO, { read: 'metadata_name' }, { write: 'metadata_name' }),
      scopes: [{ kv_namespace: OSLO }, { kv_namespace: TOKYO }],
    },
  ]);
  expect(await tokensOf(server)).toHaveLength(before);
  expect(await server.dump()).toEqual({});
});

test('--expires reaches the server', async ({ server, ngkv }) => {
  const start = Date.now();
  const { json } = await ngkv('token create --role purge --expires 90d --json');
  const { timestamp_to } = await infoOf(server, json.key);
  expect(timestamp_to - 90 * DAY).toBeGreaterThanOrEqual(start);
  expect(timestamp_to - 90 * DAY).toBeLessThanOrEqual(Date.now());
  expect(json.token).toMatch(new RegExp(`^${json.key}:\\w{32}$`));
});

sandboxTest.for([
  ['--expires 1d', '', 2, 'what the token is for'],
  ['--role purge --for m', 'app:', 2, 'cannot be used with'],
  ['--role purge --expires 30', '', 2, 'at least 1 second'],
  ['--role purge --expires 9000y', '', 2, '--expires'],
  ['--role purge --name a:b', '', 2, 'no : or |'],
  ['--role purge --name root', '', 6, 'already'],
  ['--for m', 'app: {"a*": 1}', 2, 'm:3: A token cannot be given permission for a key'],
  ['--for m', 'app: {a: b #c\n    }', 2, 'starts a comment'],
  ['--for m', '"a*": {a: 1}', 2, 'm:3'],
  ['--for m --only other', 'app:', 2, 'no namespace'],
])('token create %s is refused (%s)', async ([words, line, code, said], { server, ngkv }) => {
  ngkv.file('m', manifest(line));
  const run = await ngkv(`token create ${words}`);
  expect(run).toMatchObject({ code, stdout: '', stderr: expect.stringContaining(said) });
  expect(await tokensOf(server)).toHaveLength(1);
});

const onCreate = (server, handle) =>
  proxyTo(server, (exchange) =>
    exchange.calls[0].method === 'token_create' ? handle(exchange) : exchange.forward(),
  );

sandboxTest(
  'a create whose reply is lost is not repeated, and can be found',
  async ({ server, ngkv }) => {
    const proxy = await onCreate(server, loseReply);
    const run = await ngkv('token create --role track --json', proxy);
    expect(proxy.methods().filter((method) => method === 'token_create')).toHaveLength(1);
    expect(run.code).toBe(7);
    expect(run.json.steps).toMatchObject([{ op: 'create-token', status: 'unknown' }]);
    expect(await tokensOf(server)).toHaveLength(2);
    const [, cleanUp] = /: ngkv (token delete \S+)$/.exec(run.error.hint);
    expect((await ngkv(`${cleanUp} --yes`)).code).toBe(0);
    expect(await tokensOf(server)).toHaveLength(1);
  },
);

sandboxTest(
  'the first create, which PostgreSQL refuses, is made again',
  async ({ server, ngkv }) => {
    const errors = [
      { code: 103, message: 'duplicate key value violates unique constraint "token_pkey"' },
    ];
    const proxy = await onCreate(server, (exchange) => refuse(exchange, () => errors.pop()));
    expect((await ngkv('token create --role track', proxy)).code).toBe(0);
    expect(await tokensOf(server)).toHaveLength(2);
  },
);

sandboxTest('no token is made when its namespace could not be', async ({ server, ngkv }) => {
  const error = { code: 108, message: 'Invalid input: no' };
  const proxy = await proxyTo(server, (exchange) =>
    refuse(exchange, ({ method }) => method === 'kv_create' && error),
  );
  const run = await ngkv(`token create --for ${ngkv.file('m', manifest('app:'))}`, proxy);
  expect(run).toMatchObject({ code: 2, stdout: '' });
  expect(await tokensOf(server)).toHaveLength(1);
});
