import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, LIMA, OSLO, SOME_TOKEN, TOKYO, test } from '../support';
import { inTerminal, KEY } from '../support/terminal';
import { keptSheet, keyed } from './support';

const STORE = {
  [OSLO]: keyed({ name: '=oslo #1', price: 5, remark: 'a\n# b', expire_time: '2030-01-01' }),
  [TOKYO]: keyed({ name: 'tokyo', provider: '甲云', hook: SOME_TOKEN }),
  global: { inited: true, 10: 1, 9: { '#': ['#'] } },
};
const read = (ngkv, name) => readFileSync(join(ngkv.home, name), 'utf8');

/** Runs an export that must be refused and leave its file alone. Returns the message. */
async function refusal(ngkv, words) {
  const name = words.split(' ').at(-1);
  const before = read(ngkv, name);
  const { code, error } = await ngkv(`${words} --json`);
  expect([code, read(ngkv, name)]).toEqual([6, before]);
  return error.message;
}

/** Runs an export that must succeed. Returns the text of the copy that it kept, if any. */
async function copyKeptBy(ngkv, words, options = {}) {
  const { code, json } = await ngkv(`${words} --json`, options);
  expect(code).toBe(0);
  return json.copy && readFileSync(json.copy, 'utf8');
}

const withoutState = (ngkv) => ({ env: { XDG_STATE_HOME: join(ngkv.home, ngkv.file('f', '')) } });

test.for([
  'agent export -o a.csv',
  'agent export --secrets -o a.xlsx',
  'agent export --no-baseline -o a.csv',
  'agent export -o a.ics',
  'export -o a.yaml',
  'export --secrets --state -o a.json',
  `export ${TOKYO} --secrets -o a.yaml`,
])('%s replaces its own earlier file silently', async (words, { server, ngkv }) => {
  await server.seed(STORE);
  ngkv.file(words.split(' ').at(-1), '');
  expect((await ngkv(words)).code).toBe(0);
  await ngkv(`agent unset ${OSLO} ${TOKYO} --field price,provider --yes`);
  expect(await copyKeptBy(ngkv, words)).toBeUndefined();

  await ngkv(`agent set ${OSLO} --name oslo`);
  const fresh = await ngkv(words, { env: { XDG_STATE_HOME: join(ngkv.home, 'fresh') } });
  expect(fresh).toMatchObject({ code: 0, stderr: expect.not.stringMatching(/note: a\./) });
});

test.for([
  ['agent export -o a.csv', '名称,IP\noslo,192.0.2.1\n'],
  ['agent export -o a.xlsx', 'PK\x03\x04'],
  ['agent export -o a.ics', 'BEGIN:VCALENDAR\r\nPRODID:-//Other//EN\r\n'],
  ['export -o a.yaml', 'services:\n  web: {}\n'],
  ['export -o a.yaml', 'version: 1\nnamespaces:\n  app:\n    key: !env KEY\n'],
])('%s does not replace %j unasked', async ([words, text], { server, ngkv }) => {
  await server.seed(STORE);
  const name = ngkv.file(words.split(' ').at(-1), text);
  expect(await refusal(ngkv, words)).toContain('is not an ngkv export of this kind');
  expect(await copyKeptBy(ngkv, `${words} --yes`)).toBe(text);
  expect(read(ngkv, name)).not.toBe(text);
});

test('a backup keeps its secrets', async ({ server, ngkv }) => {
  await server.seed(STORE);
  await ngkv('export --secrets --state -o a.yaml');
  expect(await refusal(ngkv, 'export --state -o a.yaml')).toContain('3 secret or private keys');
  expect(await refusal(ngkv, 'export global --secrets --state -o a.yaml')).toContain('3 secret');
});

test('an exported sheet keeps its secrets, and a copy keeps edits', async ({ server, ngkv }) => {
  await server.seed(STORE);
  const [sheet, words] = [keptSheet(ngkv), 'agent export -o fleet.csv'];
  await ngkv(`${words} --secrets`);
  expect(await refusal(ngkv, words)).toContain('lacks: 1 secret');
  await ngkv(`${words} --yes`);
  sheet.edit(OSLO, { price: '¥7/年' });
  expect(await copyKeptBy(ngkv, words)).toContain('¥7/年');
  sheet.rewrite((rows) => rows.map((row) => ({ ...row, IP: '192.0.2.1' })));
  expect(await copyKeptBy(ngkv, words)).toContain('192.0.2.1');
});

