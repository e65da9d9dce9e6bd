import { expect, OSLO, test } from '../support';

const EXPIRY = 'metadata_expire_time';

test('cost totals each currency apart, with expired agents as nothing', async ({
  ngkv,
  server,
}) => {
  const agent = (name, price, unit, more) => ({
    metadata_name: name,
    metadata_price: price,
    metadata_price_unit: unit,
    ...more,
  });
  const agents = [
    agent('a', 10, '$', { [EXPIRY]: '2091-01-01' }),
    agent('b', 36.5, '$', { metadata_price_cycle: 365, [EXPIRY]: Date.UTC(2090, 0, 1) }),
    agent('expired', 99, '$', { [EXPIRY]: '2020-01-01' }),
    agent('c', 9, '€', { metadata_price_cycle: 90 }),
    agent('broken', -5, '€'),
  ];
  await server.seed(Object.fromEntries(agents.map((values, i) => [OSLO.replace(/.$/, i), values])));
  const { json, stderr } = await ngkv('agent cost --json');
  expect(json.totals).toMatchObject([
    { unit: '$', monthly: 13, yearly: 156 },
    { unit: '€', monthly: 3, yearly: 36 },
  ]);
  expect(json.due.map(({ name, date }) => [name, date])).toEqual([
    ['expired', '2020-01-01'],
    ['b', '2090-01-01'],
    ['a', '2091-01-01'],
  ]);
  expect(stderr).toContain('broken');
  expect((await ngkv('agent cost c')).stdout).toBe('total\t€\t3.00\t36.00\t1\n');
});
