import { expect, HOUR, kvLimit, SOME_TOKEN, test } from '../support';
import { inTerminal } from '../support/terminal';
import { fleetOf, inDays } from './support';

const FETCHED = Date.now() - 3.5 * HOUR;
const ratesOf = (rates) => ({
  global: {
    cost_fx_cache_v1: { base: 'USD', fetched_at: new Date(FETCHED).toISOString(), rates },
  },
});
const RATES = ratesOf({ CNY: 8, EUR: 0.8 });
const MIXED = fleetOf([
  ['a', 10, '$', 30, '', { metadata_tags: ['prod', 'edge'], private_provider: 'Vultr' }],
  ['b', 120, '元', 365, '', { metadata_tags: ['prod'], private_provider: '阿里云' }],
  ['c', 4, 'EUR', 30, '', { private_provider: 'Vultr' }],
  ['d', 100, 'HK$', 30],
]);

test('costs go by the calendar, and a currency is one total however it is written', async ({
  ngkv,
  server,
}) => {
  await server.seed(
    fleetOf([
      ['yearly', 69, '$', 365],
      ['code', 1, 'USD', 31],
      ['absent', 2],
      ['pounds', 100, '£', 366],
      ['quarter', 9, '€', 92],
      ['weekly', 7, '¥', 7],
      ['sign', 1, '₽'],
      ['name', 1, 'rub'],
      ['bought', 500, 'CAD', 36500],
    ]),
  );
  expect((await ngkv('agent cost --json')).json.totals).toEqual([
    { unit: '$', monthly: 8.75, yearly: 105, agents: 3 },
    { unit: 'RUB', monthly: 2, yearly: 24, agents: 2 },
    { unit: '£', monthly: 8.333333, yearly: 100, agents: 1 },
    { unit: '¥', monthly: 30.416667, yearly: 365, agents: 1 },
    { unit: '€', monthly: 3, yearly: 36, agents: 1 },
  ]);
  expect((await ngkv('agent cost yearly')).stdout).toBe('total\t$\t5.75\t69.00\t1\n');
});

test('a machine counts until it is 30 days overdue, and those left out are named', async ({
  ngkv,
  server,
}) => {
  await server.seed(
    fleetOf([
      ['paid', 1, '$', 30, Date.UTC(2090, 0, 1)],
      ['late', 2, '$', 30, inDays(-28)],
      ['gone', 4, 'HKD', 30, inDays(-30)],
      ['broken', -5],
    ]),
  );
  const { json, stderr } = await ngkv('agent cost --in USD --json');
  expect(json.total).toEqual({ unit: '$', monthly: 3, yearly: 36 });
  expect(json.due.map(({ name }) => name)).toEqual(['gone', 'late', 'paid']);
  expect(stderr).toMatch(/^note: .*overdue: gone\nnote: .*invalid.*: broken\n$/);
});

test('--in gives one total, by the stored rates and the given ones', async ({ ngkv, server }) => {
  await server.seed({ ...MIXED, ...RATES });
  const { json, stderr } = await ngkv('agent cost --in CNY --rate HKD=0.92 --json');
  expect(json.total).toEqual({ unit: '¥', monthly: 222, yearly: 2664 });
  expect(json.rates).toEqual({ USD: 8, HKD: 0.92, CNY: 1, EUR: 10 });
  expect(json.rates_fetched_at).toBe(FETCHED);
  expect(stderr).toContain('3h ago');
  expect(await ngkv('agent cost a b --in 人民币 --rate $=7')).toMatchObject({
    stdout: 'total\t¥\t80.00\t960.00\t2\n',
    stderr: '',
  });
});

test.for([
  ['lacks it', RATES, 'HKD'],
  ['holds nonsense', ratesOf({ CNY: 8, EUR: 0, HKD: '7.8' }), 'HKD, EUR'],
  ['is no object', { global: { cost_fx_cache_v1: 5 } }, 'USD, HKD, EUR'],
  ['is absent', {}, 'USD, HKD, EUR'],
])('a missing rate is named when the store %s', async ([, rates, codes], { ngkv, server }) => {
  await server.seed({ ...MIXED, ...rates });
  expect(await ngkv('agent cost --in CNY')).toMatchObject({
    code: 2,
    stdout: '',
    stderr: expect.stringContaining(`no rate from ${codes} to CNY.`),
  });
});

