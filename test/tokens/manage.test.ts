import { manifest } from '../manifests/support';
import { expect, kvLimit, OSLO, proxyTo, sandboxTest, TOKYO, test } from '../support';
import { inTerminal, KEY } from '../support/terminal';
import { created, infoOf, keyOf } from './support';

const SMALL = manifest('app: {a: 1, b: 1}');
const GROWN = manifest('app: {a: 1, c: 1}', 'site: {title: x}');

test('update shows the difference, asks, and keeps the secret', async ({ server, ngkv }) => {
  const token = await created(ngkv, `--for ${ngkv.file('m', SMALL)}`);
  const update = `token update ${token.key} --for ${ngkv.file('m', GROWN)}`;
  const refused = await ngkv(update);
  expect(refused.code).toBe(6);
  expect(refused.stderr).toContain('  - in app: read and write b\n  + in app: read and write c\n');
  expect(await server.dump()).toEqual({ app: {} });

  expect((await ngkv(`${update} --yes`)).code).toBe(0);
  expect((await ngkv('apply m', token)).code).toBe(0);
  expect((await ngkv('key set app b 1', token)).code).toBe(4);
  expect(await ngkv(update)).toMatchObject({ code: 0, stderr: expect.stringContaining('already') });
});

test('a read-only token stays so', async ({ ngkv }) => {
  const token = await created(ngkv, `--for ${ngkv.file('m', SMALL)} --read-only`);
  await ngkv(`token update ${token.key} --for ${ngkv.file('m', GROWN)} --prune --yes`);
  expect((await ngkv('diff m --prune', token)).code).toBe(8);
  expect((await ngkv('apply m', token)).code).toBe(4);
});

test('an update that ends pruning says so', async ({ ngkv }) => {
  const { key } = await created(ngkv, `--for ${ngkv.file('m', SMALL)} --prune`);
  expect((await ngkv(`token update ${key} --for m --dry-run`)).stderr).toContain('add --prune');
});

test.for([
  ['every namespace', kvLimit('*', { read: 'a' })],
  ['an agent', { scopes: [{ agent_uuid: OSLO }], permissions: [{ kv: { read: 'a' } }] }],
  ['crons', { scopes: [{ kv_namespace: 'app' }], permissions: [{ crontab: 'read' }] }],
])('update refuses a token with a right to %s', async ([, limit], { server, ngkv }) => {
  const key = keyOf((await server.tokenWith([limit])).NODEGET_TOKEN);
  expect((await ngkv(`token update ${key} --for ${ngkv.file('m', SMALL)} --yes`)).code).toBe(6);
  expect((await infoOf(server, key)).token_limit).toEqual([limit]);
});

test('update stops when the token is changed during its question', async ({ server, ngkv }) => {
  const { key } = await created(ngkv, `--for ${ngkv.file('m', SMALL)}`);
  const terminal = inTerminal(ngkv, `token update ${key} --for ${ngkv.file('m', GROWN)}`);
  await terminal.sees(/Go ahead/);
  await server.call('token_edit', { target_token: key, limit: [] });
  terminal.type(`y${KEY.enter}`);
  expect(await terminal.exit()).toBe(6);
  expect((await infoOf(server, key)).token_limit).toEqual([]);
});

test('the super token is never changed, and no other changes any', async ({ server, ngkv }) => {
  const other = await created(ngkv, `--for ${ngkv.file('m', SMALL)}`);
  const before = await server.call('token_get');
  for (const name of ['root', before.token_key]) {
    expect((await ngkv(`token update ${name} --for m --yes`)).code).toBe(6);
    expect((await ngkv(`token delete ${name} --yes`)).code).toBe(6);
  }
  expect(await server.call('token_get')).toEqual(before);
  for (const words of [
    'list',
    'create --for m',
    `update ${other.key} --for m`,
    `delete ${other.key} -y`,
  ])
    expect(await ngkv(`token ${words}`, other)).toMatchObject({
      code: 4,
      stderr: expect.stringContaining('Only the super token'),
    });
});

test('delete needs confirmation, and never sends or shows a secret that it was given', async ({
  server,
  ngkv,
}) => {
  const { key, env } = await created(ngkv, '--role track');
  await server.seed({ [key]: {} });
  const proxy = await proxyTo(server);
  const runs = [];
  for (const flag of ['', ' --yes', ' --yes'])
    runs.push(await ngkv(`token delete ${env.NODEGET_TOKEN}${flag}`, proxy));
  expect(runs.map(({ code }) => code)).toEqual([6, 0, 3]);
  expect(runs[0].stderr).toContain(`ngkv ns delete ${key}`);
  expect(JSON.stringify([runs, proxy.requests])).not.toContain(env.NODEGET_TOKEN.split(':')[1]);
  expect(await infoOf(server, key)).toBeUndefined();
});

const reporting = (...scopes) => [{ scopes, permissions: [{ static_monitoring: 'write' }] }];
const WATCHING = [{ scopes: ['global'], permissions: [{ dynamic_monitoring_summary: 'read' }] }];

sandboxTest.for([
  [
    'the agent oslo-1',
    { token_limit: reporting({ agent_uuid: OSLO }), username: `[agent]:${OSLO}` },
  ],
  [
    `2 agents: oslo-1, ${TOKYO}`,
    { token_limit: reporting({ agent_uuid: OSLO }, { agent_uuid: TOKYO }) },
  ],
  ['every agent', { token_limit: reporting('global') }],
  ['any theme', { token_limit: WATCHING }],
  ['every theme that the dashboard', {}, 'global', 'theme_token'],
  ['extension files', {}, 'extension-information', 'files'],
])('delete says that it stops %s', async ([said, creation, namespace, key], { server, ngkv }) => {
  const token = server.sandbox.tokens.create(creation);
  await server.seed({
    [OSLO]: { metadata_name: 'oslo-1' },
    ...(key && { [namespace]: { [key]: { token } } }),
  });
  const { json } = await ngkv(`token delete ${creation.username ?? keyOf(token)} --dry-run --json`);
  expect(json.risks).toEqual(['This deletes a token for good.', expect.stringContaining(said)]);
});

sandboxTest('list says in words what each token may do', async ({ server, ngkv }) => {
  const { tokens } = server.sandbox;
  await server.seed({ [OSLO]: { metadata_name: 'oslo-1' } });
  const ci = tokens.create({
    username: 'ci\x1b[2J',
    timestamp_to: 2n ** 63n - 1n,
    token_limit: [kvLimit('app', { read: 'a' }, { write: 'a' }, 'list_all_keys')],
  });
  const agent = tokens.create({ username: 'agent', token_limit: reporting({ agent_uuid: OSLO }) });
  expect((await ngkv('token list')).stdout.split('\n')).toEqual([
    `${keyOf(agent)}\tagent\t-\tfor the agent oslo-1: write static reports`,
    `${keyOf(ci)}\tci\\u001b[2J\t9999-12-31 23:59:59Z\tin app: read and write a; list keys`,
    `${keyOf(server.token)}\troot\t-\teverything (the super token)`,
    '',
  ]);
  const { json } = await ngkv('token list --json');
  expect(json.map((each) => [each.key, each.super])).toEqual(
    [agent, ci, server.token].map((token) => [keyOf(token), token === server.token]),
  );
});
