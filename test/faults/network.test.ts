import { once } from 'node:events';
import { createServer } from 'node:http';
import { connect, createServer as createTcpServer } from 'node:net';
import { join } from 'node:path';
import { expect, proxyTo, test } from '../support';
import { listening } from '../support/proxy';
import { answerWith, certificate, expectError } from './support';

const LIST = 'ns list --json --verbose';
const LOGIN = 'me:p%40ss-word';
const overTls = (server, tls = certificate()) =>
  proxyTo(server, undefined, { tls }).then((proxy) => ({ ...proxy, ...tls }));

async function closedPort() {
  const server = createTcpServer();
  const host = await listening(server);
  await once(server.close(), 'close');
  return host;
}

/** An HTTP proxy that hands each CONNECT to `handle`; by default it tunnels to `target`, and nowhere else. */
async function tunnelTo(
  target,
  handle = (socket) => {
    socket.write('HTTP/1.1 200 OK\r\n\r\n');
    socket
      .pipe(connect(target.server.address().port, '127.0.0.1').on('error', () => {}))
      .pipe(socket);
  },
) {
  const asked = [];
  const server = createServer().on('connect', ({ url, headers }, socket) => {
    asked.push([url, headers['proxy-authorization']]);
    handle(socket);
  });
  return { host: await listening(server), asked };
}

test.for([
  ['self-signed', {}, false, /self-signed/, /--ca-file/],
  ['expired', { until: '010101000000Z' }, true, /expired/, /Renew/],
  ['for another name', { address: [127, 0, 0, 2] }, true, /another name/, /host name/],
])(
  'a certificate that is %s gets no token',
  async ([, options, trusted, message, hint], { server, ngkv }) => {
    const front = await overTls(server, certificate(options));
    const run = await ngkv(
      trusted ? `${LIST} --ca-file ${ngkv.file('ca.pem', front.cert)}` : LIST,
      front,
    );
    expectError(run, server, 5, message, hint);
    expect(front.requests).toEqual([]);
  },
);

test.for(['https://', 'wss://', ''])(
  '--ca-file trusts a certificate, at %sHOST',
  async (scheme, { server, ngkv }) => {
    await server.seed({ app: { k: 1 } });
    const { host, cert } = await overTls(server);
    const run = await ngkv(
      `key get app k --url ${scheme}${host} --ca-file ${ngkv.file('ca.pem', cert)}`,
    );
    expect(run).toEqual({ code: 0, stdout: '1\n', stderr: '' });
  },
);

test('a ws:// URL and a Unix socket reach the server, the socket past any proxy', async ({
  server,
  ngkv,
}) => {
  await server.seed({ app: { k: 1 } });
  const { host } = await proxyTo(server);
  expect((await ngkv(`key get app k --url ws://${host}/nodeget/rpc`)).stdout).toBe('1\n');
  const { url } = await proxyTo(server, undefined, { socketPath: join(ngkv.home, 's') });
  expect(
    (await ngkv(`key get app k --url ${url}`, { env: { HTTP_PROXY: await closedPort() } })).stdout,
  ).toBe('1\n');
});

test.for([
  [
    'https to a plain port',
    async (server) => `https://${(await proxyTo(server)).host}`,
    /does not speak TLS/,
    /http:\/\//,
  ],
  [
    'http to a TLS port',
    async (server) => `http://${(await overTls(server)).host}`,
    /broke/,
    /https:\/\//,
  ],
  ['a closed port', async () => `http://${await closedPort()}`, /refused/, /running/],
  [
    'another protocol',
    async () =>
      `http://${await listening(createTcpServer((socket) => socket.write('SSH-2.0-x\r\n')))}`,
    /not speak HTTP/,
    /port/,
  ],
  [
    'a stalled handshake',
    async () => `https://${await listening(createTcpServer())} --timeout 500`,
    /Timed out/,
    /--timeout/,
  ],
  ['a missing socket', () => 'unix:gone.sock', /no such socket/, /enable_unix_socket/],
])('%s is exit 5, with advice', async ([, urlFor, message, hint], { server, ngkv }) => {
  expectError(await ngkv(`${LIST} --url ${await urlFor(server)}`), server, 5, message, hint);
});

