import { EventEmitter, once } from 'node:events';
import { join } from 'node:path';
import {
  DAY,
  expect,
  kvLimit,
  LIMA,
  OSLO,
  proxyTo,
  sandboxTest,
  TOKYO,
  test,
  uuidNumber,
  wavesTo,
} from '../support';
import { start } from '../support/cli';
import { losingReplies } from '../support/proxy';
import { shell } from '../support/shell';
import { inTerminal } from '../support/terminal';
import { tokensOf, works } from '../tokens/support';

const WS = '--server-ws wss://hub.example.com';
const tokenIn = (text) => /\w{16}:\w{32}/.exec(text)[0];
const agentTokens = async (server) =>
  (await tokensOf(server)).filter(({ username }) => username?.startsWith('[agent]'));

/** A server that answers the calls that `refuses` picks with an error, and never runs them. */
function refusing(server, refuses, error) {
  return proxyTo(server, async ({ calls }) => {
    const replies = [];
    for (const call of calls)
      replies.push(
        refuses(call) ? { jsonrpc: '2.0', id: call.id, error } : await server.post(call),
      );
    return JSON.stringify(replies);
  });
}

test('add makes the fields and a token for that agent alone, and keeps the token nowhere', async ({
  server,
  ngkv,
}) => {
  await server.seed({
    global: { database_limit_task: DAY, agent_config_ws_url: 'wss://hub.example.com/nodeget/rpc' },
    [OSLO]: { metadata_name: 'oslo-1', metadata_order: 1_790_000_000_000 },
  });
  const { code, json } = await ngkv('agent add lima-1 --region PE --price $30/yr --json');
  expect(code).toBe(0);
  const [{ uuid, token, command }] = json.agents;
  expect((await server.dump())[uuid]).toEqual({
    metadata_name: 'lima-1',
    metadata_region: 'PE',
    metadata_price: 30,
    metadata_price_unit: '$',
    metadata_price_cycle: 365,
    metadata_order: 1_790_000_000_001,
  });
  expect(json.server_ws).toBe('wss://hub.example.com/nodeget/rpc');
  expect(command).toContain(token);
  const info = await server.call('token_get', { token });
  expect(info.username).toBe(`[agent]:${uuid}`);
  expect(info.token_limit).toEqual([
    {
      scopes: [{ agent_uuid: uuid }],
      permissions: [
        { static_monitoring: 'write' },
        { dynamic_monitoring: 'write' },
        { dynamic_monitoring_summary: 'write' },
        { task: 'listen' },
        { task: { write: '*' } },
      ],
    },
  ]);
  expect((await shell(ngkv, `grep -r ${token.split(':')[1]} .`)).code).toBe(1);
  expect((await ngkv('undo --yes')).stderr).toContain(`ngkv agent retire ${uuid}`);
  expect((await ngkv(`agent retire ${uuid} --yes`)).code).toBe(0);
  expect(await works(server, token)).toBe(false);
});

sandboxTest.for(['bash', 'zsh', 'fish'])(
  '%s gives the installer its arguments unchanged',
  async (name, { server, ngkv }) => {
    // This curl fetches nothing, and the only other programs on the PATH are the two shells.
    ngkv.file('bin/curl', `#!/bin/sh\necho 'printf "%s\\\\n" "$@"'\n`, 0o755);
    expect(
      (await shell(ngkv, `ln -sf "$(command -v bash)" "$(command -v ${name})" bin/`)).code,
    ).toBe(0);
    const bin = join(ngkv.home, 'bin');
    for (const [i, url] of ['wss://hub.example.com', 'ws://[2001:db8::1]:2211/~a?b=c'].entries()) {
      const { stdout } = await ngkv(`agent add lima-${i} --server-ws ${url}`);
      const { token_limit } = await server.call('token_get', { token: tokenIn(stdout) });
      const noStartUp = { bash: '--norc', zsh: '-f', fish: '--no-config' }[name];
      const run = await start(join(bin, name), [noStartUp, '-c', stdout], {
        env: { PATH: bin, HOME: ngkv.home },
      }).done;
      expect(run.stdout.trim().split('\n')).toEqual([
        'install-agent',
        ...['--agent-id', token_limit[0].scopes[0].agent_uuid, '--token', tokenIn(stdout)],
        ...['--server-ws', url, '--server-id', await server.call('nodeget-server_uuid')],
        ...['--server-name', ['hub.example.com', '2001:db8::1'][i], '--ignore-cert', 'false'],
      ]);
    }
  },
);

