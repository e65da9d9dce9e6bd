import { readFileSync } from 'node:fs';
import { expect, test, uuidNumber } from '../support';
import { fixture, keyed, rowsOf } from './support';

const NAMES = ['tokyo-1', 'tokyo-2', 'oslo-1', 'london-1', '香港-中转', 'home-lab'];
const FLEET = Object.fromEntries(NAMES.map((name, i) => [uuidNumber(i), keyed({ name })]));

function fleetWith(changes) {
  const agents = NAMES.map((name, i) => [uuidNumber(i), keyed({ name, ...changes[name] })]);
  return Object.fromEntries(agents);
}

const bill = (price, price_unit, price_cycle, expire_time) => ({
  price,
  ...(price_unit && { price_unit }),
  price_cycle,
  expire_time,
});
const hobbyist = (sign) => ({
  '香港-中转': {
    ...bill(299, sign, 365, '2027-06-01'),
    region: 'HK',
    provider: '甲云',
    remark: 'CN2 GIA',
  },
  'tokyo-1': {
    ...bill(10.99, '$', 365, '2027-11-05'),
    region: 'JP',
    provider: '乙云',
    remark: '落地',
  },
  'tokyo-2': { ...bill(35, '¥', 30, '2027-02-08'), region: 'JP', provider: '丙云' },
  'home-lab': { ...bill(0, '', 36500, ''), region: 'CN', provider: '自建' },
});
const DATES = { 'tokyo-1': { expire_time: '2027-03-15' }, 'oslo-1': { expire_time: '2027-11-05' } };

test.for([
  ['hobbyist-zh.xlsx', hobbyist('¥'), /1 row of totals: row 7/],
  ['hobbyist-zh.gbk.csv --encoding gbk', hobbyist(''), /into \?: row 3, column 价格/],
  ['dates-en-US.csv', DATES],
  ['dates-en-US.csv --date-order dmy', DATES, /their order is mdy/],
  ['dates-de-DE.csv', DATES],
  [
    'expiry-with-time.csv --time-zone Asia/Shanghai',
    { ...DATES, 'tokyo-2': DATES['tokyo-1'], 'oslo-1': { expire_time: '2027-09-01' } },
  ],
  ['ignored-headers.csv', { 'tokyo-1': { ...bill(72, '', 365, '2027-09-01'), region: 'US' } }],
  [
    'cycle-words.csv',
    Object.fromEntries([420, 1825, 30, 365].map((price_cycle, i) => [NAMES[i], { price_cycle }])),
  ],
  [
    'currencies.csv',
    {
      'tokyo-1': { price: 6, price_unit: 'CAD' },
      'tokyo-2': { price: 30, price_unit: '¥' },
      'oslo-1': { price: 30, price_unit: '¥' },
    },
    /cannot convert "CAD"/,
  ],
  ['price-other-sign.csv', { 'tokyo-1': { price: 5, price_unit: '€' } }],
  ['region-flag-chinese.csv', { 'tokyo-1': { region: 'HK' }, 'tokyo-2': { region: 'HK' } }],
  ['bracket-note.csv', { 'tokyo-1': { note: '[备用] 到期不续' } }],
])('%s', async ([words, changes, note = /Applied/], { server, ngkv }) => {
  await server.seed(FLEET);
  const [name, ...flags] = words.split(' ');
  const run = await ngkv(['agent', 'import', fixture(name), '--yes', ...flags]);
  expect(run).toMatchObject({ code: 0, stderr: expect.stringMatching(note) });
  expect(await server.dump()).toEqual(fleetWith(changes));
});

test('a time in UTC and a price of -1 are errors, and the rest of their sheets is right', async ({
  server,
  ngkv,
}) => {
  await server.seed(FLEET);
  const inUtc = await ngkv(['agent', 'import', fixture('expiry-with-time.csv'), '--yes']);
  expect(inUtc).toMatchObject({ code: 2, stderr: expect.stringMatching(/row 3.*--time-zone/) });
  const stdin = readFileSync(fixture('lifetime-free.csv'), 'utf8');
  const minusOne = await ngkv('agent import - --yes', { stdin });
  expect(minusOne).toMatchObject({ code: 2, stderr: expect.stringMatching(/row 4.*-1 means/) });
  expect(await server.dump()).toEqual(FLEET);

  await ngkv('agent import - --yes', { stdin: stdin.replace('oslo-1,-1', 'oslo-1,') });
  expect(await server.dump()).toEqual(
    fleetWith({
      'tokyo-1': bill(199, '', 36500, ''),
      'tokyo-2': { price: 0, expire_time: '' },
      'oslo-1': { expire_time: '' },
    }),
  );
});

/** What a row's cells say, taken at their word. */
function valuesOf({ uuid: _, ...cells }) {
  const read = ([title, cell]) => {
    const name = title.replace('metadata_', '');
    if (name === 'tags') return [name, cell.split(',')];
    if (name === 'hidden') return [name, /true/i.test(cell)];
    return [name, /^(price|price_cycle|l.*itude|order|traffic)$/.test(name) ? Number(cell) : cell];
  };
  const filled = Object.entries(cells).filter(([, cell]) => cell !== '');
  return Object.fromEntries(filled.map(read));
}

test.for([
  [
    'roundtrip-gbk.csv',
    'gbk',
    { 2: { price_unit: '¥' }, 6: { price_unit: '£' }, 11: { price_unit: '¥' } },
  ],
  ['roundtrip-de-thousands.csv', 'utf-8', { 2: { price: 0.007 }, 3: { price: 4.125 } }],
  [
    'roundtrip-en-text-as-dates.csv',
    'utf-8',
    {
      2: { tags: ['2024', '100'] },
      5: { name: '1e5', tags: ['12:30'] },
      6: { name: '1.10', tags: ['+1'] },
      7: { name: '=uk', tags: ['50%'] },
      9: { tags: ['1/2'] },
      10: { name: 'MAR-1', tags: ['$5'] },
      13: { name: '007' },
    },
  ],
])('%s is no change, and names the damage', async ([name, encoding, held], { server, ngkv }) => {
  const rows = rowsOf(new TextDecoder(encoding).decode(readFileSync(fixture(name))));
  const stored = rows.map((row, i) => [row.uuid, keyed({ ...valuesOf(row), ...held[i + 2] })]);
  await server.seed(Object.fromEntries(stored));
  const run = await ngkv(['agent', 'import', fixture(name), '--encoding', encoding, '--json']);
  expect(run.json.changes).toEqual([]);
  const damaged = Object.entries(held).flatMap(([row, values]) =>
    Object.keys(values).map((column) => `${row} ${column}`),
  );
  // An apostrophe that guards a formula is the export's own, and no damage.
  const expected = damaged.filter((cell) => !['6 tags', '7 name'].includes(cell));
  expect(run.json.passed_over.map(({ row, column }) => `${row} ${column}`)).toEqual(expected);
});
