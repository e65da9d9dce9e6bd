import { DAY, expect, kvLimit, OSLO, sandboxTest, test } from '../support';
import { answerWith, bulkWrite, expectError, hang, loseReply, onWrites, refuse } from './support';

const LOCKED = {
  code: 999,
  message: 'Other error: error returned from database: (code: 5) database is locked',
};
const all = (status) => [status, status, status];
const changeReplies =
  (change) =>
  async ({ forward }) =>
    JSON.stringify(change([JSON.parse(await forward())].flat()));
const dropFirst = changeReplies((replies) => replies.slice(1));
const lockSecond = (exchange) => refuse(exchange, ({ params }) => params.key === 'k1' && LOCKED);

test.for([
  ['a lost reply', loseReply],
  ['a missing reply', dropFirst],
  ['a locked database', lockSecond],
  ['HTTP 429', answerWith(429, 'Too many connections')],
  ['HTTP 502', answerWith(502, '<html>Bad Gateway</html>')],
  [
    'HTTP 503 in JSON-RPC',
    answerWith(503, '{"jsonrpc":"2.0","id":null,"error":{"code":-32000,"message":"later"}}'),
  ],
  ['replies in another order', changeReplies((replies) => replies.reverse())],
])('a write gets past %s', async ([, misbehave], { server, ngkv }) => {
  const work = await bulkWrite(server, ngkv);
  const run = await work.through(
    await onWrites(server, (each) => (each.n === 1 ? misbehave(each) : each.forward())),
  );
  expect(run).toMatchObject({ code: 0, statuses: all('applied') });
});

test.for([
  [
    'lost requests',
    ({ response }) => void response.destroy(),
    7,
    all('unknown'),
    /broke before an answer/,
    4,
  ],
  ['a locked database', lockSecond, 7, ['applied', 'failed', 'applied'], /database is locked/, 4],
  ['HTTP 429', answerWith(429), 5, all('failed'), /too busy.*Nothing was changed/, 4],
  ['HTTP 503', answerWith(503), 7, all('unknown'), /unavailable/, 4],
  ['HTTP 500', answerWith(500), 7, all('unknown'), /HTTP 500/, 1],
  [
    'a long Retry-After',
    answerWith(429, '', { 'retry-after': '3600' }),
    5,
    all('failed'),
    /wait 3600 s/,
    1,
  ],
  [
    'a Retry-After date',
    answerWith(429, '', { 'retry-after': 'Fri, 01 Jan 2100 00:00:00 GMT' }),
    5,
    all('failed'),
    /asks to wait/,
    1,
  ],
  ['a login page', answerWith(200, '<html>Sign in</html>'), 7, all('unknown'), /web page/, 1],
  ['a redirect', answerWith(307, '', { location: '/login' }), 5, all('failed'), /redirects/, 1],
  [
    'results of another shape',
    ({ calls }) => JSON.stringify(calls.map(({ id }) => ({ id, result: { success: false } }))),
    7,
    all('unknown'),
    /as NodeGet does/,
    1,
  ],
  [
    'withheld results',
    changeReplies((replies) =>
      replies.map(({ id }) => ({ id, error: { code: -32008, message: 'big' } })),
    ),
    7,
    all('unknown'),
    /larger/,
    1,
  ],
])(
  'a write that always meets %s says what is known',
  async ([, misbehave, code, statuses, message, tries], { server, ngkv }) => {
    const work = await bulkWrite(server, ngkv);
    const proxy = await onWrites(server, misbehave);
    const run = await work.through(proxy);
    expectError(run, server, code, message);
    expect([run.statuses, proxy.writes.length]).toEqual([statuses, tries]);
    await work.finish();
  },
);

test('a refusal that quotes the request is matched to its key, among reordered replies', async ({
  server,
  ngkv,
}) => {
  const work = await bulkWrite(server, ngkv);
  const proxy = await onWrites(server, async (exchange) => {
    const denial = ({ params }) =>
      params.key === 'k0' && { code: 102, message: `No: ${JSON.stringify(params)}` };
    return JSON.stringify(JSON.parse(await refuse(exchange, denial)).reverse());
  });
  const run = await work.through(proxy);
  expectError(
    run,
    server,
    7,
    /2 applied, 1 failed.*\nfailed +set app\/k0: Not allowed/,
    /ngkv status\. When the cause is fixed/,
  );
  await work.finish();
});

test('only the calls whose replies are missing are sent again, or called unknown', async ({
  server,
  ngkv,
}) => {
  const work = await bulkWrite(server, ngkv);
  const proxy = await onWrites(server, (each) =>
    each.n === 1 ? each.forward(JSON.stringify(each.calls.slice(1))) : answerWith(500)(each),
  );
  expect((await work.through(proxy)).statuses).toEqual(['unknown', 'applied', 'applied']);
  expect(proxy.writes.map((calls) => calls.length)).toEqual([3, 1]);
});

