import { once } from 'node:events';
import { createServer, isIP } from 'node:net';
import { expect, proxyTo } from '../support';
import { certificate } from '../support/certificate';
import { listening } from '../support/proxy';

/** What holds for every run, however badly it goes. */
export function expectClean(run, { token }) {
  expect(run.stdout + run.stderr).not.toContain(token.slice(token.search(/[:|]/) + 1));
  expect(run.stderr).not.toMatch(/^\s+at |node:internal|Warning:|ran into a bug/m);
}

export function expectError(run, server, code, message, hint = /\w/) {
  expectClean(run, server);
  expect({ code: run.code, ...run.error }).toMatchObject({
    exit: code,
    message: expect.stringMatching(message),
    hint: expect.stringMatching(hint),
  });
  expect(run.code).toBe(code);
}

/**
 * A proxy that lets reads through, and hands each request that writes to `handle`, with its number
 * as `n`.
 */
export async function onWrites(server, handle) {
  const writes = [];
  const proxy = await proxyTo(server, (exchange) => {
    if (!exchange.calls.some(({ method }) => /_(set|create|delete)/.test(method)))
      return exchange.forward();
    return handle({ ...exchange, n: writes.push(exchange.calls) });
  });
  return { ...proxy, writes };
}

export const answerWith =
  (status, body = '', headers = {}) =>
  ({ response }) =>
    void response.writeHead(status, headers).end(body);

export async function loseReply({ forward, response }) {
  await forward();
  response.destroy();
}

export const hang = () => undefined;

/** Answers the calls that `errorFor` gives an error, and forwards the others. */
export async function refuse({ calls, forward }, errorFor) {
  const replies = [];
  for (const call of calls) {
    const error = errorFor(call);
    replies.push(
      error
        ? { jsonrpc: '2.0', id: call.id, error }
        : JSON.parse(await forward(JSON.stringify(call))),
    );
  }
  return JSON.stringify(calls.length === 1 ? replies[0] : replies);
}

/**
 * A manifest that sets `count` keys in the existing namespace `app`, and the checks of what
 * applying it reports.
 */
export async function bulkWrite(server, ngkv, count = 3, size = 1) {
  const app = Object.fromEntries(
    Array.from({ length: count }, (_, i) => [`k${i}`, `${'v'.repeat(size)}${i}`]),
  );
  await server.seed({ app: {} });
  const words = [
    'apply',
    ngkv.file('m.json', JSON.stringify({ version: 1, namespaces: { app } })),
    '--json',
    '--verbose',
  ];
  return {
    words,
    /** Applies it through the proxy, and checks every status against the store. */
    async through(proxy, ...more) {
      return this.checked(await ngkv([...words, ...more], proxy));
    },
    async checked(run) {
      expectClean(run, server);
      const held = (await server.dump()).app;
      const { changes } = run.json;
      expect(changes.map(({ key }) => key).sort()).toEqual(Object.keys(app).sort());
      const untrue = changes.filter(
        ({ key, status }) =>
          status !== 'unknown' && (status === 'applied') !== (held[key] === app[key]),
      );
      expect(untrue).toEqual([]);
      return Object.assign(run, { statuses: changes.map(({ status }) => status) });
    },
    async finish() {
      expect((await ngkv(words)).code).toBe(0);
      expect(await server.dump()).toEqual({ app });
    },
  };
}

export const LIST = 'ns list --json --verbose';

/** The server behind HTTPS. */
export async function overTls(server, tls = certificate()) {
  return { ...(await proxyTo(server, undefined, { tls })), ...tls };
}

export async function closedPort() {
  const server = createServer();
  const host = await listening(server);
  await once(server.close(), 'close');
  return host;
}

/**
 * The `env` under which Node.js finds these addresses for every name, and asks no DNS server.
 * The executable cannot be told so.
 */
export function resolvingTo(ngkv, ...addresses: string[]) {
  const found = addresses.map((address) => ({ address, family: isIP(address) }));
  const script = `require('node:dns').promises.lookup = async () => ${JSON.stringify(found)};`;
  return { NODE_OPTIONS: `--require ./${ngkv.file('resolver.cjs', script)}` };
}
