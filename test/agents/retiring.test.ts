import { seedDemo } from '../../src/sandbox/demo';
import { onWrites, refuse } from '../faults/support';
import { expect, kvLimit, proxyTo, sandboxTest } from '../support';
import { inTerminal } from '../support/terminal';

const PING = { task: { ping: '127.0.0.1' } };

/** The demo fleet, and what is left of any of its agents. */
async function demo(ngkv, server) {
  seedDemo(server.sandbox);
  const agents = (await ngkv('agent list --json')).json;
  const uuidOf = (name) => agents.find((agent) => (agent.name ?? agent.hostname) === name).uuid;
  const traces = async (uuid) => ({
    token: (await server.call('token_list_all_tokens')).tokens.some(
      ({ username }) => username === `[agent]:${uuid}`,
    ),
    cron: JSON.stringify(await server.call('crontab_get')).includes(uuid),
    active: (await server.call('nodeget-server_list_all_agent_uuid')).uuids.includes(uuid),
    rows: ['static', 'dynamic', 'summary', 'task'].some(
      (table) => server.sandbox.monitoring.times(table, uuid).length > 0,
    ),
    namespace: uuid in (await server.dump()),
  });
  return { paris: uuidOf('paris-1'), oslo: uuidOf('oslo-1'), fresh: uuidOf('vps-7f3a'), traces };
}
const ALL = { token: true, cron: true, active: true, rows: true, namespace: true };
const NONE = { token: false, cron: false, active: false, rows: false, namespace: false };

sandboxTest(
  'retire goes in an order that keeps the agent from coming back, and undo restores its namespace',
  async ({ ngkv, server }) => {
    const { paris, oslo, traces } = await demo(ngkv, server);
    const before = await server.dump();
    const unconfirmed = await ngkv('agent retire paris-1');
    expect([unconfirmed.code, await traces(paris)]).toEqual([6, ALL]);
    expect(unconfirmed.stderr).toMatch(
      /! delete the token.*! take paris-1 out.*! mark paris-1.*- paris-1.*Undo can restore the keys, but not.*--allow retire/s,
    );

    const proxy = await onWrites(server, ({ forward }) => forward());
    expect((await ngkv('agent retire paris-1 --yes', proxy)).code).toBe(0);
    const sent = proxy.methods().filter((method) => /delete|edit/.test(method));
    expect(sent).toEqual([
      'token_delete',
      'crontab_edit',
      'agent-uuid_delete',
      'kv_delete_namespace',
    ]);
    expect([await traces(paris), await traces(oslo)]).toEqual([{ ...NONE, rows: true }, ALL]);
    await ngkv('undo --yes', proxy);
    expect(await server.dump()).toEqual(before);
  },
);

sandboxTest('--purge deletes the rows of that agent alone', async ({ ngkv, server }) => {
  const { paris, oslo, traces } = await demo(ngkv, server);
  server.sandbox.monitoring.addRows('task', paris, [null]);
  expect((await ngkv('agent retire --offline 30d --purge --yes')).code).toBe(0);
  expect([await traces(paris), await traces(oslo)]).toEqual([NONE, ALL]);
});

sandboxTest('what may be alive is not retired lightly', async ({ ngkv, server }) => {
  const { paris, oslo, traces } = await demo(ngkv, server);
  const silent = '00000007-0000-4000-8000-000000000000';
  server.sandbox.monitoring.agents.set(silent, false);
  const env = await server.tokenWith([
    kvLimit('*', 'list_all_namespace', { read: '*' }, { delete: '*' }),
  ]);
  expect((await ngkv('agent retire paris-1 --yes', { env })).code).toBe(4);
  expect((await ngkv('agent retire oslo-1 paris-1 --yes')).code).toBe(6);
  expect((await ngkv('agent retire --offline 30d --yes --force')).code).toBe(6);
  expect([await traces(paris), await traces(oslo)]).toEqual([ALL, ALL]);
  expect((await ngkv(`agent retire ${silent} --yes`)).code).toBe(0);
  expect((await ngkv('agent retire oslo-1 --yes --force')).code).toBe(0);
});

