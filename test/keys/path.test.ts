import { parseJson, toJson } from '../../src/core/values/json';
import { expect, kvLimit, OSLO, test } from '../support';

const config = { 'a/b': { '~': 1 }, hosts: [{ port: 80 }, 'x'], none: null, text: '42' };

test('key get --path prints one member', async ({ ngkv, server }) => {
  await server.seed({ app: { config } });
  const cases = {
    '/a~1b/~0': [0, '1\n'],
    '/hosts/0': [0, '{"port":80}\n'],
    '/text': [0, '42\n'],
    '/text --json': [0, '"42"\n'],
    '/none --default 1': [0, 'null\n'],
    '/absent --default 1': [0, '1\n'],
    '/hosts/01': [3, ''],
    '/hosts/length': [3, ''],
    '/constructor': [3, ''],
    '/text/0': [3, ''],
    'hosts.0': [2, ''],
    '/a~2': [2, ''],
    '': [2, ''],
  };
  for (const [words, expected] of Object.entries(cases)) {
    const { code, stdout } = await ngkv(`key get app config --path ${words}`);
    expect([words, code, stdout]).toEqual([words, ...expected]);
  }
});

test('key set and key del --path change one member', async ({ ngkv, server }) => {
  await server.seed({ app: { config }, [OSLO]: { metadata_tags: ['a'] } });
  const cases = {
    'set app config --path /hosts/0/port 443 --if-value 81': 6,
    'set app config --path /hosts/0/port 443 --if-value 80': 0,
    'set app config --path /none 1 --if-absent': 0,
    'set app config --path /new 1 --if-absent --type string': 0,
    'set app config --path /hosts/- true': 0,
    'set app config --path /hosts/9 1': 3,
    'set app config --path /absent/x 1': 3,
    'set app config --path /text/x 1': 3,
    'set app absent --path /x 1': 3,
    'set app config --path /hosts ': 6,
    [`set app config --path /text --file ${ngkv.file('empty', '')}`]: 6,
    [`set app config --path /text --file ${ngkv.file('printed', '42')}`]: 0,
    'del app config --path /hosts/1': 0,
    'del app config --path /a~1b': 0,
    'del app config --path /hosts/-': 0,
    'del app absent --path /x': 0,
    'del app config other --path /none': 2,
    'del app --prefix c --path /none --yes': 2,
    'del app config --path ': 2,
    [`set ${OSLO} metadata_tags --path /- 2027`]: 0,
    [`set ${OSLO} metadata_tags --path /- 1 --type json`]: 2,
  };
  for (const [words, code] of Object.entries(cases))
    expect([words, (await ngkv(`key ${words}`)).code]).toEqual([words, code]);
  expect(await server.dump()).toEqual({
    app: { config: { hosts: [{ port: 443 }, true], new: '1', none: null, text: '42' } },
    [OSLO]: { metadata_tags: ['a', '2027'] },
  });
});

test('--path leaves every other digit as it was', async ({ ngkv, server }) => {
  const decimals = Array.from({ length: 2000 }, (_, i) => Math.sin(i) * 10 ** ((i % 20) - 2));
  const others = `[18446744073709551615,1000.0,{"__proto__":1},${toJson(decimals)}]`;
  await server.seed({ app: { config: { others: parseJson(others) } } });
  const read = async () => toJson((await server.dump()).app.config);
  const before = await read();
  await ngkv('key set app config --path /__proto__ {"x":1}');
  expect(await read()).toBe(`{"__proto__":{"x":1},${before.slice(1)}`);
  await ngkv('key del app config --path /__proto__');
  expect(await read()).toBe(before);
});

test('members that are set at the same moment are all kept', async ({ ngkv, server }) => {
  await server.seed({ app: { config: {} } });
  await Promise.all([...'abcde'].map((name) => ngkv(`key set app config --path /${name} 1`)));
  expect((await server.dump()).app.config).toEqual({ a: 1, b: 1, c: 1, d: 1, e: 1 });
});

test('a token that cannot read a value cannot change a member', async ({ ngkv, server }) => {
  await server.seed({ app: { config } });
  const env = await server.tokenWith([kvLimit('app', { write: '*' }, { delete: '*' })]);
  expect((await ngkv('key set app config --path /x 1', { env })).code).toBe(4);
  expect((await ngkv('key del app config --path /none', { env })).code).toBe(4);
  expect(await server.dump()).toEqual({ app: { config } });
});
