import { generateKeyPairSync, sign, X509Certificate } from 'node:crypto';
import { expect, proxyTo } from '../support';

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

/** A proxy that lets reads through, and hands each request that writes to `handle`, with its number as `n`. */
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

/** A manifest that sets `count` keys in the existing namespace `app`, and the checks of what applying it reports. */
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

function der(tag, ...parts) {
  const body = Buffer.concat(parts.map((part) => Buffer.from(part)));
  const { length } = body;
  const size =
    length < 128 ? [length] : length < 256 ? [0x81, length] : [0x82, length >> 8, length & 255];
  return Buffer.concat([Buffer.from([tag, ...size]), body]);
}

/** A new self-signed certificate. Node.js cannot make one, and openssl's flags for past dates differ by version. */
export function certificate({ until = '491231000000Z', address = [127, 0, 0, 1] } = {}) {
  const { publicKey, privateKey } = generateKeyPairSync('ec', { namedCurve: 'P-256' });
  const list = (...parts) => der(0x30, ...parts);
  const oid = (hex) => der(6, Buffer.from(hex, 'hex'));
  const ecdsaWithSha256 = list(oid('2a8648ce3d040302'));
  const commonName = list(der(0x31, list(oid('550403'), der(12, 'test'))));
  const altName = list(oid('551d11'), der(4, list(der(0x87, address))));
  const signed = list(
    der(0xa0, der(2, [2])),
    der(2, [1]),
    ecdsaWithSha256,
    commonName,
    list(der(0x17, '000101000000Z'), der(0x17, until)),
    commonName,
    publicKey.export({ type: 'spki', format: 'der' }),
    der(0xa3, list(altName)),
  );
  const whole = list(signed, ecdsaWithSha256, der(3, [0], sign('sha256', signed, privateKey)));
  return {
    key: privateKey.export({ type: 'pkcs8', format: 'pem' }),
    cert: new X509Certificate(whole).toString(),
  };
}
