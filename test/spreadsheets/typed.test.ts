import { expect, test, uuidNumber } from '../support';
import { fixture, keyed } from './support';

const NAMES = `tokyo-1 tokyo-2 oslo-1 paris-1 london-1 new-york-1 frankfurt-1 singapore-1
  los-angeles-1 香港-中转 home-lab`.split(/\s+/);

function fleetWith(changes = {}) {
  const agents = NAMES.map((name, i) => [uuidNumber(i), keyed({ name, ...changes[name] })]);
  return Object.fromEntries(agents);
}

function bill(price, price_unit, price_cycle, expire_time?) {
  return { price, price_unit, price_cycle, ...(expire_time && { expire_time }) };
}

test.for([
  ['dot-thousands.csv', { 'singapore-1': bill(50000, 'Rp', 30) }],
  ['comma-thousands.csv', { '香港-中转': bill(1299, '¥', 365) }],
  ['dollar-suffix.csv', { 'oslo-1': bill(45.5, 'CAD', 30) }],
  ['placeholder.csv', { 'tokyo-1': bill(7, '$', 30, '2027-06-01') }],
  [
    'place-names.csv',
    {
      'london-1': { region: 'GB' },
      'new-york-1': { region: 'US' },
      'frankfurt-1': { region: 'DE' },
    },
  ],
  [
    'time-zone-ignored.json --time-zone Asia/Shanghai',
    { 'tokyo-2': { ...bill(5, '$', 30, '2027-03-15'), order: 1 } },
  ],
  [
    'other-tool-wallos.csv',
    {
      'tokyo-1': bill(72, '$', 365, '2027-09-01'),
      'oslo-1': bill(15, '€', 90, '2027-03-01'),
      'paris-1': bill(80, '€', 730, '2028-03-01'),
    },
  ],
])('the sample %s', async ([words, changes], { server, ngkv }) => {
  await server.seed(fleetWith());
  const [file, ...flags] = words.split(' ');
  const run = await ngkv(['agent', 'import', fixture(file), '--yes', ...flags]);
  expect(run.code, run.stderr).toBe(0);
  expect(await server.dump()).toEqual(fleetWith(changes));
});

test.for([
  ['name,price (Rp)\noslo-1,49.999', { price: 49999, price_unit: 'Rp' }],
  ['name,price,currency\noslo-1,"1,299",CNY', { price: 1299, price_unit: '¥' }],
  ['name,price,currency\noslo-1,4.125,EUR', { price: 4.125, price_unit: '€' }],
  ['name,price,currency,cycle,expires,region,lat\noslo-1,无,N/A,/,无,／,NA', {}],
  ['name,月付,年付\noslo-1,/,99', { price: 99, price_cycle: 365 }],
  ['name,region,remark\noslo-1,NA,n/a', { region: 'NA', remark: 'n/a' }],
  ['name,order\nOSLO-1,3', { order: 3 }],
  ['name,Location\noslo-1,San Jose', { region: 'US' }],
  ['名称,机房\noslo-1,东京', { region: 'JP' }],
  ['name,机房,位置,Location\noslo-1,东京,挪威,Paris', { region: 'NO' }],
  ['name,Next Payment,Due date\noslo-1,2030-01-01,2030-02-02', { expire_time: '2030-02-02' }],
])('the sheet %j', async ([stdin, fields], { server, ngkv }) => {
  await server.seed(fleetWith());
  const run = await ngkv('agent import - --yes', { stdin });
  expect(run.code, run.stderr).toBe(0);
  expect(await server.dump()).toEqual(fleetWith({ 'oslo-1': fields }));
});

test('a dollar price is ambiguous in a sheet with decimal commas', async ({ server, ngkv }) => {
  await server.seed(fleetWith());
  const run = await ngkv('agent import - --yes', {
    stdin: 'name;price\noslo-1;$4,125\nparis-1;4,99',
  });
  expect(run).toMatchObject({ code: 2, stderr: expect.stringContaining('4125 or 4.125') });
});

test.for(['csv', 'xlsx'])(
  'an exported %s restores three decimals exactly',
  async (kind, { server, ngkv }) => {
    const fleet = fleetWith({
      'oslo-1': bill(4.125, '€', 30),
      'tokyo-1': bill(833.333, 'JPY', 30),
    });
    await server.seed(fleet);
    await ngkv(`agent export -o fleet.${kind}`);
    await ngkv('agent set oslo-1 tokyo-1 --price 1 --yes');
    await ngkv(`agent import fleet.${kind} --overwrite --yes`);
    expect(await server.dump()).toEqual(fleet);
  },
);

test('a name in another case finds one agent only, and only on import', async ({
  server,
  ngkv,
}) => {
  await server.seed(fleetWith({ 'tokyo-2': { name: 'Tokyo-1' } }));
  const planned = (name) =>
    ngkv('agent import - --dry-run --json', { stdin: `name,order\n${name},3` });
  expect((await planned('Tokyo-1')).json.changes).toMatchObject([{ namespace: uuidNumber(1) }]);
  expect((await planned('TOKYO-1')).stderr).toContain(uuidNumber(1));
  expect((await ngkv('agent set OSLO-1 --order 3')).code).toBe(3);
});

test.for([
  [['--price', '¥1,299/年', '--region', '洛杉矶'], { ...bill(1299, '¥', 365), region: 'US' }],
  [['--price', '50.000', '--price-unit', 'Rp'], { price: 50000, price_unit: 'Rp' }],
  [['--price', '833.3330', '--price-unit', 'JPY'], { price: 833.333, price_unit: 'JPY' }],
  [['--region', 'UK'], { region: 'GB' }],
  [['--region', 'LA'], { region: 'LA' }],
])('the flags %j', async ([flags, fields], { server, ngkv }) => {
  await server.seed(fleetWith());
  await ngkv(['agent', 'set', 'oslo-1', ...flags]);
  expect(await server.dump()).toEqual(fleetWith({ 'oslo-1': fields }));
});

test('LA and SJ in a hand-made sheet are refused, unless the agent has that code', async ({
  server,
  ngkv,
}) => {
  const fleet = fleetWith({ 'home-lab': { region: 'LA' } });
  await server.seed(fleet);
  const run = await ngkv(['agent', 'import', fixture('la-is-laos.csv')]);
  expect(run).toMatchObject({ code: 2, stderr: expect.stringContaining('Los Angeles or Laos') });
  const typed = (row) => ngkv('agent import -', { stdin: `name,region\n${row}` });
  expect((await typed('home-lab,sj')).stderr).toContain('San Jose or Svalbard');
  expect((await typed('home-lab,LA\nhome-lab,la')).code).toBe(0);

  await ngkv('agent export -o fleet.csv');
  await ngkv('agent set home-lab --region JP');
  await ngkv('agent import fleet.csv --overwrite --yes');
  expect(await server.dump()).toEqual(fleet);
});

test('a Location that is no place is passed over', async ({ server, ngkv }) => {
  await server.seed(fleetWith());
  const stdin = 'name,Location,order\nhome-lab,rack 4,1\noslo-1,Oslo,2';
  expect((await ngkv('agent import - --yes --map Location=region', { stdin })).code).toBe(2);
  const run = await ngkv('agent import - --yes', { stdin });
  expect(run.stderr).toMatch(/1 cell naming no country.*row 2, column Location/);
  expect(await server.dump()).toEqual(
    fleetWith({ 'home-lab': { order: 1 }, 'oslo-1': { order: 2, region: 'NO' } }),
  );
});
