import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { onWrites, refuse } from '../faults/support';
import {
  DAY,
  expect,
  kvLimit,
  OSLO,
  proxyTo,
  SOME_TOKEN,
  sandboxTest,
  startSandbox,
  test,
} from '../support';
import { ROOT } from '../support/cli';

const LIMIT = 'database_limit_task';
const manifest = (ngkv, namespaces) =>
  ngkv.file('m.yaml', `version: 1\nnamespaces: ${namespaces}\n`);
const read = (ngkv, name = 'p.json') => readFileSync(join(ngkv.home, name), 'utf8');

async function save(ngkv, namespaces, { flags = [], ...options } = {}) {
  const run = await ngkv(['plan', manifest(ngkv, namespaces), '-o', 'p.json', ...flags], options);
  expect(run.code, run.stderr).toBe(0);
  return run;
}

function edit(ngkv, change) {
  const plan = JSON.parse(read(ngkv));
  change(plan);
  writeFileSync(join(ngkv.home, 'p.json'), JSON.stringify(plan));
}

async function expectRefused(ngkv, server, code, words, options) {
  const before = await server.dump();
  const run = await ngkv('apply p.json --yes', options);
  expect(run).toMatchObject({ code, stderr: expect.stringMatching(words) });
  expect(await server.dump()).toEqual(before);
}

test('a saved plan makes its own changes, with its risks approved, and no others', async ({
  ngkv,
  server,
}) => {
  await server.seed({ global: { [LIMIT]: 30 * DAY, same: 1, old: 1 } });
  await save(ngkv, `{global: {${LIMIT}: 7d, same: 1}, app: {big: 18446744073709551615}}`, {
    flags: ['--prune'],
  });
  expect((await server.dump()).global[LIMIT]).toBe(30 * DAY);
  await server.seed({ global: { same: 'hot fix', later: 1 } });
  expect((await ngkv('apply p.json --json')).code).toBe(0);
  expect(await server.dump()).toEqual({
    global: { [LIMIT]: 7 * DAY, same: 'hot fix', later: 1 },
    app: { big: 18446744073709551615n },
  });
  expect(await ngkv('apply -', { stdin: read(ngkv) })).toMatchObject({
    code: 0,
    stderr: expect.stringContaining('No changes'),
  });
});

test('plan exits 0 with changes and without, and writes nothing', async ({ ngkv, server }) => {
  await server.seed({ app: { k: 1 } });
  for (const value of [1, 2]) {
    const run = await ngkv(['plan', manifest(ngkv, `{app: {k: ${value}}}`), '--json']);
    expect([run.code, run.json.changes.length]).toEqual([0, value - 1]);
  }
  expect(await server.dump()).toEqual({ app: { k: 1 } });
});

test.for([
  ['a changed key', (server) => server.seed({ global: { [LIMIT]: 90 * DAY } })],
  ['a deleted key', (server) => server.call('kv_delete_key', { namespace: 'global', key: LIMIT })],
  ['an added key', (server) => server.seed({ app: { fresh: null } })],
  ['a deleted namespace', (server) => server.call('kv_delete_namespace', { namespace: 'app' })],
])('after %s it writes nothing', async ([, hotFix], { ngkv, server }) => {
  await server.seed({ global: { [LIMIT]: 30 * DAY }, app: {} });
  await save(ngkv, `{global: {${LIMIT}: 7d, title: x}, app: {fresh: 1}}`);
  await hotFix(server);
  await expectRefused(ngkv, server, 6, /changed since the plan/);
});

sandboxTest(
  'it reaches neither another address nor another server at its own',
  async ({ ngkv, server }) => {
    const other = await startSandbox();
    let target = server;
    const proxy = await proxyTo(server, ({ calls }) => target.post(calls).then(JSON.stringify));
    await save(ngkv, '{app: {k: 1}}', proxy);
    await expectRefused(ngkv, server, 6, /was made for/);
    target = other;
    await expectRefused(ngkv, other, 6, /UUID differs/, {
      env: { ...proxy.env, NODEGET_TOKEN: other.token },
    });
  },
);

