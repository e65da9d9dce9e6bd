import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { DAY, expect, test } from '../support';
import { fleetOf } from './support';

const FLEET = fleetOf([
  ['hk', 100, 'HK$', 30, '2091-01-01'],
  ['us', 10, '$', 30, '2091-01-01'],
  ['cn', 80, '¥', 30, '2091-01-01'],
]);
const SETTINGS = 'config/ngkv/settings.json';
const daysAgo = (days) => new Date(Date.now() - days * DAY).toISOString();
const dashboard = (days) => ({
  global: {
    cost_fx_cache_v1: { base: 'USD', fetched_at: daysAgo(days), rates: { CNY: 8, EUR: 0.8 } },
  },
});

/** Saves rates that are each `[code, rate, currency, age in days]`. */
function save(ngkv, ...rows) {
  const rates = Object.fromEntries(
    rows.map(([code, rate, currency, days]) => [code, { rate, currency, saved_at: daysAgo(days) }]),
  );
  ngkv.file(SETTINGS, JSON.stringify({ version: 1, contexts: [], config: {}, rates }));
}

test('a rate is saved beside `config`, shown and deleted', async ({ ngkv }) => {
  expect((await ngkv('config set rate.hkd ¥0.92')).stderr).toContain('1 HKD = 0.92 CNY');
  expect(JSON.parse(readFileSync(join(ngkv.home, SETTINGS), 'utf8'))).toEqual({
    version: 1,
    contexts: [],
    config: {},
    rates: { HKD: { rate: 0.92, currency: 'CNY', saved_at: expect.stringMatching(/^20.*Z$/) } },
  });
  expect((await ngkv('config get rate.港币')).stdout).toBe('0.92CNY\n');
  expect((await ngkv('config list')).stdout).toMatch(/^rate.HKD\t0.92CNY\tset\t.*saved on 20/m);
  const { json } = await ngkv('config set rate.CNY 20.125JPY --json');
  expect(json['rate.CNY']).toEqual({ rate: 20.125, currency: 'JPY', saved_at: expect.any(Number) });
  expect((await ngkv('config unset rate.HKD')).code).toBe(0);
  expect((await ngkv('config get rate.HKD')).code).toBe(3);
  expect((await ngkv('config get rate.CNY')).stdout).toBe('20.125JPY\n');
});

test.for([
  ['rate.HKD', '0.92'],
  ['rate.HKD', '0CNY'],
  ['rate.HKD', '¥-1'],
  ['rate.HKD', 'CNY'],
  ['rate.HKD', '1HK$'],
  ['rate.HKD', '1CNY/yr'],
  ['rate.HKD', '1CYN'],
  ['rate.USD', '7,123CNY'],
  ['rate.USD', 'Rp 16.200'],
  ['rate.HDK', '1CNY'],
  ['rate.', '1CNY'],
  ['rates.HKD', '1CNY'],
])('%s cannot be %s', async (words, { ngkv }) => {
  expect((await ngkv(['config', 'set', ...words])).code).toBe(2);
  expect((await ngkv('config list')).stdout).not.toContain('rate.');
});

test('saved rates alone give totals, payments, selections and an order', async ({
  ngkv,
  server,
}) => {
  await server.seed(FLEET);
  expect((await ngkv('agent cost --in CNY')).stderr).toContain('ngkv config set rate.USD RATECNY');
  save(ngkv, ['HKD', 0.9, 'CNY', 3], ['USD', 7.5, 'CNY', 40], ['JPY', 0.05, 'CNY', 1]);
  const { json, stderr } = await ngkv('agent cost --in USD --json');
  expect(json).toMatchObject({ rates: { HKD: 0.12, USD: 1 }, rates_fetched_at: null });
  expect(json.saved_rates.map(({ from }) => from)).toEqual(['HKD', 'USD']);
  expect(stderr).toMatch(/^note: .*3d ago: 1 HKD = 0.9 CNY.\nnote: .*40d ago: 1 USD = 7.5 CNY.\n$/);
  expect((await ngkv('agent renew --all --in CNY --dry-run --json')).json.total.amount).toBe(245);
  for (const [flags, stdout] of [
    ['--sort cost', 'us\ncn\nhk\n'],
    ['--where cost>¥85', 'hk\n'],
  ]) {
    expect(await ngkv(`agent list --columns name ${flags}`)).toMatchObject({
      stdout,
      stderr: expect.stringContaining('1 HKD = 0.9 CNY'),
    });
  }
});

test.for([
  [2, 5, '', 7, /^note: [^\n]*you saved 2d ago[^\n]*\n$/],
  [5, 2, '', 8, /^note: [^\n]*dashboard fetched 2d ago[^\n]*\n$/],
  [5, 0, '', 8, /^note: [^\n]*dashboard fetched less than a minute ago\.\n$/],
  [2, 5, ' --rate USD=6', 6, /^$/],
])(
  "a rate saved %i days ago, against the dashboard's of %i days ago%s",
  async ([saved, fetched, flags, rate, note], { ngkv, server }) => {
    await server.seed({ ...FLEET, ...dashboard(fetched) });
    save(ngkv, ['USD', 7, 'CNY', saved]);
    const { json, stderr } = await ngkv(`agent cost us --in CNY --json${flags}`);
    expect([json.rates.USD, stderr]).toEqual([rate, expect.stringMatching(note)]);
  },
);

test("a saved rate joins the dashboard's, and changes no other", async ({ ngkv, server }) => {
  await server.seed({ ...FLEET, ...dashboard(5) });
  save(ngkv, ['HKD', 0.9, 'CNY', 30], ['USD', 7, 'CNY', 1]);
  const { json } = await ngkv('agent cost --in EUR --json');
  expect(json.rates).toEqual({ HKD: 0.09, USD: 0.8, CNY: 0.1 });
});
