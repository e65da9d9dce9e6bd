import { expect, test } from '../support';
import { column, fleetOf } from './support';

const RATES = { global: { cost_fx_cache_v1: { base: 'USD', rates: { CNY: 7 } } } };
// A month of each is ¥52.50, ¥8.25, ¥35, nothing, and NT$100.
const FLEET = fleetOf([
  ['dollars', 90, 'USD', 365, '2091-01-01'],
  ['yuan', 99, '¥', 365, '2091-01-01'],
  ['bare', 5, undefined, 30, '2091-01-01'],
  ['free', 0, 'JPY'],
  ['taipei', 300, 'NT$', 90],
  ['unpriced'],
]);

async function listed(ngkv, flags) {
  const { stdout, stderr } = await ngkv(`agent list --columns name ${flags}`);
  return { names: stdout.trim().replaceAll('\n', ' '), stderr };
}

test.for([
  ['--where cost>¥30 --where currency!=TWD', 'bare dollars'],
  ['--where cost<=60USD/yr --where currency!=TWD', 'bare free yuan'],
  ['--where cost=35元 --where currency!=TWD', 'bare'],
  ['--where cost>6 --where currency=$', 'dollars'],
  ['--where cost>0', 'bare dollars taipei yuan'],
  ['--where cost=0', 'free'],
  ['taipei --where cost>=100TWD', 'taipei'],
])('costs are compared by their worth: %s', async ([flags, names], { ngkv, server }) => {
  await server.seed({ ...FLEET, ...RATES });
  expect(await listed(ngkv, flags)).toEqual({ names, stderr: '' });
});

test.for([
  ['cost>30', /needs a currency: the costs are in CNY, TWD, USD/],
  ['cost!=5', /needs a currency/],
  ['cost>¥30', /no rate from TWD to CNY.*currency!=TWD/s],
])('a write takes nobody by %s', async ([condition, message], { ngkv, server }) => {
  await server.seed({ ...FLEET, ...RATES });
  const { code, stderr } = await ngkv(`agent set --where ${condition} --hidden --yes`);
  expect([code, stderr]).toEqual([2, expect.stringMatching(message)]);
  expect(await column(server, 'metadata_hidden')).not.toContain(true);
});

test('--sort cost converts what it can, and keeps the rest apart', async ({ ngkv, server }) => {
  await server.seed({ ...FLEET, ...RATES });
  expect(await listed(ngkv, '--sort cost')).toEqual({
    names: 'free yuan bare dollars taipei unpriced',
    stderr: expect.stringContaining('no rate for TWD,'),
  });
  expect((await listed(ngkv, '--sort cost --where currency!=TWD')).stderr).toBe('');
});

test('renew --in gives one sum to pay, or renews nobody', async ({ ngkv, server }) => {
  await server.seed({ ...FLEET, ...RATES });
  const renew = 'agent renew dollars yuan taipei --in CNY';
  expect((await ngkv(`${renew} --yes`)).stderr).toContain('no rate from TWD to CNY');
  expect((await column(server, 'metadata_expire_time'))[0]).toBe('2091-01-01');
  const { stdout } = await ngkv(`${renew} --rate TWD=0.2 --dry-run`);
  expect(stdout).toContain('To pay: ¥789.00 ($90.00 + NT$ 300.00 + ¥99.00).');
  const { json } = await ngkv(`${renew} --rate TWD=0.2 --dry-run --json`);
  expect(json.total).toEqual({ unit: '¥', amount: 789, agents: 3 });
});

test('the totals say who has no price', async ({ ngkv, server }) => {
  await server.seed(FLEET);
  expect((await ngkv('agent cost')).stderr).toContain('--missing price): unpriced\n');
});
