import { expect, LIMA, OSLO, sandboxTest, TOKYO, test, uuidNumber } from '../support';
import { keyed } from './support';

const NAMED = { [OSLO]: keyed({ name: 'relay' }), [TOKYO]: keyed({ name: 'arm' }) };
const TOKEN = 'made-up-agent-token';
const node = (more) => ({ uuid: uuidNumber(1), token: TOKEN, name: 'relay', weight: 0, ...more });
const KOMARI = [
  node({
    region: '🇭🇰',
    virtualization: 'kvm',
    price: 299,
    currency: '￥',
    billing_cycle: 365,
    expired_at: '2027-03-15T00:00:00+08:00',
    group: 'Asia',
    tags: 'CN2<red>;a,b',
    hidden: false,
    remark: '=private',
    public_remark: 'public',
  }),
  node({
    uuid: TOKYO,
    name: 'free-arm',
    weight: 1,
    price: -1,
    currency: '$',
    billing_cycle: -1,
    expired_at: '2226-01-02T00:00:00Z',
    hidden: true,
  }),
];

const importing = (ngkv, reply, flags = '') =>
  ngkv(`agent import - --yes ${flags}`.trim(), { stdin: JSON.stringify(reply) });

test.for([
  ['the admin list', KOMARI],
  ['the public list', { status: 'success', message: '', data: KOMARI }],
  [
    'its RPC',
    { jsonrpc: '2.0', id: 1, result: Object.fromEntries(KOMARI.map((n) => [n.uuid, n])) },
  ],
])('Komari: %s', async ([, reply], { server, ngkv }) => {
  await server.seed(NAMED);
  const run = await importing(ngkv, reply);
  expect(run.stdout + run.stderr).not.toContain(TOKEN);
  expect(await server.dump()).toEqual({
    [OSLO]: keyed({
      name: 'relay',
      region: 'HK',
      virtualization: 'kvm',
      price: 299,
      price_unit: '¥',
      price_cycle: 365,
      expire_time: '2027-03-15',
      tags: ['CN2', 'a,b', 'Asia'],
      hidden: false,
      order: 0,
      remark: '=private\npublic',
    }),
    [TOKYO]: keyed({
      name: 'free-arm',
      price: 0,
      price_unit: '$',
      price_cycle: 36500,
      expire_time: '',
      hidden: true,
      order: 1,
    }),
  });
});

test('Komari: what is not set is left alone, and its months stay months', async ({
  server,
  ngkv,
}) => {
  const own = { price: 5, price_unit: '€', price_cycle: 90, expire_time: '2030-01-01', order: 0 };
  await server.seed({ ...NAMED, [OSLO]: keyed({ name: 'relay', ...own }) });
  const unset = { price: 0, currency: '$', billing_cycle: 0, expired_at: '0001-01-01T00:00:00Z' };
  const run = await importing(ngkv, [
    node({ ...unset, region: '🇺🇳', tags: '' }),
    node({ name: 'arm', billing_cycle: 28, expired_at: null }),
  ]);
  expect(run.stderr).toContain('entry 1 (relay): The region "🇺🇳"');
  expect(await server.dump()).toEqual({
    [OSLO]: keyed({ name: 'relay', ...own }),
    [TOKYO]: keyed({ name: 'arm', price_cycle: 30, order: 0 }),
  });
});

const nezha = (name, billingDataMod, more) => ({
  id: 1,
  uuid: uuidNumber(1),
  name,
  public_note: JSON.stringify({ billingDataMod }),
  ...more,
});

test('Nezha: bills come from the public note, and a date that renews itself is rolled forward', async ({
  server,
  ngkv,
}) => {
  await server.seed({ ...NAMED, [LIMA]: keyed({ name: 'lima' }) });
  const renewing = {
    endDate: '2020-03-15T00:00:00+08:00',
    autoRenewal: 1,
    cycle: '年',
    amount: '$10.99',
  };
  const data = [
    nezha('relay', renewing, { display_index: 10, geoip: { country_code: 'jp' }, note: 'mine' }),
    nezha(
      'arm',
      { endDate: '0000-00-00T23:59:59+08:00', amount: '0' },
      { hide_for_guest: true, display_index: 0 },
    ),
    nezha(
      'lima',
      { endDate: '2020-03-14T16:00:00.000Z', amount: '-1', cycle: 'H' },
      { geoip: { country_code: 'sa' } },
    ),
  ];
  const inUtc = await importing(ngkv, { success: true, data });
  expect(inUtc).toMatchObject({ code: 2, stderr: expect.stringMatching(/entry 3.*--time-zone/) });

  const run = await importing(ngkv, { success: true, data }, '--time-zone Asia/Shanghai');
  expect(run.stderr).toMatch(/pay-as-you-go.*"sa" may be a continent/s);
  const today = new Date(Date.now() + 8 * 3600_000).toISOString().slice(0, 10);
  const year = Number(today.slice(0, 4)) + (today.slice(5) > '03-15' ? 1 : 0);
  const bill = { price: 10.99, price_unit: '$', price_cycle: 365, expire_time: `${year}-03-15` };
  expect(await server.dump()).toEqual({
    [OSLO]: keyed({
      name: 'relay',
      ...bill,
      region: 'JP',
      order: -10,
      hidden: false,
      remark: 'mine',
    }),
    [TOKYO]: keyed({ name: 'arm', price: 0, expire_time: '', hidden: true, order: 0 }),
    [LIMA]: keyed({ name: 'lima', price_cycle: 180, expire_time: '2020-03-15', hidden: false }),
  });
});

sandboxTest(
  'new agents are matched by host name, and machines not yet installed can be skipped',
  async ({ server, ngkv }) => {
    server.sandbox.monitoring.report(OSLO, { hostname: 'Relay' });
    const list = [node({ price: 3 }), node({ uuid: uuidNumber(2), name: 'later' })];
    expect(await importing(ngkv, list)).toMatchObject({
      code: 3,
      stderr: expect.stringContaining('"later"'),
    });
    const run = await importing(ngkv, list, '--skip-unknown');
    expect(run).toMatchObject({
      code: 0,
      stderr: expect.stringContaining('no agent: entry 2 (later)'),
    });
    expect(await server.dump()).toEqual({ [OSLO]: keyed({ name: 'relay', price: 3, order: 0 }) });
  },
);

test.for([
  ['{"error": "ApiErrorUnauthorized"}', /holds an error.*ApiErrorUnauthorized/],
  ['{"success": true, "data": [{"group": {"id": 1}, "servers": [1]}]}', /not a list of Komari's/],
  ['[]', /lists no machines/],
  [`[{"weight": 0, "token": "${TOKEN}"`, /not valid JSON/],
])('%s is refused', async ([stdin, said], { ngkv }) => {
  const run = await ngkv('agent import -', { stdin });
  expect(run).toMatchObject({ code: 2, stderr: expect.stringMatching(said) });
  expect(run.stderr).not.toContain(TOKEN);
});
