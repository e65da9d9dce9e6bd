import { expect, kvLimit, OSLO, SOME_TOKEN, test } from '../support';
import { inTerminal } from '../support/terminal';

const STORE = {
  app: {
    edge_count: 2,
    config: { hosts: [{ name: 'a.Edge "1"' }], n: 18446744073709551615n },
    page: `${'x'.repeat(5000)}edge${'y'.repeat(5000)}`,
    edge_password: 'hunter2',
    db: { password: 'hunter2', host: 'edge' },
    [SOME_TOKEN]: 1,
  },
  [OSLO]: { metadata_name: '奥斯陆', metadata_tags: ['edge'] },
};

test('key find searches names and values, and says where', async ({ ngkv, server }) => {
  await server.seed(STORE);
  const excerpt = `…${'x'.repeat(20)}edge${'y'.repeat(74)}…`;
  expect((await ngkv('key find EDGE --json')).json).toEqual([
    { namespace: OSLO, key: 'metadata_tags', path: '/0', excerpt: 'edge' },
    { namespace: 'app', key: 'config', path: '/hosts/0/name', excerpt: 'a.Edge "1"' },
    { namespace: 'app', key: 'edge_count', path: null, excerpt: '2' },
    { namespace: 'app', key: 'edge_password', path: null, excerpt: null },
    { namespace: 'app', key: 'page', path: null, excerpt },
  ]);
  const keysFor = async (text) =>
    (await ngkv(['key', 'find', text, '--json'])).json.map((m) => m.key);
  for (const text of ['"1"', 'hosts', '551615', '.'])
    expect(await keysFor(text)).toEqual(['config']);
  expect(await keysFor('marker')).toEqual([]);
  expect((await ngkv('key find 斯 @奥斯陆')).stdout).toBe(`${OSLO}\tmetadata_name\t-\t奥斯陆\n`);
  expect((await ngkv('key find edge absent')).code).toBe(3);
  await inTerminal(ngkv, 'key find edge').sees(/@奥.*metadata_tags/);
});

test('a search tells nothing of a secret without --secrets', async ({ ngkv, server }) => {
  await server.seed(STORE);
  const miss = await ngkv('key find nowhere');
  expect(miss).toEqual({ code: 0, stdout: '', stderr: expect.stringContaining('3 secret') });
  for (const text of ['hunter', SOME_TOKEN.slice(20, 30)])
    expect(await ngkv(`key find ${text}`)).toEqual(miss);
  expect((await ngkv('key find hunter --secrets')).stdout).toBe(
    'app\tdb\t/password\thunter2\napp\tedge_password\t-\thunter2\n',
  );
});

test('a private key is found, and its text is shown only with --secrets', async ({
  ngkv,
  server,
}) => {
  await server.seed({
    [OSLO]: { private_remark: 'root / hunter2', private_login: { root: 'hunter2' } },
    app: { private_remark: 'root' },
  });
  for (const text of ['root', 'private'])
    expect((await ngkv(`key find ${text} --json`)).json).toMatchObject([
      { namespace: OSLO, key: 'private_login', excerpt: null },
      { namespace: OSLO, key: 'private_remark', excerpt: null },
      { namespace: 'app', key: 'private_remark', excerpt: 'root' },
    ]);
  expect((await ngkv('key find root')).stdout).toContain('\tprivate_remark\t-\t(secret)\n');
  expect((await ngkv('key find root --secrets')).stdout).toContain('\troot / hunter2\n');
});

test('a narrow token is told what was not searched', async ({ ngkv, server }) => {
  await server.seed(STORE);
  const env = await server.tokenWith([kvLimit('app', { read: 'edge_c*' })]);
  const { stdout, stderr } = await ngkv('key find edge', { env });
  expect(stdout).toBe('app\tedge_count\t-\t2\n');
  expect(stderr).toMatch(/not read all of app.*only some namespaces/s);
  expect((await ngkv(`key find edge ${OSLO}`, { env })).code).toBe(4);
});
