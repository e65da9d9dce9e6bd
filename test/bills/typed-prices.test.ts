import { expect, OSLO, TOKYO, test } from '../support';
import { KEY } from '../support/terminal';
import { editor, openForm, STORED, save, stored } from '../terminal/support';

const billed = (name, unit) => ({
  metadata_name: name,
  metadata_price: 50,
  ...(unit && { metadata_price_unit: unit }),
});
const priceOf = async (server, uuid = OSLO) => (await server.dump())[uuid].metadata_price;
const AMBIGUOUS = 'is ambiguous';

test.for([
  ['Rp', '50.000', 50000],
  ['Rp', '50.000/mo', 50000],
  ['VND', '50,000', 50000],
  ['Rp', '$4.125', 4.125],
  ['¥', '1,299', 1299],
  ['$', '4.125', 4.125],
  ['', '4.125', 4.125],
  ['€', '4.1250', 4.125],
  ['$', '50.000 --price-unit Rp', 50000],
  ['Rp', '4.125 --price-unit USD', 4.125],
  ['Rp', '49.999', AMBIGUOUS],
  ['€', '1.299', AMBIGUOUS],
  ['R$', '50.000', AMBIGUOUS],
  ['', '1,299', AMBIGUOUS],
  ['$', '833.333 --price-unit JPY', AMBIGUOUS],
])('in the stored currency %j, --price %s', async ([unit, words, price], { server, ngkv }) => {
  await server.seed({ [OSLO]: billed('oslo', unit) });
  const run = await ngkv(['agent', 'set', 'oslo', '--price', ...words.split(' ')]);
  if (price === AMBIGUOUS)
    expect(run).toMatchObject({ code: 2, stderr: expect.stringContaining(price) });
  expect(await priceOf(server)).toBe(price === AMBIGUOUS ? 50 : price);
});

test('each agent reads a price in its own currency', async ({ server, ngkv }) => {
  await server.seed({ [OSLO]: billed('oslo', '$'), [TOKYO]: billed('tokyo', 'Rp') });
  await ngkv('agent set --all --price 60.000 --yes');
  expect([await priceOf(server), await priceOf(server, TOKYO)]).toEqual([60, 60000]);
});

test('a sheet with no currency reads a price in the stored one', async ({ server, ngkv }) => {
  await server.seed({ [OSLO]: billed('oslo', 'Rp') });
  await ngkv('agent import - --yes', { stdin: 'name,price\noslo,60.000' });
  expect(await priceOf(server)).toBe(60000);
});

test('--editor reads a price in the currency of the draft', async ({ server, ngkv }) => {
  await server.seed({ [OSLO]: billed('oslo', 'Rp') });
  await ngkv('agent edit oslo --editor', editor(ngkv, 'edit "$1" "s/^price:.*/price: 50.000/"'));
  expect(await priceOf(server)).toBe(50000);
});

const PRICE = [KEY.down.repeat(3), KEY.ctrlU];

test.for([
  ['stored', 'Rp', ['50.000'], 50000, 'Rp'],
  ['typed afterwards', '$', ['50.000', KEY.enter, KEY.ctrlU, 'Rp'], 50000, 'Rp'],
  ['the euro', '€', ['4.1250', KEY.enter], 4.125, '€'],
])(
  'the form reads a price in a currency that is %s',
  async ([, unit, keys, price, after], { server, ngkv }) => {
    const form = await openForm({ ngkv, server }, { ...STORED, metadata_price_unit: unit });
    form.type(...PRICE, ...keys, KEY.ctrlS);
    await save(form);
    expect(await stored(server)).toMatchObject({
      metadata_price: price,
      metadata_price_unit: after,
    });
  },
);

test('the form refuses a currency that makes the price ambiguous', async ({ server, ngkv }) => {
  const form = await openForm({ ngkv, server }, STORED);
  form.type(...PRICE, '1.299', KEY.enter, 'EUR', KEY.ctrlS);
  await form.sees(/❯ Currency +EUR\n.*is ambiguous/);
  expect(await stored(server)).toEqual(STORED);
});
