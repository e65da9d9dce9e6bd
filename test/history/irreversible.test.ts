import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { fill, minutes } from '../purge/model';
import { expect, MINUTE, OSLO, proxyTo, startSandbox, sandboxTest as test } from '../support';
import { entryPaths, history } from './disk';

const CRON = 'ip-location-update';
const PURGE = 'limits purge --yes';

/** Makes a write that plain undo must not take back by mistake, and returns its ID. */
async function olderWrite(ngkv, server) {
  fill(server, [OSLO], minutes(0, 7, 9));
  server.sandbox.addCron({ name: CRON, cron_type: { server: { js_worker: [CRON, {}] } } });
  await server.seed({ app: {}, [OSLO]: { database_limit_task: MINUTE } });
  await ngkv('key set app older 1');
  return (await history(ngkv))[0].id;
}

async function expectRefusal(ngkv, server, id, options = {}) {
  const { code, stderr } = await ngkv('undo --yes', options);
  expect([code, stderr]).toEqual([6, expect.stringContaining(`ngkv undo ${id}\n`)]);
  expect((await server.dump()).app.older).toBe(1);
}

test.for([
  ['token create --name other --role track', 'created the token other'],
  ['token delete ci --yes', 'deleted the token'],
  ['agent auto-location off', `turned off the cron ${CRON}`],
  [PURGE, 'deleted rows: task of'],
])('plain undo stops at `%s`', async ([command, words], { ngkv, server }) => {
  expect((await ngkv('token create --name ci --role track')).code).toBe(0);
  const older = await olderWrite(ngkv, server);
  expect((await ngkv(command)).code).toBe(0);
  await expectRefusal(ngkv, server, older);

  const [{ id, steps }] = await history(ngkv);
  expect(steps).toMatchObject([{ status: 'applied' }]);
  expect((await ngkv('history -n 1')).stdout).toContain(`\tirreversible\t${words}`);
  expect((await ngkv(`history ${id}`)).stdout).toContain(`\n! ${words}`);
  expect((await ngkv(`undo ${id} --yes`)).code).toBe(6);
  expect((await ngkv(`undo ${older} --yes`)).code).toBe(0);
  expect((await server.dump()).app).toEqual({});
});

test('a token that came with a new namespace keeps it, unless its ID is given', async ({
  ngkv,
  server,
}) => {
  const older = await olderWrite(ngkv, server);
  ngkv.file('m.json', '{"version": 1, "namespaces": {"fresh": {"k": 1}}}');
  await ngkv('token create --name ci --for m.json');
  await expectRefusal(ngkv, server, older);
  expect(await server.dump()).toHaveProperty('fresh');
  const [{ id }] = await history(ngkv);
  expect((await ngkv(`undo ${id} --yes`)).stderr).toContain('created the token ci');
  expect(await server.dump()).not.toHaveProperty('fresh');
  await expectRefusal(ngkv, server, older);
});

test('repeated purges leave one entry, and a newer write is undone as usual', async ({
  ngkv,
  server,
}) => {
  const older = await olderWrite(ngkv, server);
  await ngkv('config set history.max_records 3');
  for (let night = 0; night < 4; night++) await ngkv(PURGE);
  expect(await history(ngkv)).toMatchObject([{ command: `ngkv ${PURGE}` }, { id: older }]);
  await ngkv('key set app newer 1');
  expect((await ngkv('undo --yes')).code).toBe(0);
  expect((await server.dump()).app).toEqual({ older: 1 });
});

test('an action through another address stops it, and one on another server does not', async ({
  ngkv,
  server,
}) => {
  const older = await olderWrite(ngkv, server);
  await ngkv(PURGE, await proxyTo(server));
  await expectRefusal(ngkv, server, older);

  await ngkv('key set app newer 1');
  const other = await startSandbox();
  const env = { NODEGET_URL: other.url, NODEGET_TOKEN: other.token };
  expect((await ngkv('token create --name ci --role track', { env })).code).toBe(0);
  expect((await ngkv('undo --yes')).code).toBe(0);
  expect((await server.dump()).app).toEqual({ older: 1 });
});

test('plain undo still takes back a retirement, and then walks on', async ({ ngkv, server }) => {
  await olderWrite(ngkv, server);
  expect((await ngkv(`agent retire ${OSLO} --yes`)).code).toBe(0);
  expect((await ngkv('undo --yes')).stderr).toContain('undo leaves the agent deleted');
  await ngkv('undo --yes');
  expect(await server.dump()).toEqual({ app: {}, [OSLO]: { database_limit_task: MINUTE } });
});

test('an unreadable entry stops it, even behind one that was undone', async ({ ngkv, server }) => {
  const older = await olderWrite(ngkv, server);
  await ngkv('key set app a 1');
  await ngkv('key set app b 1');
  const path = entryPaths(ngkv)[1];
  rmSync(path);
  mkdirSync(path);
  expect((await ngkv('undo --yes')).code).toBe(0);
  await expectRefusal(ngkv, server, older);
});

test("a damaged entry does not stop it if that was undone, or is someone else's", async ({
  ngkv,
  server,
}) => {
  await olderWrite(ngkv, server);
  await ngkv('key set app a 1');
  await ngkv('undo --yes');
  await ngkv('track');
  await server.seed({ app: { theirs: 1 } });
  await ngkv('track');
  const [, undone, , theirs] = entryPaths(ngkv);
  for (const path of [undone, theirs]) writeFileSync(path, '{');
  expect((await ngkv('undo --yes')).code).toBe(0);
  expect((await server.dump()).app).toEqual({ theirs: 1 });
});
