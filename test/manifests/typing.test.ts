import { WholeFloat } from '../../src/core/values/json';
import { DAY, expect, MINUTE, OSLO, TOKYO, test } from '../support';
import { manifest } from './support';

const FREE = [
  ['0123', '0123'],
  ['0x1F', '0x1F'],
  ['1_000', '1_000'],
  ['1e3', '1e3'],
  ['12:30', '12:30'],
  ['.inf', '.inf'],
  ['2027-03-15', '2027-03-15'],
  ['no', 'no'],
  ['7d', '7d'],
  ['1.5', 1.5],
  ['-3', -3],
  ['18446744073709551615', 2n ** 64n - 1n],
  ['"1.5"', '1.5'],
  ['!!str 5', '5'],
  ['1000.0', new WholeFloat(1000)],
  ['!!int "3"', 3],
  ['!!int 0x1F', 31],
  ['!<tag:yaml.org,2002:int> +3', 3],
  ['!!float 1e3', new WholeFloat(1000)],
  ['!!float .5', 0.5],
  ['!!bool yes', true],
  ['!!null ""', null],
  ['!!timestamp 2027-03-15', '2027-03-15'],
  ['!!map {!!merge <<: {a: 1}, !!int 2: !!seq [b]}', { a: 1, 2: ['b'] }],
  ['true', true],
  ['~', null],
  ['', null],
  ['{1: [007, 7]}', { 1: ['007', 7] }],
];

const CONVENTIONAL = [
  ['name', '1.10', '1.10'],
  ['virtualization', 'null', 'null'],
  ['region', 'no', 'NO'],
  ['tags', '[007, true, 1.10]', ['007', 'true', '1.10']],
  ['price', '"4.50"', 4.5],
  ['price_cycle', '30d', 30],
  ['expire_time', '2027-03-15', '2027-03-15'],
  ['latitude', '!!float 59', 59],
  ['longitude', '10.0', 10],
  ['hidden', 'yes', true],
  ['order', '010', 10],
];

test('a free key takes only plain decimals, truth values and null for more than text', async ({
  server,
  ngkv,
}) => {
  await ngkv('apply -', {
    stdin: manifest('app:', ...FREE.map(([typed], i) => `  k${i}: ${typed}`)),
  });
  expect((await server.dump()).app).toEqual(
    Object.fromEntries(FREE.map(([, value], i) => [`k${i}`, value])),
  );
});

test('a conventional key takes its type from the catalogue', async ({ server, ngkv }) => {
  const lines = CONVENTIONAL.map(([name, typed]) => `  metadata_${name}: ${typed}`);
  const others = [`${TOKYO}: {metadata_tags: "a, b", metadata_expire_time: 1805068800000}`];
  await ngkv('apply - -y', {
    stdin: manifest(`${OSLO}:`, ...lines, ...others, 'global: {database_limit_task: 7d}'),
  });
  expect(await server.dump()).toEqual({
    [OSLO]: Object.fromEntries(CONVENTIONAL.map(([name, , value]) => [`metadata_${name}`, value])),
    [TOKYO]: { metadata_tags: ['a', 'b'], metadata_expire_time: 1805068800000 },
    global: { database_limit_task: 7 * DAY },
  });
});

test('JSON is converted too, and its numbers are never guesses', async ({ server, ngkv }) => {
  const stdin =
    '{\r\n\t"version":1,"namespaces":{"global":{"traffic_snapshot_interval":"5m","n":1e3,"s":"\\/"}}}';
  await ngkv('apply -', { stdin });
  expect(await server.dump()).toEqual({
    global: { traffic_snapshot_interval: 5 * MINUTE, n: new WholeFloat(1000), s: '/' },
  });
});

test('verbatim is not converted, but is validated', async ({ server, ngkv }) => {
  const stdin = `version: 1\nverbatim:\n  ${OSLO}:\n    metadata_region: jp\n`;
  expect(await ngkv('apply -', { stdin })).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('input:4'),
  });
  await ngkv('apply - --no-validate', { stdin });
  expect(await server.dump()).toEqual({ [OSLO]: { metadata_region: 'jp' } });
});

test('anchors, merges, several documents and an empty namespace', async ({ server, ngkv }) => {
  const first = `x-a: &a {a: 1, b: 1}\nx-c: &c {a: 3, c: 3}\n${manifest('one: {<<: [*a, *c], b: 2}')}`;
  await ngkv('apply -', { stdin: `${first}---\n${manifest('two:')}` });
  expect(await server.dump()).toEqual({ one: { a: 1, b: 2, c: 3 }, two: {} });
});

const TEXT = manifest('app:', '  a: |', '    é', '    b').replaceAll('\n', '\r\n');

test.for([
  ['UTF-8 with a mark', Buffer.from(`\ufeff${TEXT}`), ''],
  ['UTF-16', Buffer.from(`\ufeff${TEXT}`, 'utf16le'), ''],
  ['a named encoding', Buffer.from(TEXT, 'latin1'), ' --encoding windows-1252'],
])('a file from Windows in %s', async ([, bytes, flag], { server, ngkv }) => {
  await ngkv(`apply ${ngkv.file('m.yaml', bytes)}${flag}`);
  expect(await server.dump()).toEqual({ app: { a: 'é\nb\n' } });
});

test('a folder gives its manifests, less hidden files, those of comments and those that !file takes in', async ({
  server,
  ngkv,
}) => {
  ngkv.file('conf/sub/a.yml', manifest('app: {a: !file data.json}'));
  ngkv.file('conf/sub/data.json', '{"x": 1}\n');
  ngkv.file('conf/b.json', '{"version": 1, "namespaces": {"app": {"b": 2}}}');
  ngkv.file('conf/off.yaml', '---\n# staging is switched off\n');
  ngkv.file('conf/.github/ci.yaml', 'on: push');
  expect(await ngkv('apply conf')).toMatchObject({ code: 0 });
  expect(await server.dump()).toEqual({ app: { a: '{"x": 1}\n', b: 2 } });
});

test('a folder of comments alone, or with an empty file, is no manifest', async ({ ngkv }) => {
  ngkv.file('conf/a.yaml', '# later');
  expect(await ngkv('diff conf')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('only comments'),
  });
  ngkv.file('conf/a.yaml', '');
  ngkv.file('conf/b.yaml', manifest('app:'));
  expect((await ngkv('diff conf')).stderr).toContain('a.yaml:1: The file is empty');
});

test('a file of comments is passed over among named files too', async ({ server, ngkv }) => {
  ngkv.file('a.yaml', '# nothing here yet\n');
  ngkv.file('b.yaml', manifest('app: {z: 1}'));
  ngkv.file('empty.yaml', '');
  expect((await ngkv('apply empty.yaml b.yaml')).code).toBe(2);
  expect((await ngkv('apply - b.yaml', { stdin: '# cut short' })).code).toBe(2);
  expect((await ngkv('apply a.yaml b.yaml')).code).toBe(0);
  expect(await server.dump()).toEqual({ app: { z: 1 } });
});
