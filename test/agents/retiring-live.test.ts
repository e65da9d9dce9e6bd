import { onTestFinished } from 'vitest';
import { refuse } from '../faults/support';
import { expect, OSLO, proxyTo, sandboxTest, TOKYO, uuidNumber, wavesTo } from '../support';
import { inTerminal } from '../support/terminal';

const DAY = 86_400_000;
const REPORT = [{ dynamic_monitoring_summary: 'write' }];
const UNINSTALL = 'bash <(curl -sL https://install.nodeget.com) uninstall-agent';

/** A report that was stored `age` days ago, from a machine whose clock is `slow` days behind. */
function report(server, uuid, age, slow = 0) {
  const storedAt = Date.now() - age * DAY;
  server.sandbox.monitoring.report(uuid, { storedAt, time: storedAt - slow * DAY });
}

async function machine(server, uuid, name, age, slow = 0) {
  await server.seed({ [uuid]: { metadata_name: name } });
  report(server, uuid, age, slow);
}

const tokenFor = (server, scopes, more = {}) =>
  server.sandbox.tokens
    .create({ token_limit: [{ scopes, permissions: REPORT }], ...more })
    .split(':')[0];
const tokenKeys = async (server) =>
  (await server.call('token_list_all_tokens')).tokens.map(({ token_key }) => token_key);
const isDeleted = (server, uuid) => server.sandbox.monitoring.agents.get(uuid);

sandboxTest.for([
  ['retire --offline 7d --purge', 0],
  ['retire --offline 7d --purge --force', 0],
  ['retire --offline 7d --purge', 3],
  ['retire oslo --purge', 0],
  ['retire --where online=false', 0],
  ['replace oslo tokyo', 0],
])(
  '%s spares a machine with a slow clock that reported %i days ago',
  async ([command, age], { ngkv, server }) => {
    await machine(server, OSLO, 'oslo', age, 30);
    await machine(server, TOKYO, 'tokyo', 0);
    const key = tokenFor(server, [{ agent_uuid: OSLO }]);
    const before = await server.dump();
    expect((await ngkv(`agent ${command} --yes`)).code).toBe(6);
    expect([isDeleted(server, OSLO), await server.dump()]).toEqual([false, before]);
    expect(await tokenKeys(server)).toContain(key);
    expect(server.sandbox.monitoring.times('summary', OSLO)).toHaveLength(1);
  },
);

sandboxTest(
  '--offline retires the silent, and names those that only look so',
  async ({ ngkv, server }) => {
    await machine(server, OSLO, 'oslo', 0, 30);
    await machine(server, TOKYO, 'tokyo', 8);
    const { code, stderr } = await ngkv('agent retire --offline 7d --yes');
    expect([code, isDeleted(server, OSLO), isDeleted(server, TOKYO)]).toEqual([0, false, true]);
    expect(stderr).toContain('Check their clocks: oslo');
    expect((await ngkv('agent retire --offline 7d --allow-empty --yes')).code).toBe(0);
    expect(isDeleted(server, OSLO)).toBe(false);
  },
);

/** A proxy whose answers carry this `Date` header, or none. */
const dated = (server, date: () => string | undefined) =>
  proxyTo(server, ({ response, forward }) => {
    response.sendDate = false;
    if (date()) response.setHeader('date', date());
    return forward();
  });

sandboxTest.for([
  ['retire oslo', 'behind', -10, 0, 6],
  ['retire --offline 7d', 'behind', -10, 3, 6],
  ['replace oslo tokyo', 'behind', -10, 0, 6],
  ['retire oslo', 'behind', -10, 1, 0],
  ['retire oslo', 'ahead', 10, 0, 6],
  ['retire oslo', 'ahead', 10, 1, 0],
])(
  "%s goes by the server's clock when that is %s (%i days; last report %i days ago)",
  async ([command, , shift, age, code], { ngkv, server }) => {
    await machine(server, OSLO, 'oslo', age - shift, 30);
    await machine(server, TOKYO, 'tokyo', 0);
    const proxy = await dated(server, () => new Date(Date.now() + shift * DAY).toUTCString());
    const run = await ngkv(`agent ${command} --yes`, proxy);
    expect([run.code, isDeleted(server, OSLO)]).toEqual([code, code === 0]);
  },
);

