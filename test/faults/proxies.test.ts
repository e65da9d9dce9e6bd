import { createServer } from 'node:net';
import { parseEndpoint } from '../../src/server/endpoint';
import { proxyFor } from '../../src/server/http/proxy';
import { expect, proxyTo, test } from '../support';
import { certificate } from '../support/certificate';
import { IS_EXECUTABLE } from '../support/cli';
import { listening } from '../support/proxy';
import { socksTo, tunnelTo } from '../support/tunnels';
import { answerWith, closedPort, expectError, LIST, overTls, resolvingTo } from './support';

// Only the test's own proxy ever hears these names: ngkv must not look them up.
const PLAIN = { NODEGET_URL: 'http://nodeget.test:2211' };
const SECURE = { NODEGET_URL: 'https://nodeget.test' };
const LOGIN = 'me:p%40ss-word';
const BASIC = `Basic ${btoa('me:p@ss-word')}`;

test.for(['HTTP_PROXY', 'all_proxy'])(
  '%s carries plain requests, with its login',
  async (variable, { server, ngkv }) => {
    const seen = new Set();
    const proxy = await proxyTo(server, ({ request: { url, headers }, forward }) => {
      seen.add(`${url} ${headers.host} ${headers['proxy-authorization']}`);
      return forward();
    });
    const env = { ...PLAIN, [variable]: `http://${LOGIN}@${proxy.host}` };
    expect((await ngkv(LIST, { env })).code).toBe(0);
    expect([...seen]).toEqual([`http://nodeget.test:2211/ nodeget.test:2211 ${BASIC}`]);
  },
);

test('a server on this machine is reached past every proxy', async ({ server, ngkv }) => {
  const proxy = await proxyTo(server);
  const env = { ...(await proxyTo(server)).env, HTTP_PROXY: proxy.url, ALL_PROXY: proxy.url };
  expect([(await ngkv(LIST, { env })).code, proxy.requests]).toEqual([0, []]);
});

test.for(['http', 'https'])(
  'an %s proxy tunnels, and the certificate is still checked',
  async (scheme, { server, ngkv }) => {
    const issuer = certificate({ isAuthority: true });
    const front = await overTls(server, certificate({ host: 'nodeget.test', issuer }));
    const tls = scheme === 'https' ? certificate() : undefined;
    const proxy = await tunnelTo(front, { tls });
    const env = { ...SECURE, HTTPS_PROXY: `${scheme}://${LOGIN}@${proxy.host}` };
    if (tls) {
      expectError(await ngkv(LIST, { env }), server, 5, /self-signed/, /HTTPS_PROXY/);
      expect(proxy.asked).toEqual([]);
      env.NODE_EXTRA_CA_CERTS = ngkv.file('proxy.pem', tls.cert);
    }
    expectError(await ngkv(LIST, { env }), server, 5, /trusted authority/, /--ca-file/);
    expect(front.requests).toEqual([]);
    const run = await ngkv(`${LIST} --ca-file ${ngkv.file('ca.pem', issuer.cert)}`, { env });
    expect(run.code, run.stderr).toBe(0);
    expect(proxy.asked.at(-1)).toEqual(['nodeget.test:443', BASIC]);
  },
);

test('socks5h leaves the name to the proxy, for plain HTTP and TLS', async ({ server, ngkv }) => {
  const plain = await socksTo(await proxyTo(server));
  const first = await ngkv(LIST, { env: { ...PLAIN, ALL_PROXY: `socks5h://${plain.host}` } });
  expect([first.code, plain.asked]).toEqual([0, ['nodeget.test:2211']]);

  const front = await overTls(server);
  const secure = await socksTo(front, 'me:p@ss-word');
  const env = { ...SECURE, HTTPS_PROXY: `socks5h://${LOGIN}@${secure.host}` };
  expectError(await ngkv(LIST, { env }), server, 5, /self-signed/);
  const second = await ngkv(`${LIST} --ca-file ${ngkv.file('ca.pem', front.cert)}`, { env });
  expect([second.code, secure.asked.at(-1)]).toEqual([0, 'nodeget.test:443']);
});

test.skipIf(IS_EXECUTABLE)('socks5 looks the name up itself', async ({ server, ngkv }) => {
  const proxy = await socksTo(await proxyTo(server));
  const resolver = resolvingTo(ngkv, '::1', '127.0.0.9');
  const env = { ...PLAIN, ...resolver, ALL_PROXY: `socks5://${proxy.host}` };
  expect([(await ngkv(LIST, { env })).code, proxy.asked]).toEqual([0, ['127.0.0.9:2211']]);
});

const tunnel = (handle) => async () => `${LOGIN}@${(await tunnelTo(null, { handle })).host}`;
const refusing = (status) => tunnel((socket) => socket.end(`HTTP/1.1 ${status} No\r\n\r\n`));
const socks = (login) => async () => `socks5h://${login}${(await socksTo(null, 'a:b')).host}`;
const silentSocks = async () => `socks5h://${await listening(createServer())}`;

