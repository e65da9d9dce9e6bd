import {
  expect,
  kvLimit,
  OSLO,
  proxyTo,
  SOME_TOKEN,
  sandboxTest as test,
  wavesTo,
} from '../support';

const PUBLIC = 'wss://status.example.com';
const ELSEWHERE = 'wss://other.example.com';
const VISITOR = [
  { static_monitoring: { read: 'system' } },
  { dynamic_monitoring_summary: 'read' },
  { node_get: 'list_all_agent_uuid' },
  { monitoring_uuid: 'list' },
  { kv: { read: 'metadata_*' } },
  { task: { read: 'ping' } },
  { task: { read: 'tcp_ping' } },
  { task: { create: 'ping' } },
];

const tokenWith = ({ sandbox }, permissions = [], more = {}) =>
  sandbox.tokens.create({
    token_limit: [{ scopes: ['global'], permissions: [...VISITOR, ...permissions] }],
    ...more,
  });
const entries = (listed) => listed.map(([backend_url, token]) => ({ backend_url, token }));
const theme = ({ sandbox }, bucket, ...listed) =>
  sandbox.buckets.put(bucket, { 'config.json': JSON.stringify({ site_tokens: entries(listed) }) });
const rolled = (token) => `${token.split(':')[0]}:${SOME_TOKEN.split(':')[1]}`;

async function findingsOf(ngkv, options?) {
  const { json } = await ngkv('doctor --json', options);
  return json.findings.filter(({ key }) => ['config.json', 'theme_token'].includes(key));
}

test('visitor tokens and other files are no finding', async ({ ngkv, server }) => {
  const visitor = tokenWith(server);
  theme(server, 'theme_A', [PUBLIC, visitor]);
  server.sandbox.buckets.put('empty');
  server.sandbox.buckets.put('files', { 'config.json': '[1, {"token": 5}, null]' });
  await server.seed({
    global: { theme_token: entries([[PUBLIC, visitor]]) },
    [OSLO]: { metadata_note: SOME_TOKEN, private_remark: 'ours' },
  });
  expect(await findingsOf(ngkv)).toEqual([]);
});

test('reports each token that may do too much', async ({ ngkv, server }) => {
  await server.seed({ app: { db_password: 'hunter2hunter2' }, [OSLO]: { private_remark: 'x' } });
  const secrets = 'read secrets or private values';
  const cases = [
    [{ kv: { write: 'metadata_*' } }, 'change data'],
    [{ dynamic_monitoring_summary: 'delete' }, 'change data'],
    [{ task: { create: 'execute' } }, 'run commands'],
    [{ task: { create: '*' } }, 'run commands'],
    [{ terminal: 'connect' }, 'run commands'],
    [{ node_get: 'exec_sql' }, 'run commands'],
    [{ js_worker: 'run_raw_js_worker' }, 'run commands'],
    [{ js_worker: 'read' }, secrets],
    [{ task: { read: 'read_config' } }, secrets],
    [{ kv: { read: 'notify_*' } }, secrets],
    [{ kv: { read: 'db_*' } }, secrets],
    [{ kv: { read: 'private_*' } }, secrets],
    [{ kv: { read: 'database_limit_*' } }],
  ];
  const expected = cases.flatMap(([permission, power], i) => {
    const [token, namespace] = [tokenWith(server, [permission]), `theme_${10 + i}`];
    theme(server, namespace, [PUBLIC, token]);
    const key = token.split(':')[0];
    const message = expect.stringContaining(`The token ${key} may ${power}.`);
    return power ? { severity: 'error', namespace, message, fix: `ngkv token delete ${key}` } : [];
  });
  expect(await findingsOf(ngkv)).toMatchObject(expected);
});

test('the super token comes first, even from broken JSON, and is not shown', async ({
  ngkv,
  server,
}) => {
  await server.seed({ global: { database_limit_task: 0 } });
  server.sandbox.buckets.put('theme_A', { 'config.json': `{"token": "${server.token}",` });
  const { code, stdout, stderr } = await ngkv('doctor --verbose');
  expect(code).toBe(8);
  expect(stdout).toMatch(/^error\ttheme_A\tconfig.json\t.*holds the super token.*roll-super-token/);
  expect(stdout + stderr).not.toContain(server.token.split(':')[1]);
});