test('HTTP_PROXY carries plain requests, with its login, unless NO_PROXY names the server', async ({
  server,
  ngkv,
}) => {
  const front = await proxyTo(server);
  const seen = new Set();
  const proxy = await proxyTo(server, ({ request, forward }) => {
    seen.add(`${request.url} ${request.headers['proxy-authorization']}`);
    return forward();
  });
  const env = { ...front.env, HTTP_PROXY: `http://${LOGIN}@${proxy.host}` };
  expect((await ngkv(LIST, { env })).code).toBe(0);
  expect([[...seen], front.requests]).toEqual([
    [`${front.url}/ Basic ${btoa('me:p@ss-word')}`],
    [],
  ]);
  seen.clear();
  expect((await ngkv(LIST, { env: { ...env, no_proxy: 'localhost, 127.0.0.1' } })).code).toBe(0);
  expect([...seen]).toEqual([]);
});

test('HTTPS_PROXY tunnels, and the certificate is still checked', async ({ server, ngkv }) => {
  const front = await overTls(server);
  const proxy = await tunnelTo(front);
  const env = { ...front.env, HTTPS_PROXY: `${LOGIN}@${proxy.host}` };
  expectError(await ngkv(LIST, { env }), server, 5, /self-signed/, /--ca-file/);
  expect((await ngkv(`${LIST} --ca-file ${ngkv.file('ca.pem', front.cert)}`, { env })).code).toBe(
    0,
  );
  expect(proxy.asked.at(-1)).toEqual([front.host, `Basic ${btoa('me:p@ss-word')}`]);
});

test.for([
  [
    'wants a login',
    (socket) => socket.end('HTTP/1.1 407 No\r\n\r\n'),
    /proxy refused \(HTTP 407/,
    /USER:PASSWORD/,
  ],
  [
    'forbids the server',
    (socket) => socket.end('HTTP/1.1 403 No\r\n\r\n'),
    /proxy refused \(HTTP 403/,
    /NO_PROXY/,
  ],
  ['hangs up', (socket) => socket.destroy(), /broke/, /NO_PROXY/],
  ['never answers', () => {}, /Timed out/, /--timeout/],
])('a tunnel whose proxy %s is exit 5', async ([what, handle, message, hint], { server, ngkv }) => {
  const front = await overTls(server);
  const env = {
    ...front.env,
    HTTPS_PROXY: `http://${LOGIN}@${(await tunnelTo(front, handle)).host}`,
  };
  const run = await ngkv(`${LIST} --timeout ${what === 'never answers' ? 500 : '1m'}`, { env });
  expectError(run, server, 5, message, hint);
  expect(run.stderr).not.toContain('ss-word');
});

test.for([
  ['is down', async () => `${LOGIN}@${await closedPort()}`, 5, /NO_PROXY/],
  [
    'wants a login',
    async (server) => `${LOGIN}@${(await proxyTo(server, answerWith(407))).host}`,
    5,
    /USER:PASSWORD/,
  ],
  [
    'has a stray % in its password',
    async () => `me:%ss-word@${await closedPort()}`,
    2,
    /percent-encoded/,
  ],
  [
    'has a / in its password',
    async () => `${await closedPort()}/ss-word@${await closedPort()}`,
    2,
    /percent-encoded/,
  ],
  ['has an unknown scheme', async () => `ftp://${LOGIN}@${await closedPort()}`, 2, /http:/],
])(
  'an HTTP_PROXY that %s is reported without its password',
  async ([, proxyFor, code, hint], { server, ngkv }) => {
    const run = await ngkv(LIST, {
      env: { ...(await proxyTo(server)).env, HTTP_PROXY: await proxyFor(server) },
    });
    expectError(run, server, code, /\w/, hint);
    expect(run.stderr).not.toContain('ss-word');
  },
);