sandboxTest('--like gives tags, limits and crons, and nothing else', async ({ server, ngkv }) => {
  await server.seed({
    global: { database_limit_task: 7 * DAY },
    [OSLO]: {
      metadata_name: 'oslo-1',
      metadata_tags: ['prod', 'eu'],
      metadata_price: 5,
      database_limit_task: DAY,
    },
  });
  const task = { task: { ping: '192.0.2.1' } };
  for (const [name, uuid] of Object.entries({ its: OSLO, other: TOKYO }))
    server.sandbox.addCron({
      name,
      cron_expression: '0 * * * * *',
      cron_type: { agent: [[uuid], task] },
    });
  const { json } = await ngkv(
    `agent add lima-1 --like oslo-1 --add-tag new --remove-tag eu ${WS} --json`,
  );
  const [{ uuid }] = json.agents;
  expect((await server.dump())[uuid]).toEqual({
    metadata_name: 'lima-1',
    metadata_tags: ['prod', 'new'],
    metadata_order: 1,
    database_limit_task: DAY,
  });
  expect((await server.call('crontab_get')).map(({ cron_type }) => cron_type.agent)).toEqual([
    [[OSLO, uuid], task],
    [[TOKYO], task],
  ]);
  const own = await ngkv(`agent add lima-2 --like oslo-1 --tags mine ${WS} --json`);
  expect((await server.dump())[own.json.agents[0].uuid].metadata_tags).toEqual(['mine']);
});

sandboxTest.for([
  ['lima-1', 2, 'loopback or socket'],
  ['lima-1', 2, 'agent_config_ws_url is a loopback', 'ws://localhost:2211'],
  ['lima-1', 2, 'is not one that an agent can connect to', 'ftp://hub.example.com'],
  ['lima-1 --server-ws=', 2, 'is not one that an agent can connect to'],
  ['lima-1 --server-ws unix:ng.sock', 2, 'is not one that an agent can connect to'],
  ['lima-1 --server-ws wss://hub.example.com/?a=1&b=2', 2, 'installer could damage'],
  ['lima-1 --server-ws wss://hub.example.com/a|b', 2, 'installer could damage'],
  ['lima-1 --server-ws wss://hub.example.com/$a', 2, 'installer could damage'],
  [`oslo-1 ${WS}`, 6, 'already exists'],
  [` ${WS}`, 2, 'is empty'],
  [`${LIMA} ${WS}`, 2, 'agent reissue'],
  [`lima-1 --like nobody ${WS}`, 3, 'nobody'],
  [`lima-1 --price abc ${WS}`, 2, 'abc'],
])('add %s makes nothing', async ([words, code, said, stored = ''], { server, ngkv }) => {
  await server.seed({
    global: { agent_config_ws_url: stored },
    [OSLO]: { metadata_name: 'oslo-1' },
  });
  const before = await server.dump();
  expect(await ngkv(`agent add ${words}`)).toMatchObject({
    code,
    stdout: '',
    stderr: expect.stringContaining(said),
  });
  expect([await server.dump(), await agentTokens(server)]).toEqual([before, []]);
});

test('the configuration file takes any address, and a typed loopback one gets a note', async ({
  server,
  ngkv,
}) => {
  const { stdout, stderr } = await ngkv(
    'agent add here --format config --server-ws http://127.0.0.1:2211/?a=1&b=2',
  );
  expect(stdout).toContain('\nws_url = "ws://127.0.0.1:2211/?a=1&b=2"\n');
  expect(stdout).toContain(`\nserver_uuid = "${await server.call('nodeget-server_uuid')}"\n`);
  expect(await works(server, tokenIn(stdout))).toBe(true);
  expect(stderr).toContain("only for an agent on the server's own machine");
});

test.for(['add lima-1', `reissue ${OSLO}`])(
  '%s needs the super token',
  async (words, { server, ngkv }) => {
    const env = await server.tokenWith([kvLimit('*', { read: '*' }, { write: '*' })]);
    expect(await ngkv(`agent ${words} ${WS}`, { env })).toMatchObject({
      code: 4,
      stderr: expect.stringContaining('Only the super token'),
    });
  },
);

