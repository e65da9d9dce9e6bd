import { X509Certificate } from 'node:crypto';
import { closedPort, expectError, overTls } from '../faults/support';
import { expect, proxyTo, SOME_TOKEN, test } from '../support';
import { certificate } from '../support/certificate';
import { inTerminal, KEY } from '../support/terminal';

const SAVED = { env: { NODEGET_URL: undefined, NODEGET_TOKEN: undefined } };
const add = (ngkv, url, token) =>
  inTerminal(
    ngkv,
    `context add prod --url ${url} --token-file ${ngkv.file('token', token)}`,
    SAVED,
  );
const names = async (ngkv) => (await ngkv('context list --json')).json.map(({ name }) => name);

test("a URL's query is kept and sent, and never shown", async ({ server, ngkv }) => {
  const paths = [];
  const { url } = await proxyTo(server, ({ request, forward }) => {
    paths.push(request.url);
    return forward();
  });
  const shown = [];
  const run = async (words) => {
    const { code, stdout, stderr } = await ngkv(words, { ...SAVED, stdin: server.token });
    expect(code, stderr).toBe(0);
    shown.push(stdout, stderr);
    return [...new Set(paths.splice(0))];
  };
  expect(await run(`context add prod --url ${url}/rpc?key=hush`)).toEqual([]);
  for (const words of ['status --verbose', `ns create app --context prod --url ${url}/rpc`])
    expect(await run(words)).toEqual(['/rpc?key=hush']);
  for (const words of ['context list', 'context list --json', 'context use prod', 'history --json'])
    await run(words);
  await run(`context add prod --url ${url}/rpc --force`);
  expect(await run('ns list')).toEqual(['/rpc?key=hush']);
  await run(`context add prod --url ${url}/rpc? --force`);
  expect(await run('ns list')).toEqual(['/rpc']);
  expect(shown.join()).not.toContain('hush');
});

test('on a terminal, a token that the server refuses is not saved', async ({ server, ngkv }) => {
  const terminal = add(ngkv, server.url, SOME_TOKEN);
  await terminal.sees(/does not accept this token. Nothing was saved/);
  expect([await terminal.exit(), await names(ngkv)]).toEqual([4, []]);
});

test.for([
  ['y', 0, ['prod']],
  ['', 130, []],
])('for a server that is away, the answer %j is exit %i', async ([key, code, saved], { ngkv }) => {
  const terminal = add(ngkv, `http://${await closedPort()}`, SOME_TOKEN);
  await terminal.sees(/refused.*anyway/s);
  terminal.type(key, KEY.enter);
  expect([await terminal.exit(), await names(ngkv)]).toEqual([code, saved]);
});

test('an unknown certificate is pinned only on a yes, and then alone is trusted', async ({
  server,
  ngkv,
}) => {
  const front = await overTls(server, certificate({ host: 'localhost' }));
  const answer = async (key) => {
    const terminal = add(ngkv, front.url, server.token);
    expect(await terminal.sees('Pin it')).toContain(new X509Certificate(front.cert).fingerprint256);
    expect(front.requests).toEqual([]);
    terminal.type(key, KEY.enter);
    return [await terminal.exit(), await names(ngkv)];
  };
  expect(await answer('')).toEqual([130, []]);
  expect(await answer('y')).toEqual([0, ['prod']]);
  expect((await ngkv('ns list', SAVED)).code).toBe(0);

  front.server.setSecureContext(certificate({ host: 'localhost' }));
  front.requests.length = 0;
  expectError(await ngkv('ns list --json', SAVED), server, 5, /certificate/, /--force/);
  expect(front.requests).toEqual([]);
});

test('a certificate that is trusted is not pinned', async ({ server, ngkv }) => {
  const issuer = certificate({ isAuthority: true });
  const { url } = await overTls(server, certificate({ issuer }));
  ngkv.env.NODE_EXTRA_CA_CERTS = ngkv.file('ca.pem', issuer.cert);
  expect([await add(ngkv, url, server.token).exit(), await names(ngkv)]).toEqual([0, ['prod']]);
});
