import { DAY, expect, OSLO, proxyTo, sandboxTest, test } from '../support';
import { answerWith, expectError, hang, refuse } from './support';

const echoing = (status) => (each) => answerWith(status, `<pre>${each.body}</pre>`)(each);

test.for([
  ['a login page', echoing(200), /a web page/, /\/nodeget\/rpc/],
  ['an empty body', answerWith(200), /an empty body/, /URL/],
  ['no content', answerWith(204), /an empty body/, /URL/],
  ['other JSON', answerWith(200, '{"status":"ok"}'), /something else/, /URL/],
  ['a list of other things', answerWith(200, '[null,1,[]]'), /something else/, /URL/],
  ['its own request', ({ body }) => body, /something else/, /URL/],
  [
    'an error with no text',
    ({ calls }) => JSON.stringify({ id: calls[0].id, error: { message: 7 } }),
    /something else/,
    /URL/,
  ],
  [
    'an error for the whole request',
    ({ body }) => JSON.stringify({ id: null, error: { code: -32700, message: body } }),
    /rejected/,
    /URL/,
  ],
  [
    'an unknown method',
    (each) => refuse(each, () => ({ code: -32601, message: 'Method not found' })),
    /lacks a method/,
    /NodeGet/,
  ],
  ['HTTP 403', echoing(403), /turned the request away/, /gateway/],
  ['HTTP 405', echoing(405), /HTTP 405/, /\/nodeget\/rpc/],
  ['HTTP 500', echoing(500), /HTTP 500/, /log/],
  [
    "nginx's page for a TLS port",
    answerWith(400, '<center>The plain HTTP request was sent to HTTPS port</center>'),
    /expects TLS/,
    /https:/,
  ],
  ['silence', hang, /Timed out/, /--timeout/],
])(
  'a read that gets %s is exit 5, with advice',
  async ([, misbehave, message, hint], { server, ngkv }) => {
    const timeout = misbehave === hang ? '300' : '1m';
    const run = await ngkv(
      `key get app k --json --verbose --timeout ${timeout}`,
      await proxyTo(server, misbehave),
    );
    expectError(run, server, 5, message, hint);
    expect(run.stdout).toBe('');
  },
);

test('a redirect is reported without its credentials or query, and not followed', async ({
  server,
  ngkv,
}) => {
  const target = await proxyTo(server);
  const location = `http://me:hunter2@${target.host}/login?next=${server.token}`;
  const run = await ngkv(
    'ns list --json',
    await proxyTo(server, answerWith(308, '', { location })),
  );
  expectError(
    run,
    server,
    5,
    `redirects to ${target.url}/login \\(HTTP 308`,
    /does not follow redirects/,
  );
  expect(target.requests).toEqual([]);
});

test.for(['admin|correct "horse" \\ battery', 'admin|short'])(
  'an echo of the password in %s is masked',
  async (token, { server, ngkv }) => {
    const proxy = await proxyTo(server, (each) =>
      refuse(each, () => ({ code: -32602, message: `${token} in ${each.body}`, data: token })),
    );
    for (const words of ['ns list --verbose', 'ns list --json']) {
      const run = await ngkv(words, { env: { ...proxy.env, NODEGET_TOKEN: token } });
      expect([run.code, run.stderr]).toEqual([5, expect.stringContaining('(secret)')]);
      expect(run.stderr).not.toMatch(/horse|short/);
    }
  },
);

sandboxTest.for([
  ['ns list', 'kv_list_all_namespace', null],
  ['ns list', 'kv_list_all_namespace', [1]],
  ['key list global', 'kv_get_all_keys', 'ok'],
  ['key list global --values', 'kv_get_multi_value', {}],
  ['export', 'kv_get_multi_value', [{ key: 'k' }]],
  ['key set global k 1', 'token_get', { token_limit: [null] }],
  ['key set global k 1', 'nodeget-server_uuid', {}],
  ['agent list', 'agent-uuid_list_all_with_agent_mode', true],
  ['agent list', 'nodeget-server_list_all_agent_uuid', { uuids: 3 }],
  ['status', 'nodeget-server_database_storage', []],
  ['limits purge --only dynamic --older-than 7d --yes', 'agent_query_dynamic', [{}]],
])('%s is exit 5 when %s gives %j', async ([words, method, result], { server, ngkv }) => {
  await server.seed({ global: {} });
  server.sandbox.monitoring.addRows('dynamic', OSLO, [DAY]);
  const proxy = await proxyTo(server, async ({ calls, forward }) => {
    const isHit = ({ id }) => calls.some((call) => call.id === id && call.method === method);
    return JSON.stringify(
      [JSON.parse(await forward())]
        .flat()
        .map((reply) => (isHit(reply) ? { id: reply.id, result } : reply)),
    );
  });
  expectError(
    await ngkv(`${words} --json`, proxy),
    server,
    5,
    `does not answer ${method} as NodeGet does`,
    /URL/,
  );
});