sandboxTest('a shared token is never deleted', async ({ ngkv, server }) => {
  const { paris, oslo, traces } = await demo(ngkv, server);
  const limit = [
    {
      scopes: [{ agent_uuid: paris }, { agent_uuid: oslo }],
      permissions: [{ static_monitoring: 'write' }],
    },
  ];
  await server.call('token_edit', { target_token: `[agent]:${paris}`, limit });
  expect((await ngkv('agent retire paris-1 --yes')).stderr).toContain(
    'These shared tokens are not deleted',
  );
  expect(await traces(paris)).toEqual({ ...NONE, rows: true, token: true });
});

sandboxTest.for([
  ['retire paris-1 --purge', 'crontab_edit'],
  ['retire paris-1 --purge', 'task_delete'],
  ['retire --offline 30d --purge', 'kv_delete_namespace'],
  ['replace paris-1 vps-7f3a --purge', 'token_delete'],
  ['replace paris-1 vps-7f3a --purge', 'kv_delete_namespace'],
])(
  '%s, cut short at %s, stops there, and a second run finishes',
  async ([command, failing], { ngkv, server }) => {
    const { paris, traces } = await demo(ngkv, server);
    const denial = { code: 102, message: 'Permission denied: no' };
    const proxy = await proxyTo(server, (exchange) =>
      refuse(exchange, ({ method }) => method === failing && denial),
    );
    const { code, json } = await ngkv(`agent ${command} --yes --json`, proxy);
    expect([
      code,
      json.changes.at(-1).status === 'applied',
      (await traces(paris)).namespace,
    ]).toEqual([7, false, true]);
    expect((await ngkv(`agent ${command} --yes`)).code).toBe(0);
    expect(await traces(paris)).toEqual(NONE);
  },
);

sandboxTest(
  'replace hands over the name, the notes, the limits and the place in crons',
  async ({ ngkv, server }) => {
    const { paris, oslo, fresh, traces } = await demo(ngkv, server);
    await server.seed({ [paris]: { private_remark: 'rack 4', database_limit_task: 172_800_000 } });
    server.sandbox.addCron({ name: 'mine', cron_type: { agent: [[paris, oslo], PING] } });
    const [{ [paris]: old }, { json: cost }] = [
      await server.dump(),
      await ngkv('agent cost --json'),
    ];
    expect((await ngkv('agent replace paris-1 vps-7f3a --yes')).code).toBe(0);

    expect((await server.dump())[fresh]).toEqual(old);
    expect((await ngkv('agent get paris-1 --json')).json.uuid).toBe(fresh);
    expect((await ngkv('agent cost --json')).json.totals).toEqual(cost.totals);
    const crons = await server.call('crontab_get');
    expect(crons.find(({ name }) => name === 'mine').cron_type).toEqual({
      agent: [[fresh, oslo], PING],
    });
    expect(await traces(paris)).toEqual({ ...NONE, rows: true });
    expect((await ngkv('agent replace paris-1 vps-7f3a --yes')).code).not.toBe(0);
    expect(await traces(fresh)).toEqual(ALL);
  },
);

sandboxTest(
  'a cron that is edited while the question stands is not overwritten',
  async ({ ngkv, server }) => {
    const { paris, oslo, traces } = await demo(ngkv, server);
    const terminal = inTerminal(ngkv, 'agent retire paris-1');
    await terminal.sees('Go ahead');
    server.sandbox.addCron({ name: 'new', cron_type: { agent: [[paris, oslo], PING] } });
    terminal.type('y\r');
    expect([await terminal.exit(), await traces(paris)]).toEqual([6, ALL]);
  },
);

sandboxTest('--purge is a risk of its own, as it is for limits purge', async ({ ngkv, server }) => {
  const { paris, traces } = await demo(ngkv, server);
  const retire = 'agent retire paris-1 --purge --allow retire';
  expect([(await ngkv(retire)).code, await traces(paris)]).toEqual([6, ALL]);
  expect([(await ngkv(`${retire},purge`)).code, await traces(paris)]).toEqual([0, NONE]);
});