test('a user name and password are judged if they work here', async ({ ngkv, server }) => {
  tokenWith(server, [{ crontab: 'write' }], { username: 'ops', password: 'open-sesame' });
  theme(server, 'theme_A', [PUBLIC, 'ops|open-sesame']);
  theme(server, 'theme_B', [ELSEWHERE, 'ops|of-another-server']);
  const findings = await findingsOf(ngkv);
  expect(findings).toMatchObject([{ namespace: 'theme_A' }]);
  expect(JSON.stringify(findings)).not.toContain('sesame');
});

test('reports tokens that were rolled, deleted or have expired', async ({ ngkv, server }) => {
  theme(server, 'a_rolled', [PUBLIC, rolled(tokenWith(server))]);
  theme(server, 'b_deleted', [`${server.url.replace('http', 'ws')}/nodeget/rpc`, SOME_TOKEN]);
  theme(server, 'c_deleted_at_its_public_address', [`${PUBLIC}/`, SOME_TOKEN]);
  theme(server, 'd_expired', [PUBLIC, tokenWith(server, [], { timestamp_to: 1 })]);
  theme(server, 'e_malformed', [PUBLIC, 'half-a-secret']);
  const findings = await findingsOf(ngkv);
  expect(findings.map(({ message }) => message)).toEqual(
    ['new secret', 'was deleted', 'was deleted', 'has expired', 'does not accept'].map((words) =>
      expect.stringContaining(words),
    ),
  );
  expect(JSON.stringify(findings)).not.toMatch(/half-a-secret|ZyXwVu/);
});

test("another server's token is neither judged nor sent anywhere", async ({ ngkv, server }) => {
  const [proxy, other] = [await proxyTo(server), await proxyTo(server)];
  const listed = [
    [PUBLIC, tokenWith(server)],
    [other.url, SOME_TOKEN],
  ];
  theme(server, 'theme_A', ...listed);
  theme(server, 'theme_B', [other.url, SOME_TOKEN]);
  await server.seed({ global: { theme_token: entries(listed) } });
  const { stdout, stderr } = await ngkv('doctor', proxy);
  expect(stdout).not.toMatch(/config.json|theme_token/);
  expect(stderr).toContain('The tokens in theme_B are unknown here');
  expect(other.requests).toEqual([]);
  expect(JSON.stringify(proxy.requests)).not.toContain(SOME_TOKEN);
});

test('finds a dead token in theme_token, without the super token too', async ({ ngkv, server }) => {
  const listed = [tokenWith(server), SOME_TOKEN].map((token) => [PUBLIC, token]);
  await server.seed({ global: { theme_token: entries(listed) } });
  const env = await server.tokenWith([kvLimit('*', { read: '*' }, 'list_all_namespace')]);
  for (const options of [{}, { env }]) {
    expect(await findingsOf(ngkv, options)).toMatchObject([
      {
        severity: 'warning',
        namespace: 'global',
        message: expect.stringContaining('AbCdEfGh1234'),
      },
    ]);
  }
  expect((await ngkv('doctor', { env })).stderr).toContain('Only the super token can list themes');
});

test('a file that the server cannot read is a note', async ({ ngkv, server }) => {
  server.sandbox.buckets.put('theme_A');
  const proxy = await proxyTo(server, async ({ forward }) =>
    (await forward()).replace(/105(,"message":")[^"]*config.json/, '101$1IO error: Is a directory'),
  );
  const { code, stderr } = await ngkv('doctor', proxy);
  expect([code, stderr]).toEqual([0, expect.stringContaining('could not read config.json')]);
});

test('many themes take three round trips', async ({ ngkv, server }) => {
  for (let n = 0; n < 300; n++) theme(server, `theme_${n}`, [PUBLIC, rolled(tokenWith(server))]);
  const proxy = await wavesTo(server);
  expect(await findingsOf(ngkv, proxy)).toHaveLength(300);
  expect(proxy.waves()).toBe(3);
});

test("token delete knows a token that only a theme's settings hold", async ({ ngkv, server }) => {
  const token = tokenWith(server, [{ crontab: 'write' }]);
  const risks = async () =>
    (await ngkv(`token delete ${token.split(':')[0]} --dry-run --json`)).json.risks.join();
  expect(await risks()).not.toContain('theme');
  theme(server, 'theme_A', [PUBLIC, token]);
  expect(await risks()).toContain('theme');
});