test('a risk is approved only for the keys that were reviewed', async ({ ngkv, server }) => {
  await server.seed({ global: { [LIMIT]: DAY, database_limit_js_result: 30 * DAY }, [OSLO]: {} });
  await save(ngkv, `{global: {database_limit_js_result: 7d}, ${OSLO}: {${LIMIT}: 7d}}`);
  expect(JSON.parse(read(ngkv)).risks).toMatchObject([
    { code: 'lower-limit', keys: [{ namespace: 'global' }] },
  ]);
  // No key of the plan changes, but the agent's new limit now shortens what is kept.
  await server.seed({ global: { [LIMIT]: 90 * DAY } });
  await expectRefused(ngkv, server, 6, /not recorded in it \(lower-limit\)/);
});

test('applying it again finishes a run that was cut short', async ({ ngkv, server }) => {
  await server.seed({ app: { a: 0, b: 0 } });
  await save(ngkv, '{app: {a: 1, b: 1}}', await proxyTo(server));
  const proxy = await onWrites(server, (each) =>
    refuse(
      each,
      ({ params }) => each.n === 1 && params.key === 'b' && { code: 108, message: 'No' },
    ),
  );
  edit(ngkv, (plan) => Object.assign(plan, { server: proxy.url }));
  expect((await ngkv('apply p.json', proxy)).code).toBe(7);
  expect((await ngkv('apply p.json', proxy)).code).toBe(0);
  expect(await server.dump()).toEqual({ app: { a: 1, b: 1 } });
});

test('a key that the token may not read still gets a plan, as an unchecked write', async ({
  ngkv,
  server,
}) => {
  await server.seed({ app: { k: 1, added: 'unseen' } });
  const env = await server.tokenWith([kvLimit('app', { read: 'k' })]);
  const { stdout } = await save(ngkv, '{app: {k: 1, added: 2}, fresh: {k: 3}}', { env });
  expect(stdout).toContain('added: 2 (would be set; present value unknown)');
  expect(JSON.parse(read(ngkv)).risks.map(({ code }) => code)).toEqual(['unchecked']);
  expect((await ngkv('apply p.json')).code).toBe(0);
  expect(await server.dump()).toEqual({ app: { k: 1, added: 2 }, fresh: { k: 3 } });
});

test('a token that cannot check the old values applies nothing', async ({ ngkv, server }) => {
  await server.seed({ app: { k: 1 } });
  await save(ngkv, '{app: {k: 2}}');
  const env = await server.tokenWith([kvLimit('app', { write: 'k' })]);
  await expectRefused(ngkv, server, 4, /cannot check/, { env });
});

test.for([true, false])(
  'secrets stay out, and are read when it is applied (set when planned: %s)',
  async (isSet, { ngkv, server }) => {
    await server.seed({
      app: { plain: 'old-plain-secret', shaped: SOME_TOKEN },
      [OSLO]: { metadata_name: 'oslo', private_remark: 'old-remark' },
    });
    const namespaces = `{app: {plain: !env A, shaped: harmless, nested: {id: 7, of: [!env A]}}, ${OSLO}: {private_remark: !env B}}`;
    const env = isSet ? { A: 'planned-secret', B: '4711' } : {};
    const runs = [
      await save(ngkv, namespaces, { env }),
      await save(ngkv, namespaces, { env, flags: ['--format', 'markdown'] }),
      await save(ngkv, namespaces, { env, flags: ['--json'] }),
    ];
    const all = [read(ngkv), ...runs.flatMap(({ stdout, stderr }) => [stdout, stderr])]
      .join()
      .replaceAll(server.url, '');
    for (const secret of [
      'old-plain-secret',
      SOME_TOKEN.slice(17),
      'old-remark',
      'planned-secret',
      '"4711"',
    ])
      expect(all).not.toContain(secret);
    expect(JSON.parse(read(ngkv)).risks).toMatchObject([
      { code: 'unchecked', keys: { length: 3 } },
    ]);

    await expectRefused(ngkv, server, 2, /variable A, which is unset/, { env: { B: '0815' } });
    const applied = await ngkv('apply p.json', { env: { A: 'applied-secret', B: '0815' } });
    expect([applied.code, applied.stderr.includes('applied-secret')]).toEqual([0, false]);
    expect(await server.dump()).toEqual({
      app: {
        plain: 'applied-secret',
        shaped: 'harmless',
        nested: { id: 7, of: ['applied-secret'] },
      },
      [OSLO]: { metadata_name: 'oslo', private_remark: '0815' },
    });
  },
);

