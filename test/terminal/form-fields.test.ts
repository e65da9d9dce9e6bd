import { expect, kvLimit, OSLO, SOME_TOKEN, test } from '../support';
import { inTerminal, KEY } from '../support/terminal';
import { openForm, STORED, save, stored } from './support';

const { enter, down, ctrlS, ctrlU, left, backspace } = KEY;
const [PRICE, CURRENCY, CYCLE, EXPIRES, PROVIDER, REMARK, NO_RENEW, OTHERS] = [
  3, 4, 5, 6, 12, 13, 14, 15,
].map((n) => down.repeat(n));

test('a price fills in its currency and its cycle, in view', async ({ ngkv, server }) => {
  const before = { ...STORED, metadata_price_unit: '€', metadata_price_cycle: 30 };
  const form = await openForm({ ngkv, server }, before);
  form.type(PRICE, ctrlU, '¥299/年');
  await form.sees('299, ¥, 365 days');
  form.type(enter);
  await form.sees(/• Price +299 +was 4.99\n❯ Currency +¥\n.*\n• Cycle \(days\) +365 +was 30/);
  form.type(ctrlS);
  await save(form);
  expect(await stored(server)).toEqual({
    ...STORED,
    metadata_price: 299,
    metadata_price_unit: '¥',
    metadata_price_cycle: 365,
  });
});

test.for([
  ['年付', [CYCLE, '年付'], { metadata_price_cycle: 365 }],
  ['永久 as a cycle', [CYCLE, '永久'], { metadata_price_cycle: 36500 }],
  ['永久 as an expiry', [EXPIRES, ctrlU, '永久'], { metadata_expire_time: '' }],
  ['a city', [down, down, ctrlU, '洛杉矶', enter], { metadata_region: 'US' }],
  ['thousands', [PRICE, ctrlU, 'Rp 50.000'], { metadata_price: 50000, metadata_price_unit: 'Rp' }],
  ['RMB', [CURRENCY, 'RMB'], { metadata_price_unit: '¥' }],
  [
    'a price of three decimals',
    [PRICE, ctrlU, '$4.125'],
    { metadata_price: 4.125, metadata_price_unit: '$' },
  ],
  [
    '$ after HKD',
    [CURRENCY, 'HKD', KEY.up, ctrlU, '$20'],
    { metadata_price: 20, metadata_price_unit: 'HKD' },
  ],
  [
    'a time by --time-zone',
    [EXPIRES, ctrlU, '2032-01-01T20:00Z'],
    { metadata_expire_time: Date.UTC(2032, 0, 2) },
  ],
  [
    'a provider and a remark',
    [PROVIDER, '搬瓦工', down, 'C:\\new'],
    { private_provider: '搬瓦工', private_remark: 'C:\\new' },
  ],
])('reads %s', async ([, keys, changed], { ngkv, server }) => {
  const form = await openForm({ ngkv, server }, STORED, {
    flags: ['--time-zone', 'Asia/Shanghai'],
  });
  form.type(...keys, ctrlS);
  await save(form);
  expect(await stored(server)).toEqual({ ...STORED, ...changed });
});

test('shows a cycle of once, and the day that +1y means', async ({ ngkv, server }) => {
  const form = await openForm({ ngkv, server }, { metadata_price_cycle: 36500 });
  await form.sees(/Cycle \(days\) +once\n/);
  form.type(EXPIRES, '+1y');
  const [, day] = /(\S+), in 36\d days/.exec(await form.sees(/, in 36[56] days/));
  form.type(ctrlS);
  await save(form);
  expect(await stored(server)).toEqual({ metadata_price_cycle: 36500, metadata_expire_time: day });
});

test("third parties' keys keep their types", async ({ ngkv, server }) => {
  const before = {
    metadata_a: '1',
    metadata_b: 1,
    metadata_c: false,
    metadata_d: [1],
    private_e: { n: 2n ** 62n },
    private_f: 'x',
  };
  const form = await openForm({ ngkv, server }, before);
  form.type(OTHERS, '2', down, 'x');
  await form.sees('must be a number');
  form.type(backspace, '.125', down, 'y', down, ctrlU, '5');
  await form.sees('must be a JSON array');
  form.type(ctrlU, '["a"]', down, left, ',"m":1', down, ctrlU, ctrlS);
  await save(form);
  expect(await stored(server)).toEqual({
    metadata_a: '12',
    metadata_b: 1.125,
    metadata_c: true,
    metadata_d: ['a'],
    private_e: { n: 2n ** 62n, m: 1 },
  });
});

