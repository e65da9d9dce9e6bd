import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, SOME_TOKEN, test } from '../support';
import { shell } from '../support/shell';
import { bulkWrite, expectClean, expectError, onWrites, refuse } from './support';

const SETTINGS = 'config/ngkv/settings.json';
const BIG = 'x'.repeat(500_000);
const withDevFull = test.skipIf(!existsSync('/dev/full'));

const read = (ngkv, name) => readFileSync(join(ngkv.home, name), 'utf8');

withDevFull.for([
  'ngkv key get app k --json >/dev/full',
  'ulimit -f 1; ngkv key get app k --json >out',
])('a read that cannot be saved fails: %s', async (script, { server, ngkv }) => {
  await server.seed({ app: { k: BIG } });
  expectError(await shell(ngkv, script), server, 2, /Cannot write the output/, /Make room/);
});

withDevFull(
  'a report that cannot be written leaves the exit code to tell of the write',
  async ({ server, ngkv }) => {
    const work = await bulkWrite(server, ngkv);
    const script = `ngkv ${work.words.join(' ')} >/dev/full`;
    const proxy = await onWrites(server, (each) =>
      refuse(each, ({ params }) => params.key === 'k1' && { code: 102, message: 'No' }),
    );
    expectError(await shell(ngkv, script, proxy.env), server, 7, /2 applied, 1 failed/);
    expect(await shell(ngkv, script)).toMatchObject({
      code: 0,
      stderr: expect.stringContaining('changed all the same'),
    });
    expect((await server.dump()).app.k1).toBe('v1');
  },
);

withDevFull.for(['2>/dev/full', '>&- 2>&-'])(
  'a write goes through with %s',
  async (redirect, { server, ngkv }) => {
    expect((await shell(ngkv, `ngkv key set app k 1 --create-ns --verbose ${redirect}`)).code).toBe(
      0,
    );
    expect(await server.dump()).toEqual({ app: { k: 1 } });
  },
);

withDevFull.for(['>/dev/full', '--json >/dev/full', '| true'])(
  'a new token whose secret is lost is deleted again: %s',
  async (redirect, { server, ngkv }) => {
    const before = await server.call('token_list_all_tokens');
    const run = await shell(ngkv, `set -o pipefail; ngkv token create --role track ${redirect}`);
    expect(run).toMatchObject({ code: 2, stderr: expect.stringContaining('deleted again') });
    expect((await server.call('token_list_all_tokens')).tokens).toHaveLength(before.tokens.length);
  },
);

test('an export to a full disk leaves the old file, and nothing beside it', async ({
  server,
  ngkv,
}) => {
  await server.seed({ app: { k: BIG } });
  ngkv.file('out/backup.yaml', 'old');
  expectError(
    await shell(ngkv, 'ulimit -f 1; ngkv export -o out/backup.yaml --yes --json'),
    server,
    2,
    /Cannot write out/,
    /unchanged/,
  );
  expect([read(ngkv, 'out/backup.yaml'), readdirSync(join(ngkv.home, 'out'))]).toEqual([
    'old',
    ['backup.yaml'],
  ]);
});

test('an export to /dev/stdout adds to the file behind it', async ({ server, ngkv }) => {
  await server.seed({ app: { k: 1 } });
  ngkv.file('log', 'earlier\n');
  expect((await shell(ngkv, 'ngkv export -o /dev/stdout >>log')).code).toBe(0);
  expect(read(ngkv, 'log')).toMatch(/^earlier\n.*k: 1/s);
});

test.for([
  ['a full disk', 'ulimit -f 0;'],
  ['a home that cannot be written', 'touch config state;'],
])('with %s, only what needs its record is refused', async ([, setup], { server, ngkv }) => {
  await server.seed({ app: { k: 1 } });
  const run = (words) => shell(ngkv, `${setup} ngkv ${words}`);
  expect(await run('key set app k 2')).toMatchObject({
    code: 0,
    stderr: expect.stringContaining('cannot be undone'),
  });
  expectError(
    await run('ns delete app --yes --json'),
    server,
    6,
    /history cannot be written/,
    /--no-history/,
  );
  expectError(
    await run(`context add a --url ${server.url} --json`),
    server,
    2,
    /Cannot write/,
    /XDG_CONFIG_HOME/,
  );
  expect(await server.dump()).toEqual({ app: { k: 2 } });
  expect((await run('ns delete app --yes --no-history')).code).toBe(0);
});

test.for([
  ['cut short', `{"version":1,"contexts":[{"token":"${SOME_TOKEN}`, /not valid JSON/],
  ['of another shape', '{"version":1,"contexts":[null],"config":{}}', /damaged/],
  [
    'wrong in its current context',
    '{"version":1,"current_context":{},"contexts":[],"config":{}}',
    /damaged/,
  ],
  ['from a newer release', '{"version":2}', /newer/],
])(
  'a settings file that is %s is named, and left alone',
  async ([, content, message], { server, ngkv }) => {
    ngkv.file(SETTINGS, content);
    for (const words of ['ns list', `context add a --url ${server.url}`]) {
      const run = await ngkv(`${words} --json`, { env: { NODEGET_URL: undefined } });
      expectError(run, { token: SOME_TOKEN }, 2, message, /move it away/);
    }
    expect((await ngkv('ns create app')).code).toBe(0);
    expect(read(ngkv, SETTINGS)).toBe(content);
  },
);

test('contexts added in parallel are all kept, past the locks of killed runs', async ({
  server,
  ngkv,
}) => {
  // Clearing away so many keeps the runs in step, so that they reach for the lock together.
  for (let i = 0; i < 200; i++) ngkv.file(`config/ngkv/settings.${i}.lock`, '');
  const names = [...'abcdefgh'];
  await Promise.all(names.map((name) => ngkv(`context add ${name} --url ${server.url}`)));
  expect((await ngkv('context list --json')).json.map(({ name }) => name)).toEqual(names);
  expect(readdirSync(join(ngkv.home, 'config/ngkv'))).toEqual(['settings.json']);
});

test('a slow reader gets everything, and one that leaves causes no error', async ({
  server,
  ngkv,
}) => {
  await server.seed({ app: { k: BIG } });
  expect(await shell(ngkv, 'ngkv key get app k | (sleep 1; cat)')).toEqual({
    code: 0,
    stdout: `${BIG}\n`,
    stderr: '',
  });
  expect(await shell(ngkv, 'ngkv key get app k | head -c 1')).toEqual({
    code: 0,
    stdout: 'x',
    stderr: '',
  });
});

test('a write is finished although its readers have left', async ({ server, ngkv }) => {
  const work = await bulkWrite(server, ngkv, 600);
  const { child, done } = ngkv.start(work.words);
  child.stdout.destroy();
  child.stderr.destroy();
  expect([(await done).code, Object.keys((await server.dump()).app).length]).toEqual([0, 600]);
});

test('key watch ends at the first change after its reader has left', async ({ server, ngkv }) => {
  await server.seed({ app: {} });
  const { child, seen, done } = ngkv.start('key watch app --interval 50');
  await expect.poll(() => seen.stderr, { timeout: 60_000 }).toContain('Watching');
  child.stdout.destroy();
  await server.seed({ app: { k: 1 } });
  expect((await done).code).toBe(0);
  expectClean(await done, server);
});