sandboxTest('a server that refuses the colon gets the encoded name', async ({ server, ngkv }) => {
  const { env } = await refusing(
    server,
    ({ params }) => params.token_creation?.username.includes(':'),
    { code: 108, message: "Invalid input: Username cannot contain ':' or '|' characters" },
  );
  const { code, json } = await ngkv(`agent add lima-1 ${WS} --json`, { env });
  const name = `[agent]%3A${json.agents[0].uuid}`;
  expect([code, json.steps]).toEqual([
    0,
    [{ op: 'create-token', target: name, status: 'applied' }],
  ]);
  const again = await ngkv(`agent reissue lima-1 ${WS} --yes`, { env });
  expect(await agentTokens(server)).toMatchObject([
    { username: name, token_key: tokenIn(again.stdout).split(':')[0] },
  ]);
});

sandboxTest(
  'add leaves no token after a failed step, a lost reply or a full disk',
  async ({ server, ngkv }) => {
    const failing = await refusing(server, ({ method }) => method === 'kv_set_value', {
      code: 108,
      message: 'No',
    });
    const failed = await ngkv(`agent add a ${WS}`, { env: failing.env });
    expect(failed).toMatchObject({ code: 7, stdout: '' });
    expect((await ngkv(`${/ngkv (agent retire \S+)/.exec(failed.stderr)[1]} --yes`)).code).toBe(0);
    expect(await server.dump()).toEqual({});

    const losing = await losingReplies(server, 'token_create');
    expect(await ngkv(`agent add b ${WS}`, { env: losing.env })).toMatchObject({
      code: 7,
      stdout: '',
    });
    expect(losing.methods().filter((each) => each === 'token_create')).toHaveLength(1);

    expect((await shell(ngkv, `ngkv agent add c ${WS} >/dev/full`)).stderr).toContain(
      'ngkv agent reissue',
    );
    expect(await agentTokens(server)).toEqual([]);
  },
);

sandboxTest(
  'reissue asks only before it ends a token, whatever its name',
  async ({ server, ngkv }) => {
    await server.seed({
      [OSLO]: { metadata_name: 'oslo-1' },
      [TOKYO]: { metadata_name: 'tokyo-1' },
    });
    const reports = (...uuids) => [
      {
        scopes: uuids.map((agent_uuid) => ({ agent_uuid })),
        permissions: [{ static_monitoring: 'write' }],
      },
    ];
    const old = (await server.tokenWith(reports(OSLO))).NODEGET_TOKEN;
    const shared = (await server.tokenWith(reports(OSLO, TOKYO))).NODEGET_TOKEN;
    expect((await ngkv(`agent reissue tokyo-1 ${WS}`)).code).toBe(0);
    expect(await ngkv(`agent reissue oslo-1 ${WS}`)).toMatchObject({ code: 6, stdout: '' });
    expect(await works(server, old)).toBe(true);
    const { stdout } = await ngkv(`agent reissue oslo-1 ${WS} --allow delete-token`);
    expect(stdout).toMatch(/^bash -c .*\n$/);
    expect(
      await Promise.all([old, shared, tokenIn(stdout)].map((each) => works(server, each))),
    ).toEqual([false, true, true]);

    await server.tokenWith(reports(LIMA, OSLO), { username: `[agent]:${LIMA}`, password: 'x' });
    expect((await ngkv(`agent reissue ${LIMA} --create-ns ${WS} --yes`)).stderr).toContain(
      "not that agent's own token",
    );
  },
);

const fleetOf = (count) =>
  Object.fromEntries(
    Array.from({ length: count }, (_, n) => [uuidNumber(n), { metadata_name: `node-${n}` }]),
  );

