import { randomUUID } from 'node:crypto';
import { expect, kvLimit, OSLO, SOME_TOKEN, test } from '../support';
import { everythingOnDisk, history } from './disk';

const EVERYTHING = [kvLimit('*', { read: '*' }, { write: '*' }, { delete: '*' })];
const secretOf = (token) => token.split(':')[1];

/** One token in both of its forms. */
async function login(server, password) {
  const username = `ops-${randomUUID()}`;
  const byKey = await server.tokenWith(EVERYTHING, { username, password });
  return { byKey, byPassword: { NODEGET_TOKEN: `${username}|${password}` } };
}

test('secrets are shown masked, and still restored', async ({ ngkv, server }) => {
  const data = { app: { db_password: 'hunter-one', link: `x ${SOME_TOKEN}`, plain: 'visible' } };
  await server.seed(data);
  const runs = [
    await ngkv('key set app db_password hunter-two'),
    await ngkv('ns delete app --yes'),
  ];
  const [deleted, set] = await history(ngkv);
  expect(set.changes).toMatchObject([{ before: '(secret)', after: '(secret)' }]);
  expect(deleted.changes[0].before).toMatchObject({
    db_password: '(secret)',
    link: '(secret)',
    plain: 'visible',
  });
  const views = [
    'history',
    `history ${set.id}`,
    `history ${deleted.id}`,
    'undo --dry-run',
    'undo -y --json',
    'undo -y',
  ];
  for (const command of views) runs.push(await ngkv(command));
  expect(runs.map(({ stdout, stderr }) => stdout + stderr).join()).not.toMatch(/hunter|ZyXw/);
  expect(await server.dump()).toEqual(data);
});

test.for([
  ['key set app a private', 'ngkv key set app a …'],
  ['key set app a new --if-value private', 'ngkv key set app a … --if-value …'],
  ['frontend set --title=private', 'ngkv frontend set --title …'],
  ['limits set task 77d -y', 'ngkv limits set task … --yes'],
  ['snapshot-interval set 5m', 'ngkv snapshot-interval set …'],
])('`%s` is recorded without its values', async ([command, recorded], { ngkv, server }) => {
  await server.seed({ app: { a: command.includes('--if-value') ? 'private' : 0 } });
  await ngkv(command);
  expect((await history(ngkv))[0].command).toBe(recorded);
});

test("the connection's token is kept out of values and names, and undo puts it back", async ({
  ngkv,
  server,
}) => {
  const { token } = server;
  const data = {
    app: { whole: token, inside: { [token]: [`Bearer ${secretOf(token)}$&`] }, [token]: 1 },
  };
  await server.seed(data);
  for (const command of [
    `key set app whole x${token}`,
    `key del app ${token}`,
    'ns delete app',
    `ns create ${token} --no-validate`,
  ])
    expect((await ngkv(`${command} --yes`)).code).toBe(0);
  expect((await ngkv('history --json')).stdout).not.toContain(secretOf(token));
  for (let i = 0; i < 4; i++) expect((await ngkv('undo --yes')).code).toBe(0);
  expect(await server.dump()).toEqual(data);
  expect(everythingOnDisk(ngkv)).not.toContain(secretOf(token));
});

test.for(['correct "horse" \\ $& battery', 'pw-123'])(
  'the password %s stays off the disk',
  async (password, { ngkv, server }) => {
    const { byPassword: env } = await login(server, password);
    await server.seed({ app: { a: env.NODEGET_TOKEN } });
    expect((await ngkv('key del app a', { env })).code).toBe(0);
    expect((await ngkv('undo --yes', { env })).code).toBe(0);
    expect(await server.dump()).toEqual({ app: { a: env.NODEGET_TOKEN } });
    expect(everythingOnDisk(ngkv)).not.toMatch(/horse|pw-123/);
  },
);

test('no other secret is ever put in the place of the token', async ({ ngkv, server }) => {
  const { byKey, byPassword } = await login(server, 'correct horse battery');
  await server.seed({ app: { a: byKey.NODEGET_TOKEN } });
  await ngkv('key del app a', { env: byKey });
  for (const env of [byPassword, {}]) expect((await ngkv('undo --yes', { env })).code).toBe(4);
  expect(await server.dump()).toEqual({ app: {} });
  await ngkv('undo --yes', { env: byKey });
  expect(await server.dump()).toEqual({ app: { a: byKey.NODEGET_TOKEN } });
});

test('a value from the environment stays masked through its undo', async ({ ngkv, server }) => {
  await server.seed({ app: {} });
  const manifest = ngkv.file('m.yaml', 'version: 1\nnamespaces:\n  app:\n    plain: !env VALUE\n');
  await ngkv(`apply ${manifest}`, { env: { VALUE: 'hunter-one' } });
  const { stderr } = await ngkv('undo --yes');
  expect(await server.dump()).toEqual({ app: {} });
  expect(stderr + (await ngkv('history --json')).stdout).not.toContain('hunter');
});

test('the list masks private values, unless --secrets or an ID asks for them', async ({
  ngkv,
  server,
}) => {
  await server.seed({ [OSLO]: { metadata_name: 'oslo-1', private_remark: 'old-pin' } });
  await ngkv('agent set oslo-1 --remark new-pin');
  await ngkv(`key set ${OSLO} private_remark last-pin`);
  await ngkv(`ns delete ${OSLO} --yes`);
  for (const list of ['history', 'history --json', 'history --agent oslo-1 --json']) {
    const { stdout } = await ngkv(list);
    expect([stdout.includes('(secret)'), stdout.includes('-pin')]).toEqual([true, false]);
    expect((await ngkv(`${list} --secrets`)).stdout).toMatch(/new-pin.*old-pin/s);
  }
  const { id } = (await ngkv('history --json')).json[0];
  expect((await ngkv(`history ${id}`)).stdout).toContain('last-pin');
  await ngkv('undo --yes');
  expect((await server.dump())[OSLO].private_remark).toBe('last-pin');
});