test('--prune spares a key whose variable is not set yet', async ({ ngkv, server }) => {
  await server.seed({ app: { k: 'old' } });
  await save(ngkv, '{app: {k: !env A}}', { flags: ['--prune'] });
  expect(JSON.parse(read(ngkv)).changes).toMatchObject([{ op: 'set', key: 'k' }]);
});

test.for([
  '{app: {bot_token: written-in-the-file}}',
  `{${OSLO}: {private_remark: written-in-the-file}}`,
  '{app: {bot: {id: !env A, password: written-in-the-file}}}',
  '{app: {bot: {id: !env A, key: !file key.txt}}}',
])('a secret from anywhere but !env is not saved: %s', async (namespaces, { ngkv }) => {
  ngkv.file('key.txt', 'written-in-the-file');
  const run = await ngkv(['plan', manifest(ngkv, namespaces), '-o', 'p.json']);
  expect(run).toMatchObject({ code: 2, stderr: expect.stringMatching(/m\.yaml:2: .*!env/) });
  expect(existsSync(join(ngkv.home, 'p.json'))).toBe(false);
  expect((await ngkv('plan m.yaml --format markdown')).stdout).not.toContain('written-in');
});

test.for([
  ['an invalid value', 2, (plan) => Object.assign(plan.changes[0], { after: 30 })],
  ['a lower limit', 6, (plan) => Object.assign(plan.changes[0], { after: DAY })],
  ['a dropped check', 6, (plan) => Object.assign(plan.changes[0], { before_unknown: true })],
  [
    'a deleted namespace',
    2,
    (plan) => plan.changes.push({ op: 'delete-namespace', namespace: 'global' }),
  ],
  ['a key twice', 2, (plan) => plan.changes.push(plan.changes[0])],
  ['a newer version', 2, (plan) => Object.assign(plan, { ngkv_plan: 2 })],
])('an edited plan is checked again: %s', async ([, code, change], { ngkv, server }) => {
  await server.seed({ global: { [LIMIT]: 7 * DAY } });
  await save(ngkv, `{global: {${LIMIT}: 30d}}`);
  edit(ngkv, change);
  await expectRefused(ngkv, server, code, /^error: /);
});

test('a plan and a manifest are never taken for each other', async ({ ngkv, server }) => {
  await save(ngkv, '{app: {k: 1}}');
  const text = read(ngkv, 'm.yaml');
  expect([(await ngkv('plan m.yaml -o m.yaml')).code, read(ngkv, 'm.yaml')]).toEqual([6, text]);
  for (const words of [
    'diff p.json',
    'apply p.json m.yaml',
    'apply p.json --prune',
    'apply p.json --only app',
  ])
    expect((await ngkv(words)).code, words).toBe(2);
  ngkv.file('folder/p.json', read(ngkv));
  ngkv.file('folder/m.yaml', text.replace('k: 1', 'k: 2'));
  expect((await ngkv('apply folder')).code).toBe(0);
  expect(await server.dump()).toEqual({ app: { k: 2 } });
});