test('a machine is marked to be let go', async ({ ngkv, server }) => {
  const form = await openForm({ ngkv, server }, {});
  form.type(NO_RENEW, 'y', ctrlS);
  await save(form);
  expect(await stored(server)).toEqual({ private_no_renew: true });
});

test('a remark of several lines survives an edit', async ({ ngkv, server }) => {
  const form = await openForm({ ngkv, server }, { private_remark: 'C:\\new\r\n\tsecond\n' });
  form.type(REMARK, 'third\\nfourth', ctrlS);
  await save(form);
  expect(await stored(server)).toEqual({ private_remark: 'C:\\new\r\n\tsecond\nthird\nfourth' });
});

test('a secret is never shown, and is left alone unless it is replaced', async ({
  ngkv,
  server,
}) => {
  const before = {
    private_provider: `at ${server.token}`,
    private_remark: `use ${SOME_TOKEN}`,
    private_password: 'hunter2',
  };
  const form = await openForm({ ngkv, server }, before);
  await form.sees(
    /Provider +\(secret\)\n +Remark +\(secret\)\n +No renewal +no\n +private_password +\(secret\)/,
  );
  form.type(PROVIDER, 'x', backspace, enter, ' ', enter, enter, 'swordfish', ctrlS);
  await save(form);
  expect(await stored(server)).toEqual({ ...before, private_password: 'swordfish' });
  for (const secret of [server.token.slice(-8), SOME_TOKEN.slice(-8), 'hunter2'])
    expect(form.raw()).not.toContain(secret);
});

test('a secret is held back from a public field while it is typed', async ({ ngkv, server }) => {
  const form = await openForm({ ngkv, server });
  form.type(' ', SOME_TOKEN, ctrlS);
  expect(await form.sees('anyone can read')).toContain('❯ Name');
});

test('a token that reads only metadata gets no private fields', async ({ ngkv, server }) => {
  const env = await server.tokenWith([kvLimit('*', { read: 'metadata_*' }, { write: '*' })]);
  const form = await openForm({ ngkv, server }, { ...STORED, private_remark: 'mine' }, { env });
  expect(await form.sees('↑↓')).not.toMatch(/Provider|Remark/);
  form.type('b', ctrlS);
  await save(form);
  expect(await stored(server)).toEqual({
    ...STORED,
    metadata_name: 'oslo-1b',
    private_remark: 'mine',
  });
});

test('it fits 80 by 24 with many keys, a search, and long values', async ({ ngkv, server }) => {
  const others = Array.from({ length: 9 }, (_, i) => [`metadata_${'long_'.repeat(9)}${i}`, i]);
  const before = {
    ...Object.fromEntries(others),
    private_provider: '长'.repeat(390),
    private_remark: 'x'.repeat(5000),
  };
  const form = await openForm({ ngkv, server }, before, { cols: 80, rows: 24 });
  for (const [keys, shown] of [
    [`${down}${down}s`, /❯ Region +s\n(.*\n){4} {2}Price/],
    [ctrlU + down.repeat(10), /❯ Provider/],
    [`${down}y`, /Use --editor/],
    [backspace + down.repeat(10), /❯ metadata_long\S+ +8\n/],
  ]) {
    form.type(keys);
    await form.sees(shown);
    const lines = (await form.sees(/Ctrl-C cancel$/)).split('\n');
    expect(lines[0]).toMatch(/^Editing/);
    expect(lines.length).toBeLessThanOrEqual(24);
  }
  form.type(ctrlS);
  expect(await form.exit()).toBe(0);
  expect(await stored(server)).toEqual(before);
});

test('the Chinese form keeps its values and its help in one column', async ({ ngkv, server }) => {
  await server.seed({ [OSLO]: STORED });
  const form = inTerminal(ngkv, ['agent', 'edit', OSLO], { env: { NGKV_LANG: 'zh' } });
  const lines = (await form.sees(/地区 +NO +挪威[\s\S]*Ctrl-C 取消/)).split('\n');
  const column = (before) => before.length + (before.match(/\p{Script=Han}/gu)?.length ?? 0);
  const active = lines.findIndex((line) => line.startsWith('❯'));
  const starts = [/^.*(?=oslo-1)/, /^ +/, /^.*(?=prod,edge)/].map((pattern, i) =>
    column(pattern.exec(lines[active + i])[0]),
  );
  expect(starts).toEqual([starts[0], starts[0], starts[0]]);
});
