import { parseJson, toJson } from '../../src/core/values/json';
import { refuse } from '../faults/support';
import { DAY, expect, kvLimit, OSLO, proxyTo, TOKYO, test } from '../support';
import { inTerminal, KEY } from '../support/terminal';

const EXACT = '{"big":18446744073709551615,"float":1000.0,"none":null,"text":"42"}';

/** Stands before the server, and refuses to store this key. */
function refusing(server, key) {
  const error = { code: 108, message: 'Invalid input' };
  const errorFor = ({ method, params }) => method === 'kv_set_value' && params.key === key && error;
  return proxyTo(server, (exchange) => refuse(exchange, errorFor));
}

test('copies and moves keep every type and digit, and can be undone', async ({ ngkv, server }) => {
  await server.seed({ app: parseJson(EXACT) });
  const stored = async (namespace) => {
    const entries = Object.entries((await server.dump())[namespace]);
    return toJson(Object.fromEntries(entries.sort()));
  };
  expect((await ngkv('ns cp app second')).code).toBe(0);
  expect((await ngkv('ns mv second third')).code).toBe(6);
  expect((await ngkv('ns mv second third --yes')).code).toBe(0);
  expect([await stored('third'), (await server.dump()).second]).toEqual([EXACT, undefined]);
  expect((await ngkv('undo --yes')).code).toBe(0);
  expect([await stored('second'), (await server.dump()).third]).toEqual([EXACT, undefined]);

  expect((await ngkv('key cp app float other')).code).toBe(3);
  expect((await ngkv('key cp app float other --create-ns')).code).toBe(0);
  expect((await ngkv('key mv app none other nil')).code).toBe(0);
  expect(await stored('other')).toBe('{"float":1000.0,"nil":null}');
  expect((await server.dump()).app).not.toHaveProperty('none');
  expect((await ngkv('undo --yes')).code).toBe(0);
  expect(await stored('app')).toBe(EXACT);
});

test('what cannot be copied is refused, and nothing changes', async ({ ngkv, server }) => {
  const store = {
    app: { a: 1, zero: 0, seconds: 86400, password: 'hunter2' },
    other: { a: null },
    apart: { b: 2 },
    global: {},
    frontend_nodeget: {},
    [OSLO]: { metadata_name: 'oslo-1' },
  };
  await server.seed(store);
  const cases = {
    'key move app a other': 6,
    'key move app a app': 2,
    [`key move @oslo-1 metadata_name ${OSLO}`]: 2,
    'key move app absent other': 3,
    'key move absent a other': 3,
    'key move app a other b*': 2,
    'key move app __nodeget_namespace_marker__ other x': 2,
    'key move app zero global database_limit_task': 2,
    'key move app seconds global database_limit_task': 2,
    'key copy app password @oslo-1 metadata_note': 2,
    'key copy app password frontend_nodeget title': 2,
    'key copy app a oslo-1 --create-ns': 2,
    'ns rename app other': 6,
    'ns rename app apart': 6,
    'ns rename app app': 2,
    'ns rename absent new': 3,
    'ns rename app new*': 2,
  };
  for (const [words, code] of Object.entries(cases)) {
    const result = await ngkv(`${words} --yes`);
    expect([words, result.code, result.stderr.includes('hunter2')]).toEqual([words, code, false]);
  }
  expect(await server.dump()).toEqual(store);
});

test('--force replaces, and keeps what only the destination has', async ({ ngkv, server }) => {
  await server.seed({ app: { a: 1, b: 2 }, other: { a: 9, b: 9, c: 9 } });
  await ngkv('key move app a other --force');
  await ngkv('ns rename app other --force --yes');
  expect(await server.dump()).toEqual({ other: { a: 1, b: 2, c: 9 } });
});

test('a source outlives a failed copy, and a second run finishes', async ({ ngkv, server }) => {
  await server.seed({ app: { a: 1, b: 2 }, other: {} });
  const { env } = await refusing(server, 'b');
  expect((await ngkv('key move app b other', { env })).code).not.toBe(0);
  expect((await ngkv('ns rename app other --yes', { env })).code).toBe(7);
  expect(await server.dump()).toEqual({ app: { a: 1, b: 2 }, other: { a: 1 } });
  expect((await ngkv('ns rename app other --yes')).code).toBe(0);
  expect(await server.dump()).toEqual({ other: { a: 1, b: 2 } });
});

test('a token that sees a part of either end cannot rename', async ({ ngkv, server }) => {
  const store = { app: { a: 1, b: 2 }, whole: { b: 3 } };
  await server.seed(store);
  const env = await server.tokenWith([
    kvLimit('app', { read: 'a*' }, { write: '*' }, { delete: '*' }),
    kvLimit('whole', { read: '*' }, { write: '*' }, { delete: '*' }),
  ]);
  for (const words of ['ns mv app whole --force', 'ns mv whole app', 'key mv whole b app'])
    expect([words, (await ngkv(`${words} --yes`, { env })).code]).toEqual([words, 4]);
  expect(await server.dump()).toEqual(store);
});

test('a secret or a private key loses its cover only when confirmed', async ({ ngkv, server }) => {
  await server.seed({ app: { password: 'hunter2' }, [OSLO]: { private_remark: 'x' }, [TOKYO]: {} });
  const cases = {
    'key copy app password app note': 6,
    'key copy app password app note --dry-run': 0,
    'key copy app password app note --yes --json': 0,
    'key move app password app old_password': 0,
    history: 0,
    [`key copy ${OSLO} private_remark ${OSLO} metadata_note`]: 6,
    [`ns copy ${OSLO} backup`]: 6,
    [`ns copy ${OSLO} ${TOKYO}`]: 0,
  };
  for (const [words, code] of Object.entries(cases)) {
    const result = await ngkv(words);
    expect([words, result.code]).toEqual([words, code]);
    expect(result.stdout + result.stderr).not.toContain('hunter2');
  }
  expect((await server.dump()).app).toEqual({ note: 'hunter2', old_password: 'hunter2' });
});

test.for([
  ['key copy app limit global database_limit_task', { app: { limit: 2 * DAY } }],
  ['ns rename app other', { app: { added: 1 } }],
  // The plan writes nothing to this key, since it held the copy already.
  ['ns rename app other', { other: { limit: 5 } }],
])(
  '%s stops when an end changes during the question',
  async ([words, change], { ngkv, server }) => {
    await server.seed({ app: { limit: DAY }, other: { limit: DAY }, global: {} });
    const terminal = inTerminal(ngkv, words);
    await terminal.sees('Go ahead');
    await server.seed(change);
    const before = await server.dump();
    terminal.type('y', KEY.enter);
    expect([await terminal.exit(), await server.dump()]).toEqual([6, before]);
  },
);

test('of several moves to one key, one wins and no value is lost', async ({ ngkv, server }) => {
  await server.seed({ app: { a: 1, b: 2, c: 3, d: 4 } });
  const runs = await Promise.all([...'abcd'].map((key) => ngkv(`key move app ${key} app z`)));
  expect(runs.map(({ code }) => code).sort()).toEqual([0, 6, 6, 6]);
  expect(Object.values((await server.dump()).app).sort()).toEqual([1, 2, 3, 4]);
});