sandboxTest.for(['', ' --json'])(
  'a partial reissue%s shows every token that it made',
  async (flag, { server, ngkv }) => {
    await server.seed(fleetOf(60));
    const { env } = await refusing(
      server,
      ({ params }) => params.token_creation?.username.endsWith(uuidNumber(30)),
      { code: 102, message: 'No' },
    );
    const { code, stdout, stderr } = await ngkv(`agent reissue --all ${WS}${flag}`, { env });
    expect(code).toBe(7);
    const shown = new Set(stdout.match(/\w{16}(?=:\w{32})/g));
    expect(shown.size).toBe(49);
    expect(new Set((await agentTokens(server)).map(({ token_key }) => token_key))).toEqual(shown);
    const rest = await ngkv(/ngkv (agent reissue [^"\n]+)/.exec(stderr)[1]);
    expect(rest.stdout).toMatch(/^# node-30\nbash .*\n\n# node-50\n/);
    expect(await agentTokens(server)).toHaveLength(60);
  },
);

sandboxTest(
  'Ctrl-C during a reissue still shows the tokens that were made',
  async ({ server, ngkv }) => {
    await server.seed(fleetOf(60));
    let creates = 0;
    const { env } = await proxyTo(server, ({ calls, forward }) => {
      if (calls[0].method === 'token_create' && ++creates === 2) run.child.kill('SIGINT');
      return forward();
    });
    const run = ngkv.start(`agent reissue --all ${WS}`, { env });
    const shown = new Set((await run.done).stdout.match(/\w{16}(?=:\w{32})/g));
    expect(shown.size).toBeGreaterThanOrEqual(25);
    expect(new Set((await agentTokens(server)).map(({ token_key }) => token_key))).toEqual(shown);
  },
);

sandboxTest('the round trips of add do not grow with the fleet', async ({ server, ngkv }) => {
  const waves = [];
  for (const count of [2, 400]) {
    await server.seed(fleetOf(count));
    const proxy = await wavesTo(server);
    expect(
      (await ngkv(`agent add new-${count} --like node-1 ${WS}`, { env: proxy.env })).code,
    ).toBe(0);
    waves.push(proxy.waves());
  }
  expect(waves[1]).toBe(waves[0]);
});

sandboxTest(
  'doctor offers reissue to an unreported agent that has no token',
  async ({ server, ngkv }) => {
    await server.seed({ [OSLO]: { metadata_name: 'oslo-1' } });
    expect((await ngkv('doctor')).stdout).toContain(`ngkv agent reissue ${OSLO}`);
    await ngkv(`agent reissue --where state=unreported ${WS}`);
    const { stdout } = await ngkv('doctor');
    expect(stdout).toContain('has a token, but has never reported');
    expect(stdout).not.toMatch(/agent reissue|ns delete/);
  },
);

sandboxTest('the name that the dashboard makes up counts as no name', async ({ server, ngkv }) => {
  await server.seed({
    [OSLO]: { metadata_name: `节点${OSLO.slice(-6)}` },
    [TOKYO]: { metadata_name: '节点abc123' },
  });
  server.sandbox.monitoring.report(OSLO, { time: Date.now(), hostname: 'box' });
  expect((await ngkv('agent list --missing name -q')).stdout).toBe(`${OSLO}\n`);
  expect((await ngkv('agent list --has name -q')).stdout).toBe(`${TOKYO}\n`);
  expect((await ngkv('doctor')).stdout).toContain(`ngkv agent set ${OSLO} --name-from-host`);
  await ngkv('agent set --missing name --name-from-host');
  expect((await server.dump())[OSLO].metadata_name).toBe('box');
});

sandboxTest.for([
  'get box',
  'set --search box --hidden',
  'set --where hostname=box --hidden',
  'set --all --name-from-host',
])('agent %s explains the first five minutes', async (words, { server, ngkv }) => {
  await server.call('agent_report_dynamic_summary', {
    data: { uuid: OSLO, time: Date.now(), uptime: 5 },
  });
  expect((await ngkv(`agent ${words}`)).stderr).toContain('five minutes after it starts');
});

sandboxTest('the list of an empty fleet points to agent add', async ({ ngkv }) => {
  expect(await inTerminal(ngkv, 'agent list').sees('no agents')).toContain('ngkv agent add NAME');
});

sandboxTest.for(['lima-1', 'lima-2'])(
  'a run that was suspended does not write over the adding of %s',
  async (name, { server, ngkv }) => {
    await server.seed({ [OSLO]: { metadata_name: 'oslo-1' } });
    const cron_type = { agent: [[OSLO], { task: { ping: '192.0.2.1' } }] };
    server.sandbox.addCron({ name: 'ping', cron_expression: '0 * * * * *', cron_type });
    const reads = new EventEmitter();
    const proxy = await proxyTo(server, async ({ calls, forward }) => {
      const reply = await forward();
      if (calls.some(({ method }) => method === 'crontab_get')) reads.emit('read');
      return reply;
    });
    const suspended = ngkv.start(`agent add lima-1 --like oslo-1 ${WS}`, proxy);
    reads.once('read', () => suspended.child.kill('SIGSTOP'));
    await once(reads, 'read');
    const next = await ngkv(`agent add ${name} ${name === 'lima-1' ? '' : '--like oslo-1 '}${WS}`);
    const added = await server.dump();
    suspended.child.kill('SIGCONT');
    expect([next.code, (await suspended.done).code]).toEqual([0, 6]);
    expect(await server.dump()).toEqual(added);
  },
);
