import { expect, kvLimit, MINUTE, OSLO, sandboxTest, TOKYO } from '../support';
import { counts, fill, minutes, TABLES } from './model';

/** The narrowest token that can purge. */
const RIGHTS = {
  limits: { kv: { read: 'database_limit_*' } },
  agents: { monitoring_uuid: 'list' },
  'read static': { static_monitoring: { read: 'cpu' } },
  'read system': { static_monitoring: { read: 'system' } },
  'read gpu': { static_monitoring: { read: 'gpu' } },
  'delete static': { static_monitoring: 'delete' },
  'read dynamic': { dynamic_monitoring: { read: 'cpu' } },
  'delete dynamic': { dynamic_monitoring: 'delete' },
  'read summary': { dynamic_monitoring_summary: 'read' },
  'delete summary': { dynamic_monitoring_summary: 'delete' },
  'read task': { task: { read: '*' } },
  'delete task': { task: { delete: '*' } },
  'read crontab-result': { crontab_result: { read: '*' } },
  'delete crontab-result': { crontab_result: { delete: '*' } },
  'read js-result': { js_result: { read: '*' } },
  'delete js-result': { js_result: { delete: '*' } },
};
const UNTOUCHED = [4, 4, 4, 4, 2, 2];
const PURGED = [2, 2, 2, 2, 1, 1];

async function prepare(server, changes = {}, more = []) {
  fill(server, [OSLO, TOKYO], minutes(0, 9));
  await server.seed({
    global: Object.fromEntries(Object.values(TABLES).map(([key]) => [key, MINUTE])),
  });
  const permissions = Object.values({ ...RIGHTS, ...changes }).filter(Boolean);
  return { env: await server.tokenWith([{ scopes: ['global'], permissions }, ...more]) };
}

sandboxTest.for([
  [{}, 0, PURGED],
  [{ limits: null }, 4, UNTOUCHED],
  [{ agents: null }, 4, UNTOUCHED],
  [{ 'read summary': null }, 4, UNTOUCHED],
  [{ 'read task': { task: { read: 'ping' } } }, 4, UNTOUCHED],
  [{ 'read js-result': null }, 4, UNTOUCHED],
  [{ 'delete js-result': null }, 4, UNTOUCHED],
  [{ 'delete js-result': { js_result: { delete: 'one-worker' } } }, 4, UNTOUCHED],
  [{ 'delete dynamic': null }, 7, [2, 4, 2, 2, 1, 1]],
])('a token that differs by %j gives exit %i', async ([changes, code, left], { ngkv, server }) => {
  const run = await ngkv('limits purge --yes', await prepare(server, changes));
  expect([run.code, counts(server)]).toEqual([code, left]);
});

sandboxTest(
  "global's limit is not used where an agent's own may be hidden",
  async ({ ngkv, server }) => {
    const options = await prepare(server, { limits: null }, [kvLimit('global', { read: '*' })]);
    expect([(await ngkv('limits purge --yes', options)).code, counts(server)]).toEqual([
      4,
      UNTOUCHED,
    ]);
  },
);

sandboxTest('--older-than needs no KV right', async ({ ngkv, server }) => {
  const run = await ngkv(
    'limits purge --older-than 1m --yes',
    await prepare(server, { limits: null }),
  );
  expect([run.code, counts(server)]).toEqual([0, PURGED]);
});

sandboxTest('says so when it cannot list deleted agents', async ({ ngkv, server }) => {
  const options = await prepare(server, { agents: { node_get: 'list_all_agent_uuid' } });
  server.sandbox.monitoring.agents.set(TOKYO, true);
  expect((await ngkv('limits purge --yes', options)).stderr).toContain('some may be missed');
  expect(counts(server)).toEqual([3, 3, 3, 3, 1, 1]);
});

sandboxTest(
  'a token with no rights at all is not taken for the super token',
  async ({ ngkv, server }) => {
    await prepare(server);
    const env = await server.tokenWith([]);
    expect((await ngkv('limits purge --only js-result --older-than 1m --yes', { env })).code).toBe(
      4,
    );
  },
);
