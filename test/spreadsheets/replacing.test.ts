import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, OSLO, SOME_TOKEN, TOKYO, test } from '../support';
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
  expect((await ngkv(words)).code).toBe(0);
});

test.for([
  ['agent export -o a.csv', '名称,IP\noslo,192.0.2.1\n'],
  ['agent export -o a.xlsx', 'PK\x03\x04'],
  ['agent export -o a.ics', 'BEGIN:VCALENDAR\r\nPRODID:-//Other//EN\r\n'],
  ['export -o a.yaml', 'services:\n  web: {}\n'],
  ['export -o a.yaml', 'version: 1\nnamespaces:\n  app:\n    key: !env KEY\n'],
  ['export -o a.yaml', 'version: 1\nnamespaces:\n  app:\n    b: 1\n    a: 2\n'],
])('%s does not replace %j unasked', async ([words, text], { server, ngkv }) => {
  await server.seed(STORE);
  const name = ngkv.file(words.split(' ').at(-1), text);
  expect(await refusal(ngkv, words)).toContain('is not an ngkv export of this kind');
  expect((await ngkv(`${words} --yes`)).code).toBe(0);
  expect(read(ngkv, name)).not.toBe(text);
});

test('a backup keeps its secrets and its comments', async ({ server, ngkv }) => {
  await server.seed(STORE);
  await ngkv('export --secrets --state -o a.yaml');
  expect(await refusal(ngkv, 'export --state -o a.yaml')).toContain('3 secret or private keys');
  expect(await refusal(ngkv, 'export global --secrets --state -o a.yaml')).toContain('3 secret');
  ngkv.file('a.yaml', `# mine\n${read(ngkv, 'a.yaml')}`);
  expect(await refusal(ngkv, 'export --secrets --state -o a.yaml')).toContain('lacks: comments');
});

test('an exported sheet keeps its secrets, added columns and edits', async ({ server, ngkv }) => {
  await server.seed(STORE);
  const [sheet, words] = [keptSheet(ngkv), 'agent export -o fleet.csv'];
  await ngkv(`${words} --secrets`);
  expect(await refusal(ngkv, words)).toContain('lacks: 1 secret');
  await ngkv(`${words} --yes`);
  sheet.edit(OSLO, { price: '¥7/年' });
  expect(await refusal(ngkv, words)).toContain('lacks: 1 edited cell not yet imported');
  await sheet.import();
  expect((await sheet.export()).code).toBe(0);
  sheet.rewrite((rows) => rows.map((row) => ({ ...row, IP: '192.0.2.1' })));
  expect(await refusal(ngkv, words)).toContain('lacks: 1 column of your own (IP)');
});

test('a person is asked', async ({ server, ngkv }) => {
  await server.seed(STORE);
  ngkv.file('a.csv', 'mine');
  const terminal = inTerminal(ngkv, 'agent export -o a.csv');
  await terminal.sees('Replace a.csv?');
  terminal.type(`y${KEY.enter}`);
  await terminal.sees('Wrote 2 agents');
});

test('a part does not replace the whole, nor an export a sorted manifest of your own', async ({
  server,
  ngkv,
}) => {
  await server.seed({ global: { database_limit_task: 60_000 }, app: { a: 1 } });
  await ngkv('export -o a.yaml');
  expect(await refusal(ngkv, 'export app -o a.yaml')).toContain('1 key outside its scope');
  ngkv.file('a.yaml', 'version: 1\nnamespaces:\n  global:\n    database_limit_task: 3d\n');
  expect(await refusal(ngkv, 'export -o a.yaml')).toContain('not an ngkv export');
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
