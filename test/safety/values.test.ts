import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { onWrites, refuse } from '../faults/support';
import { expect, kvLimit, OSLO, proxyTo, sandboxTest, TOKYO, test } from '../support';
import { shell } from '../support/shell';

const STORE = {
  app: { config: { a: 1 }, text: 'hello' },
  frontend_nodeget: { custom_head: '<a>' },
  [OSLO]: { metadata_tags: ['a'] },
};

test.for([
  ['false | ngkv key set app config --file - --yes', 2],
  ['echo | ngkv key set app config --file - --yes', 2],
  ['ngkv key set app text --file <(false) --yes', 2],
  ['true | ngkv frontend set --head-file - --yes', 2],
  ['true | ngkv apply - --prune --yes', 2],
  ['ngkv key set app text --file empty', 6],
  ['ngkv frontend set --head-file empty', 6],
  ['ngkv key set app config "$UNSET"', 6],
  [`ngkv agent set ${OSLO} --tags "$UNSET"`, 6],
  ['echo "{version: 1, namespaces: {app: {text: !file empty}}}" | ngkv apply -', 6],
])('%s wipes nothing', async ([script, code], { ngkv, server }) => {
  await server.seed(STORE);
  ngkv.file('empty', '');
  expect((await shell(ngkv, script)).code).toBe(code);
  expect(await server.dump()).toEqual(STORE);
});

test('empty text can still be stored', async ({ ngkv, server }) => {
  await server.seed(STORE);
  const script =
    ': >empty; ngkv key set app text ""; ngkv key set app new --file empty; ngkv key set app config "" --yes';
  expect((await shell(ngkv, script)).code).toBe(0);
  expect((await server.dump()).app).toEqual({ text: '', new: '', config: '' });
});

test.for([
  ['a'],
  ['a\n'],
  ['42'],
  [42],
  ['{broken'],
  ['"q"'],
  [''],
  ['\ufeffa\r'],
  [{ a: [1] }],
  [null],
])('%j comes back unchanged through a file and a pipe', async ([value], { ngkv, server }) => {
  await server.seed({ app: { k: value } });
  const script =
    'ngkv key get app k >f; ngkv key set app k --file f; ngkv key get app k | ngkv key set app k --file -';
  const { code, stderr } = await shell(ngkv, script);
  expect([code, stderr.match(/No changes/g)?.length]).toEqual([0, 2]);
  if (typeof value === 'string') expect(readFileSync(join(ngkv.home, 'f'), 'utf8')).toBe(value);
});

test('a failed set keeps the deletes of its namespace from being sent', async ({
  ngkv,
  server,
}) => {
  await server.seed({ app: { old: 1 }, other: { old: 1 } });
  const denial = { code: 102, message: 'Permission denied: no' };
  const proxy = await onWrites(server, (exchange) =>
    refuse(exchange, ({ params }) => params.key === 'new' && denial),
  );
  const stdin = '{version: 1, namespaces: {app: {new: 1}, other: {}}}';
  const { code, json } = await ngkv('apply - --prune --yes --json', { ...proxy, stdin });
  expect([code, json.changes.map(({ status }) => status)]).toEqual([
    7,
    ['failed', 'skipped', 'applied'],
  ]);
  expect(await server.dump()).toEqual({ app: { old: 1 }, other: {} });
});

test('a database error that proves nothing is unknown, and can be undone', async ({
  ngkv,
  server,
}) => {
  await server.seed({ app: { k: 1 } });
  const crash = {
    code: 999,
    message: 'Other error: Execution Error: error communicating with database',
  };
  const proxy = await onWrites(server, async (exchange) => {
    await exchange.forward();
    return exchange.n > 1 ? exchange.forward() : refuse(exchange, () => crash);
  });
  const { code, json } = await ngkv('key set app k 2 --json', proxy);
  expect([code, json.changes[0].status]).toEqual([7, 'unknown']);
  await ngkv('undo --yes', proxy);
  expect(await server.dump()).toEqual({ app: { k: 1 } });
});

test('a narrow token never replaces a full backup with a part', async ({ ngkv, server }) => {
  await server.seed({ app: { a: 1 }, other: { b: 2 } });
  const env = await server.tokenWith([kvLimit('app', 'list_all_namespace', { read: '*' })]);
  ngkv.file('backup.yaml', 'all');
  expect((await ngkv('export -o backup.yaml', { env })).code).toBe(4);
  expect(readFileSync(join(ngkv.home, 'backup.yaml'), 'utf8')).toBe('all');
  for (const part of ['app', '--only app'])
    expect((await ngkv(`export ${part}`, { env })).stdout).toContain('a: 1');
});

sandboxTest(
  'a super token whose limits were edited is still the super token',
  async ({ ngkv, server }) => {
    await server.seed({ app: { a: 1 } });
    await server.call('token_edit', {
      target_token: server.token.split(':')[0],
      limit: [kvLimit('x', { read: 'y' })],
    });
    expect(await ngkv('export')).toMatchObject({
      code: 0,
      stdout: expect.stringContaining('a: 1'),
    });
  },
);