test.for([
  ['wants a login', refusing(407), /proxy refused \(HTTP 407/, /USER:PASSWORD/],
  ['forbids the server', refusing(403), /proxy refused \(HTTP 403/, /NO_PROXY/],
  ['hangs up', tunnel((socket) => socket.destroy()), /broke/, /NO_PROXY/],
  ['never answers', tunnel(() => {}), /Timed out/, /--timeout/],
  ['is SOCKS and wants a login', socks(''), /proxy refused/, /socks5h:\/\/USER:PASSWORD/],
  ['is SOCKS and wants another login', socks(`${LOGIN}@`), /proxy refused/, /USER:PASSWORD/],
  ['is SOCKS and never answers', silentSocks, /Timed out/, /--timeout/],
])('a tunnel whose proxy %s is exit 5', async ([what, proxy, message, hint], { server, ngkv }) => {
  const env = { ...SECURE, HTTPS_PROXY: await proxy() };
  const run = await ngkv(`${LIST} --timeout ${what.includes('never') ? 500 : '1m'}`, { env });
  expectError(run, server, 5, message, hint);
  expect(run.stderr).not.toContain('ss-word');
});

const wantingLogin = async (server) => `${LOGIN}@${(await proxyTo(server, answerWith(407))).host}`;

test.for([
  ['is down', async () => `${LOGIN}@${await closedPort()}`, 5, /NO_PROXY/],
  ['wants a login', wantingLogin, 5, /USER:PASSWORD/],
  ['has a stray % in its password', () => 'me:%ss-word@127.0.0.1:1', 2, /percent-encoded/],
  ['has a / in its password', () => '127.0.0.1:1/ss-word@127.0.0.1:1', 2, /percent-encoded/],
  ['has an unknown scheme', () => `ftp://${LOGIN}@127.0.0.1:1`, 2, /http:/],
])(
  'an HTTP_PROXY that %s is reported without its password',
  async ([, proxy, code, hint], { server, ngkv }) => {
    const run = await ngkv(LIST, { env: { ...PLAIN, HTTP_PROXY: await proxy(server) } });
    expectError(run, server, code, /\w/, hint);
    expect(run.stderr).not.toContain('ss-word');
  },
);

// The rules alone: a run that went direct would have to look the name up.
const chosen = async (url, env) =>
  (await proxyFor({ endpoint: parseEndpoint(url), surroundings: { env } }))?.host;

test.for([
  ['http://a.test', { http_proxy: 'lower.test', HTTP_PROXY: 'upper.test' }, 'lower.test'],
  ['http://a.test', { http_proxy: '', HTTP_PROXY: 'upper.test' }, 'upper.test'],
  ['http://a.test', { HTTP_PROXY: 'own.test', ALL_PROXY: 'all.test' }, 'own.test'],
  ['wss://a.test', { HTTP_PROXY: 'own.test', ALL_PROXY: 'socks5://all.test' }, 'all.test'],
  ['https://a.test', { HTTP_PROXY: 'own.test' }, undefined],
  ['http://a.test', { HTTP_PROXY: 'own.test', no_proxy: '', NO_PROXY: 'a.test' }, undefined],
  ['http://a.test', { HTTP_PROXY: 'ftp://unusable.test', NO_PROXY: '*' }, undefined],
])('%s under %j goes through %s', async ([url, env, proxy]) => {
  expect(await chosen(url, env)).toBe(proxy);
});

test.for([
  ...['localhost', 'LOCALHOST.', '127.0.0.1', '127.9.9.9', '127.1', '[::1]', '0.0.0.0'].map(
    (host) => [host, '', true],
  ),
  ['[::ffff:127.0.0.1]', '', true],
  ['127.0.0.1.a.test', '', false],
  ['localhost.a.test', '', false],
  ['a.test', 'b.test, A.TEST', true],
  ['a.test', 'b.test *', true],
  ['x.a.test', 'a.test', true],
  ['x.a.test', '.a.test', true],
  ['x.a.test.', '*.a.test', true],
  ['xa.test', 'a.test', false],
  ['a.test', 'a.test:80', true],
  ['a.test:2211', 'a.test:80', false],
  ['192.0.2.7', '192.0.2.7', true],
  ['192.0.2.7', '192.0.2.0/24', true],
  ['192.0.2.7', '192.0.2.8/29,2.7,192.0.2.0/99,192.0.2.0/,::/0', false],
  ['[2001:db8::1]', '2001:DB8:0::1', true],
  ['[2001:db8::1]:2211', '[2001:db8::1]:2211', true],
  ['[2001:db8::1]', '2001:db8::/32', true],
  ['[2001:db8::1]', '2001:db8::2,[2001:db8::1]:81', false],
])('%s with NO_PROXY=%s goes direct: %s', async ([host, NO_PROXY, isDirect]) => {
  const proxy = await chosen(`http://${host}`, { HTTP_PROXY: 'proxy.test', NO_PROXY });
  expect(proxy).toBe(isDirect ? undefined : 'proxy.test');
});