test('a plan of version 1 is applied', async ({ ngkv, server }) => {
  await server.seed({ global: { [LIMIT]: 30 * DAY, old: 1, bot_token: 'old' } });
  ngkv.file('p.json', readFileSync(join(ROOT, 'test/fixtures/plans/v1.json')));
  const server_uuid = await server.call('nodeget-server_uuid');
  edit(ngkv, (plan) => Object.assign(plan, { server: server.url, server_uuid }));
  expect((await ngkv('apply p.json', { env: { BOT: 'new' } })).code).toBe(0);
  expect(await server.dump()).toEqual({ global: { [LIMIT]: 7 * DAY, bot_token: 'new' }, app: {} });
});

test('Markdown has the risks first, agents by name, and stored text only as code', async ({
  ngkv,
  server,
}) => {
  await server.seed({
    [OSLO]: { metadata_name: '`@all` <img>', metadata_expire_time: '2031-01-01' },
  });
  const namespaces = `{${OSLO}: {metadata_expire_time: 2030-01-01, metadata_note: "a\\n\`\`\`\\n# b"}}`;
  const { stdout } = await ngkv(['plan', manifest(ngkv, namespaces), '--format', 'markdown']);
  expect(stdout).toMatch(/expiry-back.*@all.*#### Changes.*@all` <img> \(830cec66/s);
  const outsideCode = stdout
    .replace(/^(`{4,})diff\n.*?^\1$/ms, '')
    .replace(/(?<!`)(`+)(?!`).*?(?<!`)\1(?!`)/g, '');
  expect(outsideCode).not.toMatch(/@all|<img>|# b|`/);
});

test('a huge plan is cut to fit a comment', async ({ ngkv }) => {
  const keys = Array.from({ length: 3000 }, (_, i) => `k${i}: 一个比较长的值${i}`);
  const { stdout } = await ngkv([
    'plan',
    manifest(ngkv, `{app: {${keys.join(', ')}}}`),
    '--format',
    'markdown',
  ]);
  expect(Buffer.byteLength(stdout)).toBeLessThan(65_536);
  expect(stdout).toMatch(/3000 to add.*```\n\nThis is cut to fit a comment/s);
});

test('applying it logs no private value, and names the !env values that later commands show', async ({
  ngkv,
  server,
}) => {
  await server.seed({ [OSLO]: { metadata_name: 'oslo', private_remark: 'old-remark' } });
  await save(ngkv, `{${OSLO}: {private_remark: !delete }, app: {plain: !env A}}`);
  const env = { A: 'applied-secret' };
  for (const command of ['apply p.json --dry-run --json', 'apply p.json']) {
    const { code, stdout, stderr } = await ngkv(command, { env });
    expect([code, stdout + stderr]).toEqual([0, expect.not.stringContaining('old-remark')]);
    expect(stderr).toContain('what !env gives to app/plain');
  }
  await ngkv('undo --yes');
  expect((await server.dump())[OSLO].private_remark).toBe('old-remark');
});

sandboxTest('it does not bring back an agent that was retired since', async ({ ngkv, server }) => {
  server.sandbox.monitoring.report(OSLO);
  await server.seed({ [OSLO]: { metadata_name: 'oslo', private_remark: 'old-remark' } });
  await save(ngkv, `{${OSLO}: {private_remark: !env A}}`);
  expect((await ngkv('agent retire oslo --force --yes')).code).toBe(0);
  await expectRefused(ngkv, server, 6, /changed since/, { env: { A: 'new-remark' } });
});

test('a new price is not applied once its currency has changed', async ({ ngkv, server }) => {
  await server.seed({ [OSLO]: { metadata_price: 5, metadata_price_unit: '£' } });
  await save(ngkv, `{${OSLO}: {metadata_price: 99, metadata_price_unit: £}}`);
  await server.seed({ [OSLO]: { metadata_price_unit: '¥' } });
  await expectRefused(ngkv, server, 6, /metadata_price_unit/);
  await server.seed({ [OSLO]: { metadata_price_unit: '£' } });
  expect((await ngkv('apply p.json')).code).toBe(0);
  expect((await server.dump())[OSLO]).toEqual({ metadata_price: 99, metadata_price_unit: '£' });
});
