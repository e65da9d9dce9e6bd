import { expect, LIMA, OSLO, SOME_TOKEN, TOKYO, test } from '../support';

const NAMED = {
  [OSLO]: { metadata_name: 'oslo', metadata_price: 5 },
  [TOKYO]: { metadata_name: 'tokyo' },
};

function sheetOf(cells) {
  return `uuid;${Object.keys(cells).join(';')}\n${OSLO};${Object.values(cells).join(';')}\n`;
}

test('an export is CSV for Excel, without formulas or secrets', async ({ server, ngkv }) => {
  const values = {
    name: '=东京',
    tags: ['a', 'b'],
    expire_time: 1805068800000,
    latitude: -33.5,
    x: SOME_TOKEN,
  };
  const stored = Object.entries(values).map(([name, value]) => [`metadata_${name}`, value]);
  await server.seed({ [OSLO]: Object.fromEntries(stored), [TOKYO]: {} });
  const run = await ngkv(`agent export ${OSLO}`);
  expect(run.stdout.split('\r\n')).toEqual([
    '\ufeffuuid,name,tags,region,price,price_unit,price_cycle,expire_time,latitude,longitude,hidden,order,virtualization,metadata_x,provider,remark,ngkv_baseline',
    expect.stringContaining(`${OSLO},'=东京,"a,b",,,,,2027-03-15,-33.5,,,,,,,,ngkv2.`),
    '',
  ]);
  expect(run.stderr).toContain('Left out 1 secret');
  expect((await ngkv(`agent export ${OSLO} --json`)).json.rows[0][0]).toBe(OSLO);
});

test('rows match by name, empty cells are left alone, and many agents need confirmation', async ({
  server,
  ngkv,
}) => {
  await server.seed(NAMED);
  const stdin = "name,price,virtualization\noslo,,'=kvm\ntokyo,7,\n";
  expect(await ngkv('agent import -', { stdin })).toMatchObject({ code: 6 });
  expect(await ngkv('agent import - -y', { stdin })).toMatchObject({ code: 0 });
  expect(await server.dump()).toEqual({
    [OSLO]: { ...NAMED[OSLO], metadata_virtualization: '=kvm' },
    [TOKYO]: { ...NAMED[TOKYO], metadata_price: 7 },
  });
});

test('a row must match one agent', async ({ server, ngkv }) => {
  await server.seed({ ...NAMED, [LIMA]: { metadata_name: 'oslo' } });
  const twice = await ngkv('agent import -', { stdin: 'name,price\noslo,1' });
  expect(twice).toMatchObject({ code: 2, stderr: expect.stringContaining(LIMA) });
  const none = await ngkv('agent import -', {
    stdin: `name,price\ntokyo,1\n${'kyoto,1\n'.repeat(300)}`,
  });
  expect(none).toMatchObject({
    code: 3,
    stderr: expect.stringMatching(/row 3, column name.*row 203: .*not checked/s),
  });
});

test("the user's own columns are passed over with a note", async ({ server, ngkv }) => {
  await server.seed(NAMED);
  const own = [
    'Note',
    'Owner',
    'Date',
    'Time',
    'IP',
    'Reason',
    'Altitude',
    'Game',
    'Tax',
    'Order #',
    'Prices',
  ];
  const run = await ngkv('agent import -', { stdin: `name,price,${own}\noslo,6,${own}` });
  expect(run).toMatchObject({ code: 0, stderr: expect.stringContaining(own.join(', ')) });
  expect((await server.dump())[OSLO]).toEqual({ metadata_name: 'oslo', metadata_price: 6 });
});

test('what a spreadsheet respells by opening and saving is no change', async ({ server, ngkv }) => {
  const respelt = Object.entries({
    metadata_name: ['007', '7'],
    metadata_tags: [['1.10'], '1,1'],
    metadata_virtualization: ['true', 'TRUE'],
    metadata_longitude: [114.17469787597656, '114,1746979'],
    metadata_latitude: [22.278320312512, '22,278320312512'],
    metadata_commit: ['12e3', '1,20E+04'],
    metadata_seen: [1805068800123, '1,80507E+12'],
    metadata_id: [123456789012345678n, '123456789012345000'],
    metadata_bought: ['2026-03-04', '3/4/2026'],
  });
  const column = (i) => Object.fromEntries(respelt.map(([key, pair]) => [key, pair[i]]));
  await server.seed({ [OSLO]: column(0) });
  const run = await ngkv('agent import - --json', { stdin: sheetOf(column(1)) });
  expect(run.json.changes).toEqual([]);
  expect(run.stderr).toContain('row 2, column metadata_name');
});

test("small edits are changes, and a third party's key keeps its type", async ({
  server,
  ngkv,
}) => {
  const edits = Object.entries({
    metadata_name: ['7', '007', '007'],
    metadata_longitude: [114.17469787597656, '114,1747', 114.1747],
    metadata_order: [1234567891, '1234567890', 1234567890],
    metadata_bought: ['2026-03-04', '2026-04-03', '2026-04-03'],
    metadata_expire_time: [1805068800000, '2027/3/16', 1805155200000],
    metadata_rack: ['A1', '12', '12'],
    metadata_cores: [1, '2,5', 2.5],
    metadata_id: [2n ** 63n, '9223372036854775809', 2n ** 63n + 1n],
    metadata_paid: [true, 'FALSE', false],
  });
  const column = (i) => Object.fromEntries(edits.map(([key, forms]) => [key, forms[i]]));
  await server.seed({ [OSLO]: column(0) });
  await ngkv('agent import -', { stdin: sheetOf(column(1)) });
  expect((await server.dump())[OSLO]).toEqual(column(2));
});

test('a lone dash is an empty cell, and a sheet with no field to set is refused', async ({
  ngkv,
  server,
}) => {
  await server.seed({ [OSLO]: { metadata_name: 'oslo-1', metadata_tags: ['a'] } });
  expect(
    (await ngkv('agent import - --json', { stdin: 'name,tags\noslo-1,-\n' })).json.changes,
  ).toEqual([]);
  const unknown = await ngkv('agent import -', { stdin: 'Name,Rack,Owner\noslo-1,NO,x\n' });
  expect(unknown).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('is a field that ngkv knows: Rack, Owner'),
  });
  expect((await ngkv('agent export -o fleet.xls')).code).toBe(2);
});
