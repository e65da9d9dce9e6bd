import { statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, kvLimit, proxyTo, sandboxTest, startSandbox, test } from '../support';

const UNSET = { NODEGET_URL: undefined, NODEGET_TOKEN: undefined };

test('with no server set, ngkv says how to set one', async ({ ngkv }) => {
  expect(await ngkv('ns list', { env: UNSET })).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('context add'),
  });
});

sandboxTest(
  'the server comes from --url, --context, NODEGET_URL, NGKV_CONTEXT, then the current context',
  async ({ ngkv, server }) => {
    const servers = { flag: server };
    for (const name of ['current', 'named', 'variable', 'chosen'])
      servers[name] = await startSandbox();
    for (const [name, each] of Object.entries(servers)) await each.seed({ app: { name } });
    for (const name of ['current', 'named', 'chosen'])
      await ngkv(`context add ${name} --url ${servers[name].url}`, {
        stdin: `${servers[name].token}\n`,
      });
    const reached = async (flags, env) =>
      (await ngkv(`key get app name${flags}`, { env: { ...UNSET, ...env } })).stdout.trim();

    const variables = {
      NGKV_CONTEXT: 'named',
      NODEGET_URL: servers.variable.url,
      NODEGET_TOKEN: servers.variable.token,
    };
    expect(await reached('', { NODEGET_TOKEN: server.token })).toBe('current');
    expect(await reached('', { NGKV_CONTEXT: 'named' })).toBe('named');
    expect(await reached('', variables)).toBe('variable');
    expect(await reached(' --context chosen', variables)).toBe('chosen');
    expect(
      await reached(` --context chosen --url ${server.url}`, {
        ...variables,
        NODEGET_TOKEN: server.token,
      }),
    ).toBe('flag');
  },
);

test("a context's token goes to no other URL", async ({ ngkv, server }) => {
  await ngkv(`context add prod --url ${server.url}`, { stdin: server.token });
  const other = await proxyTo(server);
  for (const [flags, env] of [
    [` --url ${other.url}`, {}],
    [` --url ${other.url} --context prod`, {}],
    ['', other.env],
  ]) {
    expect((await ngkv(`ns list${flags}`, { env: { ...UNSET, ...env } })).code).toBe(4);
  }
  expect(other.requests).toEqual([]);
});

test('an empty NODEGET_URL does not lead to the current context, and a bad saved token is named', async ({
  ngkv,
  server,
}) => {
  await ngkv(`context add prod --url ${server.url}`, { stdin: 'wrong:token' });
  expect(await ngkv('ns list', { env: { NODEGET_URL: '' } })).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('NODEGET_URL is empty'),
  });
  expect(await ngkv('ns list --context prod')).toMatchObject({
    code: 4,
    stderr: expect.stringContaining('saved in the context prod'),
  });
});

test('the token comes from --token-file, NODEGET_TOKEN, then NODEGET_TOKEN_FILE', async ({
  ngkv,
  server,
}) => {
  const [good, bad] = [
    ngkv.file('good', Buffer.from(`\ufeff${server.token}\r\n`, 'utf16le')),
    ngkv.file('bad', 'a:b'),
  ];
  expect((await ngkv(`ns list --token-file ${good}`, { env: { NODEGET_TOKEN: 'a:b' } })).code).toBe(
    0,
  );
  expect((await ngkv('ns list', { env: { NODEGET_TOKEN_FILE: bad } })).code).toBe(0);
  expect(
    (await ngkv('ns list', { env: { NODEGET_TOKEN: '', NODEGET_TOKEN_FILE: good } })).code,
  ).toBe(0);
  expect((await ngkv(`ns list --token-file ${bad}`)).code).toBe(4);
});

test('contexts are added, switched, listed and removed, and saved owner-only', async ({
  ngkv,
  server,
}) => {
  await ngkv('context add a --url wss://nodeget.example.com/nodeget/rpc', { stdin: server.token });
  await ngkv('context add b --url nodeget.example.com:2211');
  expect((await ngkv('context add b --url http://nodeget.example.com')).code).toBe(6);
  expect((await ngkv('context use c')).code).toBe(2);
  expect((await ngkv('context list --json')).json).toEqual([
    { name: 'a', url: 'https://nodeget.example.com/nodeget/rpc', current: true, has_token: true },
    { name: 'b', url: 'https://nodeget.example.com:2211', current: false, has_token: false },
  ]);
  await ngkv('context use b');
  await ngkv('context rm a');
  expect((await ngkv('context ls')).stdout).toBe('b\thttps://nodeget.example.com:2211\t-\t*\n');
  const mode = (path) => statSync(join(ngkv.home, path)).mode & 0o777;
  expect([mode('config/ngkv'), mode('config/ngkv/settings.json')]).toEqual([0o700, 0o600]);
});

test('status tells the super token from any other, and never shows a secret', async ({
  ngkv,
  server,
}) => {
  const { json } = await ngkv('status --json');
  expect(json).toMatchObject({
    url: server.url,
    version: expect.stringMatching(/^\d+\.\d+/),
    token: { super: true },
    storage: { tables: { kv: expect.any(Number) } },
  });
  expect((await ngkv('status --json', { env: await server.tokenWith([]) })).json).toMatchObject({
    token: { super: false },
    storage: null,
  });

  const env = await server.tokenWith([kvLimit('global', { read: 'a*' }, 'list_all_keys')]);
  const { stdout, stderr } = await ngkv('status --verbose', { env });
  expect(stdout).toContain('may do\tin global: read a*; list keys\n');
  expect(stdout + stderr).not.toContain(env.NODEGET_TOKEN.split(':')[1]);
});
