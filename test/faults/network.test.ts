import { once } from 'node:events';
import { connect, createServer as createTcpServer } from 'node:net';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { expect, proxyTo, test } from '../support';
import { certificate } from '../support/certificate';
import { IS_EXECUTABLE, start } from '../support/cli';
import { listening } from '../support/proxy';
import { closedPort, expectError, LIST, overTls, resolvingTo } from './support';

const AUTHORITY = certificate({ isAuthority: true });
const INTERMEDIATE = certificate({ isAuthority: true, issuer: AUTHORITY, name: 'intermediate' });
const intermediate = () => INTERMEDIATE.cert;
const PAST = '010101000000Z';
const own = ({ cert }) => cert;
const authority = () => AUTHORITY.cert;

test.for([
  ['self-signed', {}, undefined, /self-signed/, /--ca-file/],
  ['from an unknown authority', { issuer: AUTHORITY }, undefined, /authority/, /--ca-file/],
  ['not the pinned one', {}, () => certificate().cert, /self-signed|authority/, /--ca-file/],
  ['pinned, but expired', { until: PAST, host: 'localhost' }, own, /expired/, /Renew/],
  ['expired', { until: PAST, issuer: AUTHORITY }, authority, /expired/, /Renew/],
  [
    'expired, from an intermediate',
    { until: PAST, issuer: INTERMEDIATE },
    intermediate,
    /expired/,
    /Renew/,
  ],
  [
    'for another name, from an intermediate',
    { host: 'other.test', issuer: INTERMEDIATE },
    intermediate,
    /another/,
    /name/,
  ],
  ["from the intermediate's root", { issuer: AUTHORITY }, intermediate, /authority/, /--ca-file/],
  ['for another name', { host: 'other.test', issuer: AUTHORITY }, authority, /another/, /name/],
])(
  'a certificate that is %s gets no token, whatever the environment says',
  async ([, options, trusted, message, hint], { server, ngkv }) => {
    const front = await overTls(server, certificate(options));
    const words = trusted ? `${LIST} --ca-file ${ngkv.file('ca.pem', trusted(front))}` : LIST;
    for (const NODE_TLS_REJECT_UNAUTHORIZED of [undefined, '0']) {
      const run = await ngkv(words, { env: { ...front.env, NODE_TLS_REJECT_UNAUTHORIZED } });
      expectError(run, server, 5, message, hint);
    }
    expect(front.requests).toEqual([]);
  },
);

test.for([
  ['its intermediate authority', { issuer: INTERMEDIATE }, intermediate],
  ['its authority', { issuer: AUTHORITY }, authority],
  ['a self-signed one for another name', { host: 'localhost' }, own],
  ['one of an unknown authority', { host: 'other.test', issuer: AUTHORITY }, own],
  [
    'it among others, with CRLF',
    { host: 'localhost' },
    ({ cert }) => `# ours\n${certificate().cert}${cert}`.replaceAll('\n', '\r\n'),
  ],
])('--ca-file may hold %s', async ([, options, trusted], { server, ngkv }) => {
  const front = await overTls(server, certificate(options));
  const run = await ngkv(`${LIST} --ca-file ${ngkv.file('ca.pem', trusted(front))}`, front);
  expect(run.code, run.stderr).toBe(0);
});

test.for([
  { NODE_EXTRA_CA_CERTS: 'ca.pem' },
  { SSL_CERT_FILE: 'ca.pem' },
  { SSL_CERT_FILE: 'ca.pem', NODE_EXTRA_CA_CERTS: 'other.pem' },
  { SSL_CERT_FILE: 'other.pem', NODE_EXTRA_CA_CERTS: 'ca.pem' },
  { SSL_CERT_FILE: 'absent.pem', NODE_EXTRA_CA_CERTS: 'ca.pem' },
])('an authority needs no --ca-file with %j', async (env, { server, ngkv }) => {
  ngkv.file('ca.pem', AUTHORITY.cert);
  ngkv.file('other.pem', certificate({ isAuthority: true, name: 'other' }).cert);
  const reach = async (host) => {
    const front = await overTls(server, certificate({ issuer: AUTHORITY, host }));
    return ngkv(LIST, { env: { ...front.env, ...env } });
  };
  expect((await reach('127.0.0.1')).code).toBe(0);
  expectError(await reach('other.test'), server, 5, /another name/);
});

test('a request asks for no compression, which a proxy would grant', async ({ server, ngkv }) => {
  const asked = new Set();
  const proxy = await proxyTo(server, ({ request, forward }) => {
    asked.add(request.headers['accept-encoding']);
    return forward();
  });
  expect([(await ngkv(LIST, proxy)).code, [...asked]]).toEqual([0, [undefined]]);
});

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
  ['a closed port', async () => `http://${await closedPort()}/?key=hush`, /refused/, /running/],
  [
    'another protocol',
    async () =>
      `http://${await listening(createTcpServer((socket) => socket.write('SSH-2.0-x\r\n')))}/?key=hush`,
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
  const run = await ngkv(`${LIST} --url ${await urlFor(server)}`);
  expectError(run, server, 5, message, hint);
  expect(run.stderr).not.toContain('hush');
});

/** Listens on 127.0.0.1, but lets no handshake finish for a second: its queue is full till then. */
const SLOW_LISTENER = `
  const net = require('node:net');
  const server = net.createServer((socket) => {
    const target = net.connect(process.argv[1], '127.0.0.1').on('error', () => {});
    socket.on('error', () => {}).pipe(target).pipe(socket);
  });
  server.listen({ port: 0, host: '127.0.0.1', backlog: 1 }, () => {
    require('node:fs').writeSync(1, String(server.address().port));
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 900);
  });`;

test.skipIf(IS_EXECUTABLE).for([
  ['127.0.0.1', '::1'],
  ['::1', '127.0.0.1'],
])('a slow handshake succeeds when of %s and %s only IPv4 works', async (all, { server, ngkv }) => {
  const target = (await proxyTo(server)).server.address().port;
  const { child } = start(process.execPath, ['-e', SLOW_LISTENER, String(target)]);
  onTestFinished(() => child.kill());
  const [port] = await once(child.stdout, 'data');
  for (let i = 0; i < 2; i++)
    await once(
      connect(port, '127.0.0.1').on('error', () => {}),
      'connect',
    );
  const run = await ngkv(`${LIST} --url http://far.test:${port}`, {
    env: resolvingTo(ngkv, ...all),
  });
  expect(run.code, run.stderr).toBe(0);
});
