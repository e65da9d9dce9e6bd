import { DAY, expect, OSLO, proxyTo, SOME_TOKEN, TOKYO, test } from '../support';
import { manifest } from './support';

const OFFLINE = { NODEGET_URL: '', NODEGET_TOKEN: '' };

test('validate needs no server, token or variable', async ({ ngkv, server }) => {
  const stdin = `server: https://elsewhere.example\n${manifest(
    'global: {database_limit_task: !env LIMIT, database_limit_tsak: !delete }',
    `${OSLO}: {metadata_tags: [a, !env TAG], metadata_price: !env PRICE}`,
  )}`;
  expect(await ngkv('validate -', { stdin, env: OFFLINE })).toEqual({
    code: 0,
    stdout: '',
    stderr: 'Found no problems in 4 keys of 2 namespaces.\n',
  });
  const proxy = await proxyTo(server);
  const { json } = await ngkv('validate - --json', { stdin, env: { NODEGET_URL: proxy.url } });
  expect(json).toEqual({ namespaces: 2, keys: 4, notes: [] });
  expect(proxy.requests).toEqual([]);
});

test('validate finds the problems that apply finds, each with its line', async ({ ngkv }) => {
  ngkv.file(
    'bad.yaml',
    manifest(
      'global:',
      '  database_limit_task: soon',
      '  traffic_snapshot_interval: 300',
      '  "a*": 1',
      `  "${SOME_TOKEN}": 1`,
      '  page: !file absent.html',
      `${OSLO}:`,
      '  metadata_latitude: 100',
      '  metadata_api_token: !env SECRET',
      '  traffic_snapshot_interval: 5m',
      `${TOKYO.toUpperCase()}: {}`,
      '"x*": {}',
    ),
  );
  const checked = await ngkv('validate bad.yaml', { env: OFFLINE });
  expect(checked.code).toBe(2);
  expect(checked.stderr.match(/(?<=bad\.yaml:)\d+/g).map(Number)).toEqual([
    8, 4, 5, 6, 7, 10, 11, 12, 13, 14,
  ]);
  expect(checked).toEqual(await ngkv('apply bad.yaml', { env: { SECRET: 'hunter2hunter2' } }));
});

test.for([
  ['global: {database_limit_tsak: 7}', 'database_limit_task'],
  ['global: {trafic_snapshot_interval: 7}', 'traffic_snapshot_interval'],
  [`${OSLO}: {Database_Limit_Task: 7}`, 'database_limit_task'],
  ['gloabl: {database_limit_task: 7}', 'global'],
  ['Global: {}', 'global'],
])(
  '%s is a problem unless verbatim, and a risk either way',
  async ([line, meant], { ngkv, server }) => {
    const stdin = manifest(line);
    expect(await ngkv('validate -', { stdin })).toMatchObject({
      code: 2,
      stderr: expect.stringMatching(`:3: .*misspelling of ${meant}\\.`),
    });
    const verbatim = stdin.replace('namespaces', 'verbatim');
    expect((await ngkv('validate -', { stdin: verbatim })).code).toBe(0);
    for (const text of [stdin, verbatim]) {
      expect(await ngkv('apply -', { stdin: text })).toMatchObject({
        code: 6,
        stderr: expect.stringContaining('--allow near-miss'),
      });
    }
    expect(await server.dump()).toEqual({});
    await ngkv('plan - -o plan.json', { stdin });
    expect((await ngkv('apply plan.json')).code).toBe(0);
    expect((await ngkv('diff -', { stdin })).code).toBe(0);
  },
);

test('a problem that agents share is given for each, without a secret value', async ({ ngkv }) => {
  const keys = `{metadata_region: JP, metadata_latitude: "${SOME_TOKEN}", metadata_longitude: 200}`;
  const stdin = manifest(`${OSLO}: ${keys}`, `${TOKYO}: ${keys}`);
  const { stderr } = await ngkv('validate -', { stdin });
  expect(stderr.match(/:\d: /g)).toEqual([':3: ', ':3: ', ':4: ', ':4: ']);
  expect(stderr).not.toContain(SOME_TOKEN);
});

test('other near misses are a note, and other names nothing', async ({ ngkv }) => {
  const stdin = manifest(`${OSLO}: {metadata_regoin: NO}`, 'local: {database_limit_tsak: 1}');
  for (const command of ['validate -', 'apply -']) {
    expect(await ngkv(command, { stdin })).toMatchObject({
      code: 0,
      stderr: expect.stringMatching(/note: .*:3: .*metadata_region/),
    });
  }
});

test('any write that creates a near miss asks, and one that changes it does not', async ({
  ngkv,
  server,
}) => {
  await server.seed({ global: { a: 1 } });
  for (const command of [
    'key set global database_limit_tsak 1',
    'key copy global a global database_limit_tasks',
    'ns create globl',
    'key set globals a 1 --create-ns',
  ]) {
    expect((await ngkv(command)).code, command).toBe(6);
    expect((await ngkv(`${command} --allow near-miss`)).code, command).toBe(0);
  }
  for (const command of [
    'key set global database_limit_tsak 2',
    'key set globl b 2',
    'key del global database_limit_tsak',
    'undo --yes',
  ])
    expect((await ngkv(command)).code, command).toBe(0);
  expect((await server.dump()).global.database_limit_tsak).toBe(2);
});

test.for(['yaml', 'json'])(
  'an export of near misses, as %s, is valid and restores',
  async (format, { ngkv, server }) => {
    const store = {
      global: { database_limit_tsak: '7d', database_limit_task: DAY },
      [OSLO]: { database_limit_statc: 1 },
      globl: { database_limit_task: '7d' },
      Global: {},
      '@home': { a: 1 },
    };
    await server.seed(store);
    await ngkv(`export -o backup.${format}`);
    expect((await ngkv(`validate backup.${format}`)).code).toBe(0);
    await server.wipe();
    expect((await ngkv(`apply backup.${format} --prune --no-validate --yes`)).code).toBe(0);
    expect(await server.dump()).toEqual(store);
  },
);

test("validate refuses an agent's name in place of its UUID", async ({ ngkv }) => {
  for (const keys of ['{metadata_price: 5}', '{metadata_price: !delete }']) {
    for (const command of ['validate -', 'apply -']) {
      expect(await ngkv(command, { stdin: manifest(`"@oslo": ${keys}`) })).toMatchObject({
        code: 2,
        stderr: expect.stringContaining('by its UUID'),
      });
    }
  }
});