sandboxTest.for([undefined, 'soon'])(
  "this machine's clock stands in when the Date header is %s",
  async (date, { ngkv, server }) => {
    await machine(server, OSLO, 'oslo', 0, 30);
    await machine(server, TOKYO, 'tokyo', 1);
    const proxy = await dated(server, () => date);
    expect((await ngkv('agent retire oslo --yes', proxy)).code).toBe(6);
    expect((await ngkv('agent retire tokyo --yes', proxy)).code).toBe(0);
  },
);

sandboxTest('a stopped machine with a fast clock needs no --force', async ({ ngkv, server }) => {
  await machine(server, OSLO, 'oslo', 1, -30);
  expect([(await ngkv('agent retire oslo --yes')).code, isDeleted(server, OSLO)]).toEqual([
    0,
    true,
  ]);
});

sandboxTest(
  'nothing is retired when the server cannot say what it stored',
  async ({ ngkv, server }) => {
    await machine(server, OSLO, 'oslo', 8);
    const failure = { code: 103, message: 'Database error' };
    const proxy = await proxyTo(server, (exchange) =>
      refuse(exchange, ({ method }) => method === 'agent_query_dynamic_summary' && failure),
    );
    const { code } = await ngkv('agent retire oslo --yes', proxy);
    expect([code, isDeleted(server, OSLO)]).toEqual([5, false]);
  },
);

sandboxTest('asking about many agents takes no more round trips', async ({ ngkv, server }) => {
  for (let n = 0; n < 200; n++) report(server, uuidNumber(n), 8);
  const proxy = await wavesTo(server);
  expect((await ngkv('agent retire --offline 7d --dry-run', proxy)).code).toBe(0);
  expect(proxy.waves()).toBe(4);
});

sandboxTest.for([
  ['retire oslo', 'with a true clock', 0, false],
  ['retire oslo', 'with a slow clock', 30, false],
  ['retire oslo', 'after it was marked deleted', 30, true],
  ['retire --offline 7d --force', 'with a slow clock', 30, false],
  ['replace oslo tokyo', 'with a slow clock', 30, false],
])(
  '%s stops if the agent reports %s while the question stands',
  async ([command, , slow, wasDeleted], { ngkv, server }) => {
    await machine(server, OSLO, 'oslo', 40);
    await machine(server, TOKYO, 'tokyo', 0);
    const key = tokenFor(server, [{ agent_uuid: OSLO }]);
    server.sandbox.monitoring.agents.set(OSLO, wasDeleted);
    const before = await server.dump();
    const terminal = inTerminal(ngkv, `agent ${command}`);
    await terminal.sees('Go ahead');
    report(server, OSLO, 0, slow);
    terminal.type('y\r');
    expect([await terminal.exit(), isDeleted(server, OSLO)]).toEqual([6, false]);
    expect(await server.dump()).toEqual(before);
    expect(await tokenKeys(server)).toContain(key);
  },
);

sandboxTest(
  "an agent's own token is known by its reach, in every command",
  async ({ ngkv, server }) => {
    await machine(server, OSLO, 'oslo', 8);
    const oslo = { agent_uuid: OSLO };
    const own = [
      tokenFor(server, [oslo]),
      tokenFor(server, [oslo], { username: `[agent]%3A${OSLO}` }),
      tokenFor(server, [oslo, { kv_namespace: OSLO }], { username: `[agent]:${TOKYO}` }),
    ];
    const reading = [{ scopes: [oslo], permissions: [{ dynamic_monitoring_summary: 'read' }] }];
    const others = [
      tokenFor(server, [oslo, 'global'], { username: `[agent]:${OSLO}` }),
      tokenFor(server, [oslo, { agent_uuid: TOKYO }]),
      tokenFor(server, [oslo, { kv_namespace: 'global' }]),
      tokenFor(server, [], { token_limit: reading }),
      server.token.split(':')[0],
    ];
    const limit = [{ scopes: [oslo], permissions: REPORT }];
    await server.call('token_edit', { target_token: 'root', limit });

    const screen = await inTerminal(ngkv, 'token list').sees("And 3 agents' own tokens");
    expect([...own, ...others].filter((key) => screen.includes(key))).toEqual(others);

    const fixes = async () => (await ngkv('doctor --json')).stdout.match(/(?<=token delete )\w+/g);
    expect(await fixes()).toBeNull();
    await server.call('agent-uuid_delete', oslo);
    expect((await fixes()).sort()).toEqual(own.sort());

    expect((await ngkv('agent retire oslo --yes')).code).toBe(0);
    expect((await tokenKeys(server)).sort()).toEqual(others.sort());
  },
);