test('a rate that cannot be meant is refused', async ({ ngkv, server }) => {
  await server.seed({ ...MIXED, ...RATES });
  for (const rate of ['HKD', 'HKD=', 'HKD=0', 'HKD=-1', '=1', 'RMB=2', 'USD=7 --rate $=8'])
    expect((await ngkv(`agent cost a --in CNY --rate ${rate}`)).code, rate).toBe(2);
  expect((await ngkv('agent cost --rate HKD=1')).code).toBe(2);
  expect((await ngkv(['agent', 'cost', '--in', ''])).code).toBe(2);
});

test('--by groups the costs, and the total counts each agent once', async ({ ngkv, server }) => {
  await server.seed({ ...MIXED, ...RATES });
  const { json, stderr } = await ngkv('agent cost --by tag --in CNY --rate HKD=0.5 --json');
  expect(json.groups.map(({ name, monthly, agents }) => [name, monthly, agents])).toEqual([
    [null, 90, 2],
    ['prod', 90, 2],
    ['edge', 80, 1],
  ]);
  expect(json.total.monthly).toBe(180);
  expect(stderr).toContain('each of its tags');
  expect((await ngkv('agent cost --by provider')).stdout.match(/^group.*/gm)).toEqual([
    'group\t-\tHK$\t100.00\t1200.00\t1',
    'group\tVultr\t$\t10.00\t120.00\t1',
    'group\tVultr\t€\t4.00\t48.00\t1',
    'group\t阿里云\t¥\t10.00\t120.00\t1',
  ]);
});

test("a secret in a group's name is masked", async ({ ngkv, server }) => {
  const providers = [SOME_TOKEN, '{"password": "hunter2"}'];
  await server.seed(
    fleetOf(providers.map((each) => ['a', 1, '$', 30, '', { private_provider: each }])),
  );
  for (const flags of ['', ' --json']) {
    const { stdout } = await ngkv(`agent cost --by provider${flags}`);
    expect(stdout).toContain('(secret)');
    expect(stdout).not.toMatch(/ZyXw|hunter2/);
  }
});

test('a narrow token is told what it cannot know, and nothing is guessed', async ({
  ngkv,
  server,
}) => {
  await server.seed({ ...MIXED, ...RATES });
  const reading = (read) => server.tokenWith([kvLimit('*', { read }, 'list_all_namespace')]);
  const env = await reading('metadata_*');
  expect(
    (await ngkv('agent cost a --in CNY --rate USD=7 --json', { env })).json.total.monthly,
  ).toBe(70);
  expect(await ngkv('agent cost --in CNY', { env })).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('may not read'),
  });
  expect((await ngkv('agent cost --by provider', { env })).code).toBe(4);
  const pricesOnly = await ngkv('agent cost --json', { env: await reading('metadata_price') });
  expect(pricesOnly.json.totals).toEqual([]);
  expect(pricesOnly.stderr).toContain('may not read');
});

test.for(['', ' --by region'])(
  'the totals stay on a screen of 80×24%s',
  async (flags, { ngkv, server }) => {
    const units = ['$', '€', '£', '¥', 'HKD'];
    const rows = Array.from({ length: 60 }, (_, i) => [
      `香港-machine-${i}`,
      1,
      units[i % 5],
      30,
      inDays(i - 20),
      { metadata_region: `R${i}` },
    ]);
    await server.seed(fleetOf(rows));
    const terminal = inTerminal(ngkv, `agent cost${flags}`, { cols: 80, rows: 24 });
    expect(await terminal.exit()).toBe(0);
    const visible = terminal.screen().split('\n').slice(-23);
    expect(visible.filter((line) => /^\S+ +12\.00 +144\.00 +12$/.test(line))).toHaveLength(5);
    expect(visible[0].startsWith('NAME') || flags !== '').toBe(true);
  },
);