test.for([
  'export --secrets --state -o a.yaml',
  'export -o a.json',
  'export --exclude */metadata_expire_time -o a.yaml',
  'agent export -o a.csv',
  'agent export --all --secrets -o a.xlsx',
])('%s of an emptied or wrong server asks, and keeps a copy', async (words, { server, ngkv }) => {
  await server.seed(STORE);
  await ngkv(words);
  const name = words.split(' ').at(-1);
  const good = read(ngkv, name);
  await ngkv(`ns delete ${OSLO} ${TOKYO} --yes`);
  expect(await refusal(ngkv, words)).toContain('2 of its 2 agents');
  await server.seed({ [LIMA]: STORE[OSLO], other: { a: 1, b: 2, c: 3, d: 4, e: 5, f: 6 } });
  expect(await refusal(ngkv, words)).toContain('2 of its 2 agents');

  expect((await ngkv(`${words} --yes`, withoutState(ngkv))).code).toBe(6);
  expect(await copyKeptBy(ngkv, `${words} --yes`)).toBe(good);
  expect(read(ngkv, name)).not.toBe(good);
});

test.for(['export -o a.yaml', 'agent export -o a.csv'])(
  '%s may lose half of its keys, and no more',
  async (words, { server, ngkv }) => {
    const four = { [OSLO]: keyed({ name: 'oslo', region: 'NO', tags: ['a'], order: 1 }) };
    await server.seed(four);
    await ngkv(words);
    await ngkv(`agent unset ${OSLO} --field region,tags,order --yes`);
    expect(await refusal(ngkv, words)).toContain('3 of its 4 keys');
    await server.seed({ [OSLO]: keyed({ region: 'SE' }) });
    expect(await copyKeptBy(ngkv, words)).toBeUndefined();
  },
);

test.for([
  'agent export --has region -o a.csv',
  'agent export -o a.ics',
  'export --only */metadata_* -o a.yaml',
])('%s may shrink freely', async (words, { server, ngkv }) => {
  const values = keyed({ region: 'NO', expire_time: '2030-01-01' });
  await server.seed({ [OSLO]: values, [TOKYO]: values, [LIMA]: values });
  await ngkv(words);
  await ngkv(`ns delete ${OSLO} ${TOKYO} --yes`);
  expect(await copyKeptBy(ngkv, words)).toBeUndefined();
});

test('a person is asked', async ({ server, ngkv }) => {
  await server.seed(STORE);
  ngkv.file('a.csv', 'mine');
  const terminal = inTerminal(ngkv, 'agent export -o a.csv');
  await terminal.sees('Replace a.csv?');
  terminal.type(`y${KEY.enter}`);
  await terminal.sees('Wrote 2 agents');
});

test('a copy keeps the whole that a part replaces, and comments', async ({ server, ngkv }) => {
  await server.seed({ global: { database_limit_task: 60_000, b: 1 }, app: { a: 1 } });
  await ngkv('export -o a.yaml');
  const whole = read(ngkv, 'a.yaml');
  expect(await copyKeptBy(ngkv, 'export app -o a.yaml')).toBe(whole);
  ngkv.file('a.yaml', `# mine\n${whole}`);
  expect(await copyKeptBy(ngkv, 'export -o a.yaml')).toContain('# mine');
});

test('a file that only looks like an export is kept, and an untouched export is not', async ({
  server,
  ngkv,
}) => {
  await server.seed({ app: { a: 1 } });
  const typed = 'version: 1\nnamespaces:\n  app:\n    a: 2\n';
  ngkv.file('a.yaml', typed);
  const { code, stderr } = await ngkv('export -o a.yaml');
  const [, copy] = /old content is in (\S+)/.exec(stderr);
  expect([code, readFileSync(copy, 'utf8'), statSync(copy).mode & 0o777]).toEqual([
    0,
    typed,
    0o600,
  ]);

  await server.seed({ app: { a: 3 } });
  expect(await ngkv('export -o a.yaml')).toMatchObject({
    code: 0,
    stderr: expect.not.stringContaining('old content'),
  });

  ngkv.file('a.yaml', typed);
  const env = { XDG_STATE_HOME: join(ngkv.home, 'a.yaml') };
  expect([(await ngkv('export -o a.yaml', { env })).code, read(ngkv, 'a.yaml')]).toEqual([
    6,
    typed,
  ]);
});
