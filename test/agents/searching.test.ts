import { fleetOf } from '../bills/support';
import { expect, SOME_TOKEN, test } from '../support';

const holding = (name, keys) => [name, 1, '$', 30, '2091-02-28', keys];
const FLEET = fleetOf([
  holding('one', { metadata_region: 'JP', private_ip: '203.0.113.7' }),
  holding('two', { metadata_region: 'HK', metadata_net: { routes: ['CN2 GIA'] } }),
  holding('three', {
    private_password: 'hunter2',
    metadata_probe: SOME_TOKEN,
    private_billing_day: { day: 31, date: '2091-02-28' },
    notes: 'elsewhere',
  }),
]);

test.for([
  ['japan', 'one'],
  ['日本', 'one'],
  ['Hong Kong', 'two'],
  ['Jap', ''],
  ['0.113.', 'one'],
  ['cn2 gia', 'two'],
  ['routes', ''],
  ['hunter', ''],
  ['ZyXwVu', ''],
  ['2091-02', ''],
  ['elsewhere', ''],
])('--search %s finds "%s"', async ([text, name], { ngkv, server }) => {
  await server.seed(FLEET);
  const { code, stdout } = await ngkv(['agent', 'list', '--columns', 'name', '--search', text]);
  expect([code, stdout.trim()]).toEqual([0, name]);
});