sandboxTest.for(['agent retire oslo', 'agent replace oslo tokyo', 'token delete its'])(
  '%s says how to uninstall the agent before it asks',
  async (command, { ngkv, server }) => {
    await machine(server, OSLO, 'oslo', 8);
    await machine(server, TOKYO, 'tokyo', 0);
    tokenFor(server, [{ agent_uuid: OSLO }], { username: 'its' });
    const { code, stderr } = await ngkv(command);
    expect(code).toBe(6);
    expect(stderr).toContain('Uninstall the agent first');
    expect(stderr).toContain(UNINSTALL);
  },
);

sandboxTest(
  'a narrow terminal gets the uninstall command on one line',
  async ({ ngkv, server }) => {
    await machine(server, OSLO, 'oslo', 8);
    tokenFor(server, [{ agent_uuid: OSLO }]);
    const terminal = inTerminal(ngkv, 'agent retire oslo --dry-run', { cols: 60 });
    expect(await terminal.exit()).toBe(0);
    expect(terminal.raw()).toContain(`bash -c '${UNINSTALL}'`);
  },
);

sandboxTest.for(['retire oslo', 'replace oslo tokyo'])(
  '%s --force does not succeed when the agent comes back',
  async (command, { ngkv, server }) => {
    await machine(server, OSLO, 'oslo', 0);
    await machine(server, TOKYO, 'tokyo', 0);
    const agent = setInterval(() => report(server, OSLO, 0), 1000);
    onTestFinished(() => clearInterval(agent));
    const { code, stderr, json } = await ngkv(`agent ${command} --force --yes --json`);
    expect([code, json.steps.at(-1).status]).toEqual([7, 'applied']);
    expect(stderr).toContain('oslo came back');
    clearInterval(agent);
    expect((await ngkv(`agent retire ${OSLO} --force --yes`)).code).toBe(0);
  },
);

sandboxTest(
  "--purge deletes that agent's traffic snapshots, where there are any",
  async ({ ngkv, server }) => {
    for (const n of [1, 2, 3]) await machine(server, uuidNumber(n), `a${n}`, 8);
    const asked = [];
    const newer = await proxyTo(server, async ({ calls, forward }) => {
      const call = calls.find(({ method }) => method === 'agent_delete_traffic_snapshot');
      if (!call) return forward();
      asked.push(call.params);
      const result = { deleted_snapshots: 4, deleted_possible_data_losses: 0 };
      const replies = [JSON.parse(await forward())].flat();
      const { id } = call;
      return JSON.stringify(
        replies.map((each) => (each.id === id ? { jsonrpc: '2.0', id, result } : each)),
      );
    });
    expect((await ngkv('agent retire a1 --yes', newer)).code).toBe(0);
    expect((await ngkv('agent retire a2 --purge --yes', newer)).code).toBe(0);
    expect(asked.map(({ uuid, end_time }) => [uuid, end_time > Date.now()])).toEqual([
      [uuidNumber(2), true],
    ]);
    // The sandbox, like NodeGet 0.5.15, has no such method.
    expect((await ngkv('agent retire a3 --purge --yes')).code).toBe(0);
    expect(await server.dump()).toEqual({});
  },
);
