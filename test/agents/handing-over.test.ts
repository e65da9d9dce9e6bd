import { expect, OSLO, sandboxTest, TOKYO, test } from '../support';

const bill = (price, unit, cycle) => ({
  ...(price !== undefined && { metadata_price: price }),
  ...(unit && { metadata_price_unit: unit }),
  ...(cycle && { metadata_price_cycle: cycle }),
});

test.for([
  ['a bare price', bill(10), bill(69, '€', 365), bill(10, '$', 30)],
  ['a whole bill', bill(10, '¥', 90), bill(69, '€', 365), bill(10, '¥', 90)],
  ['a bare price onto nothing', bill(10), {}, bill(10)],
  ['a currency with no price', bill(undefined, '¥'), bill(69, '€', 365), bill(69, '€', 365)],
  ['no bill', {}, bill(69, '€', 365), bill(69, '€', 365)],
])('copy never mixes two bills: %s', async ([, from, to, wanted], { ngkv, server }) => {
  await server.seed({ [OSLO]: { metadata_name: 'a', ...from }, [TOKYO]: to });
  expect((await ngkv(`agent copy ${OSLO} ${TOKYO}`)).code).toBe(0);
  expect((await server.dump())[TOKYO]).toEqual({ metadata_name: 'a', ...wanted });
});

const ROLE = { metadata_name: 'web', metadata_tags: ['prod'] };
const PLACE = { metadata_region: 'NO', metadata_latitude: 59.9, metadata_longitude: 10.7 };
const DATE = {
  metadata_expire_time: '2031-02-28',
  private_billing_day: { day: 31, date: '2031-02-28' },
};
const PROVIDER = { private_provider: 'Old Host' };
const OLD = { ...ROLE, ...bill(10), ...PLACE, ...DATE, ...PROVIDER };
const PLACEHOLDERS = { ...bill(0, '$', 30), metadata_expire_time: '', metadata_region: '' };

sandboxTest.for([
  ['placeholders', PLACEHOLDERS, {}],
  ['a bill', bill(69, '€', 365), bill(10)],
  ['a bare price', bill(69), bill(10)],
  ['an expiry', { metadata_expire_time: '2032-05-01' }, DATE],
  ['a provider', { private_provider: 'New Host' }, PROVIDER],
  ['a region', { metadata_region: 'JP' }, PLACE],
])(
  'replace onto a machine with %s keeps what is its own, and names what is not copied',
  async ([, has, left], { ngkv, server }) => {
    await server.seed({
      [OSLO]: { ...OLD, bot_state: 1 },
      [TOKYO]: { metadata_name: 'new', ...has },
    });
    server.sandbox.monitoring.report(OSLO, { time: 1_700_000_000_000 });
    server.sandbox.monitoring.report(TOKYO);
    for (const flag of ['--dry-run', '--yes']) {
      const { code, stderr } = await ngkv(`agent replace web new ${flag}`);
      const named = /not copied.*: (.*)/.exec(stderr)[1].split(', ');
      expect([code, named]).toEqual([0, ['bot_state', ...Object.keys(left)].sort()]);
    }
    const copied = Object.entries(OLD).filter(([key]) => !(key in left));
    expect(await server.dump()).toEqual({ [TOKYO]: { ...has, ...Object.fromEntries(copied) } });
  },
);