test('a token that may not read a key repeats no lost write, and makes none that has a condition', async ({
  server,
  ngkv,
}) => {
  await server.seed({ app: { k: 1 } });
  const proxy = await onWrites(server, (each) =>
    each.n === 1
      ? server.seed({ app: { k: 'newer' } }).then(() => void each.response.destroy())
      : each.forward(),
  );
  const env = { ...proxy.env, ...(await server.tokenWith([kvLimit('app', { write: 'k' })])) };
  expect((await ngkv('key set app k 2 --if-absent', { env })).code).toBe(4);
  const run = await ngkv('key set app k 2 --json', { env });
  expect([run.code, run.json.changes[0].status, proxy.writes.length]).toEqual([7, 'unknown', 1]);
  expect(await server.dump()).toEqual({ app: { k: 'newer' } });
});

test('when the server goes away in a long write, the rest is skipped', async ({ server, ngkv }) => {
  const work = await bulkWrite(server, ngkv, 2000);
  const run = await work.through(
    await onWrites(server, (each) => (each.n === 1 ? each.forward() : answerWith(500)(each))),
  );
  expect([run.code, new Set(run.statuses)]).toEqual([
    7,
    new Set(['applied', 'unknown', 'skipped']),
  ]);
  await work.finish();
});

test.for([
  ['before the headers', hang],
  ['in the body', ({ response }) => void response.writeHead(200).write('[{')],
  ['in a retry', (each) => (each.n === 1 ? answerWith(503)(each) : hang())],
  [
    'while bytes trickle in',
    ({ response }) => {
      const timer = setInterval(() => response.write(' '), 50);
      response.on('close', () => clearInterval(timer));
    },
  ],
])('--timeout ends a hang %s', async ([, misbehave], { server, ngkv }) => {
  const work = await bulkWrite(server, ngkv);
  const run = await work.through(await onWrites(server, misbehave), '--timeout', '2s');
  expectError(run, server, 7, /Timed out.*within 2 s.*3 unknown/, /--timeout/);
  await work.finish();
});

test.for([
  'Other error: UNIQUE constraint failed: kv.namespace, kv.key',
  'Other error: duplicate key value violates unique constraint "idx"',
  'Execution Error',
])(
  'a namespace that another client creates first is used: %s',
  async (message, { server, ngkv }) => {
    const proxy = await onWrites(server, async (each) => {
      if (each.n > 1) return each.forward();
      await server.seed({ app: { theirs: 1 } });
      return refuse(each, () => ({ code: 999, message }));
    });
    expect((await ngkv('key set app mine 2 --create-ns', proxy)).code).toBe(0);
    expect(await server.dump()).toEqual({ app: { theirs: 1, mine: 2 } });
  },
);

test.for([
  ['ns create new', { app: {}, new: {} }],
  ['ns delete app --yes', {}],
])(
  '%s knows its own work when its first reply is lost',
  async ([words, after], { server, ngkv }) => {
    await server.seed({ app: {} });
    const run = await ngkv(
      `${words} --json`,
      await onWrites(server, (each) => (each.n === 1 ? loseReply(each) : each.forward())),
    );
    expect([run.code, run.json.changes[0].status, await server.dump()]).toEqual([
      0,
      'applied',
      after,
    ]);
  },
);

test('a renewal with an unknown outcome says that undo comes before a second run', async ({
  server,
  ngkv,
}) => {
  const expiry = Date.UTC(2090, 0, 1);
  const agent = { metadata_expire_time: expiry, metadata_price_cycle: 10 };
  await server.seed({ [OSLO]: agent });
  const proxy = await onWrites(server, async (each) => {
    await each.forward();
    return answerWith(500)(each);
  });
  const run = await ngkv(`agent renew ${OSLO} --json`, proxy);
  expectError(run, server, 7, /1 unknown/, /run `ngkv undo \w{8}` first\.$/);
  expect((await server.dump())[OSLO].metadata_expire_time).toBe(expiry + 10 * DAY);
  await ngkv('undo --yes', proxy);
  expect(await server.dump()).toEqual({ [OSLO]: agent });

  const again = await ngkv(`agent renew ${OSLO}`, await onWrites(server, loseReply));
  expect([again.code, (await server.dump())[OSLO].metadata_expire_time]).toEqual([
    0,
    expiry + 10 * DAY,
  ]);
});

sandboxTest.for([
  ['a lost reply', loseReply, 7, 'unknown', 1],
  ['HTTP 502', answerWith(502), 7, 'unknown', 1],
  ['HTTP 429', answerWith(429), 0, 'applied', 2],
  ['a locked database', (each) => refuse(each, () => ({ ...LOCKED, code: 103 })), 0, 'applied', 2],
])(
  'a purge that meets %s repeats only what cannot have run',
  async ([, misbehave, code, status, tries], { server, ngkv }) => {
    server.sandbox.monitoring.addRows('dynamic', OSLO, [DAY, 100 * DAY]);
    const proxy = await onWrites(server, (each) =>
      each.n === 1 ? misbehave(each) : each.forward(),
    );
    const words = 'limits purge --only dynamic --older-than 7d --yes --json';
    const run = await ngkv(words, proxy);
    expect([run.code, run.json.tables[0].status, proxy.writes.length]).toEqual([
      code,
      status,
      tries,
    ]);
    expect((await ngkv(words)).code).toBe(0);
    expect(server.sandbox.monitoring.times('dynamic', OSLO)).toEqual([100 * DAY]);
  },
);
