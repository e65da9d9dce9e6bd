import { expect, proxyTo, startSandbox, test } from '../support';
import { answerWith, bulkWrite, expectError } from './support';

const MIB = 2 ** 20;
const NGINX_413 = '<html><head><title>413 Request Entity Too Large</title></head></html>';

function refusingOver(server, limit) {
  return proxyTo(server, (each) =>
    each.body.length > limit ? answerWith(413, NGINX_413)(each) : each.forward(),
  );
}

/** Hangs up as soon as it has seen the length, while the body is still on its way. */
async function hangingUpOver(server, limit) {
  const proxy = await proxyTo(server);
  proxy.server.prependListener('request', ({ headers, socket }) => {
    if (headers['content-length'] > limit) socket.destroy();
  });
  return proxy;
}

test.for([
  ['answers 413 over 1 MiB', refusingOver, MIB, 30_000],
  ['answers 413 over 16 KiB', refusingOver, 16_384, 1000],
  ['hangs up over 256 KiB', hangingUpOver, MIB / 4, 30_000],
  ['hangs up over 16 KiB', hangingUpOver, 16_384, 1000],
])('a write is split for a proxy that %s', async ([, limited, limit, size], { server, ngkv }) => {
  const run = await (await bulkWrite(server, ngkv, 100, size)).through(
    await limited(server, limit),
  );
  expect([run.code, new Set(run.statuses)]).toEqual([0, new Set(['applied'])]);
});

test.for([
  ['answers 413', refusingOver, 'failed'],
  ['hangs up', hangingUpOver, 'unknown'],
])(
  'a value too large for a proxy that %s is named',
  async ([, limited, status], { server, ngkv }) => {
    await server.seed({ app: {} });
    const file = ngkv.file(
      'm.json',
      JSON.stringify({ version: 1, namespaces: { app: { a: 1, b: 'x'.repeat(2 * MIB), c: 3 } } }),
    );
    const run = await ngkv(`apply ${file} --json`, await limited(server, MIB));
    expectError(run, server, 7, new RegExp(`${status} +set app/b`), /client_max_body_size/);
    expect(await server.dump()).toEqual({ app: { a: 1, c: 3 } });
  },
);

test.for([{ maxRequestBytes: 3000 }, { maxReplyBytes: 1000 }])(
  'a write and its reading back fit a server with %o',
  async (limits, { ngkv }) => {
    const server = await startSandbox(limits);
    const app = Object.fromEntries(
      Array.from({ length: 60 }, (_, i) => [`k${i}`, `${'v'.repeat(300)}${i}`]),
    );
    const namespaces = {
      app,
      ...Object.fromEntries(Array.from({ length: 40 }, (_, i) => [`n${i}`, { k: i }])),
    };
    const env = { NODEGET_URL: server.url, NODEGET_TOKEN: server.token };
    const file = ngkv.file('m.json', JSON.stringify({ version: 1, namespaces }));
    expect((await ngkv(`apply ${file}`, { env })).code).toBe(0);
    expect(server.sandbox.store.get('app', 'k59')).toBe(app.k59);
    expect((await ngkv('export --format json', { env })).json.namespaces).toEqual(namespaces);
  },
);

test('a value larger than the server may send is an error, not a gap', async ({ ngkv }) => {
  const server = await startSandbox({ maxReplyBytes: 1000 });
  server.sandbox.seed('app', [['big', 'x'.repeat(2000)]]);
  for (const words of ['key get app big', 'export']) {
    const run = await ngkv(`${words} --json`, {
      env: { NODEGET_URL: server.url, NODEGET_TOKEN: server.token },
    });
    expectError(run, server, 5, /larger than the server may send/, /max_response_body_size/);
    expect(run.stdout).toBe('');
  }
});