test("the server's own address is state", async ({ ngkv, server }) => {
  await server.seed({ global: { agent_config_ws_url: 'wss://prod.example' } });
  expect((await ngkv('export')).stdout).not.toContain('prod.example');
  expect((await ngkv('export --state')).stdout).toContain('prod.example');
});

test.for([
  [{ [TOKYO]: { metadata_expire_time: 1700000000000 } }, 1805068800000],
  [{ [TOKYO]: { metadata_expire_time: '1700000000000' } }, '2027-03-15'],
  [{ [OSLO]: { metadata_expire_time: '1700000000000' } }, '2027-03-15'],
])('beside %j, a new date is stored as %j', async ([others, stored], { ngkv, server }) => {
  await server.seed({ [OSLO]: {}, ...others });
  await ngkv(`agent set ${OSLO} --expires 2027-03-15`);
  expect((await server.dump())[OSLO].metadata_expire_time).toBe(stored);
});

test('1000.0 survives an export and an undo', async ({ ngkv, server }) => {
  await server.seed({ app: {} });
  await ngkv('key set app k 1000.0 --type json');
  expect((await ngkv('export')).stdout).toContain('k: 1000.0\n');
  await shell(
    ngkv,
    'ngkv key set app k 5; ngkv undo --yes; ngkv ns delete app --yes; ngkv undo --yes',
  );
  expect((await ngkv('key get app k')).stdout).toBe('1000.0\n');
});

test('setting a key leaves its large neighbours on the server', async ({ ngkv, server }) => {
  await server.seed({ files: { img1: 'x'.repeat(100_000), img: null } });
  let received = 0;
  const proxy = await proxyTo(server, async ({ forward }) => {
    const reply = await forward();
    received += reply.length;
    return reply;
  });
  expect((await ngkv('key set files img 1 --json', proxy)).json.changes).toMatchObject([
    { before: null },
  ]);
  expect((await ngkv('key set files im 1 --json', proxy)).json.changes[0]).not.toHaveProperty(
    'before',
  );
  expect((await ngkv('key get files i', proxy)).code).toBe(3);
  expect(received).toBeLessThan(20_000);
});

test('a number that the database cannot give back is named, and can be deleted or replaced', async ({
  ngkv,
  server,
}) => {
  await server.seed({ app: { big: 0, ok: 1 }, [OSLO]: { big: 0 } });
  const error = {
    code: 999,
    message:
      'Other error: Query Error: error occurred while decoding column "value": number out of range',
  };
  const reaches = ({ key }) => key === 'big' || key?.endsWith('*');
  const proxy = await proxyTo(server, (exchange) =>
    refuse(
      exchange,
      ({ method, params }) =>
        /kv_get_(multi_)?value/.test(method) &&
        (params.namespace_key ?? [params]).some(reaches) &&
        error,
    ),
  );
  for (const command of ['export app', 'key get app big', 'key list app --values']) {
    expect(await ngkv(command, proxy)).toMatchObject({
      code: 5,
      stderr: expect.stringContaining('app/big holds a number'),
    });
  }
  expect((await ngkv('export app --exclude app/big', proxy)).stdout).toContain('ok: 1');
  for (const command of ['key set app ok 2', 'key set app big 3', `key del ${OSLO} big`]) {
    expect((await ngkv(command, proxy)).code, command).toBe(0);
  }
  expect(await server.dump()).toEqual({ app: { big: 3, ok: 2 }, [OSLO]: {} });
});

test.for(['ns create a*b', 'key set a*b k 1 --create-ns'])(
  '%s is refused',
  async (command, { ngkv, server }) => {
    expect([(await ngkv(command)).code, await server.dump()]).toEqual([2, {}]);
  },
);

test("a token's dates are the server's to judge", async ({ ngkv, server }) => {
  await server.seed({ app: { k: 1 } });
  const limit = [kvLimit('app', { read: '*' })];
  const endless = await server.tokenWith(limit, { timestamp_to: 2n ** 63n - 1n });
  expect((await ngkv('status', { env: endless })).code).toBe(0);
  const expired = await ngkv('key get app k', {
    env: await server.tokenWith(limit, { timestamp_to: 1000 }),
  });
  expect(expired).toMatchObject({
    code: 4,
    stderr: expect.stringMatching(/expired at 1970.*cannot be changed/s),
  });

  // To this machine the token looks expired, as it would if its clock ran ahead.
  const proxy = await proxyTo(server, async ({ forward }) =>
    (await forward()).replaceAll('9223372036854775807', '1000'),
  );
  for (const command of ['status', 'key list app --values']) {
    expect((await ngkv(command, { env: { ...endless, ...proxy.env } })).code).toBe(0);
  }
});

test('spaces do not make a bare number a safe expiry for the history', async ({ ngkv }) => {
  expect((await ngkv(['config', 'set', 'history.expiration_time', ' 5000 '])).code).toBe(2);
});

test("an unset variable does not blank an agent's field unasked", async ({ ngkv, server }) => {
  await server.seed({ [OSLO]: { private_remark: 'rack 4' } });
  expect((await ngkv(['agent', 'set', OSLO, '--remark', ''])).code).toBe(6);
  expect((await ngkv(['agent', 'set', OSLO, '--provider', ''])).code).toBe(0);
  expect((await server.dump())[OSLO].private_remark).toBe('rack 4');
});
