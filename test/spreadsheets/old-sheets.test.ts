import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { onWrites, refuse } from '../faults/support';
import { expect, kvLimit, LIMA, OSLO, sandboxTest, startSandbox, TOKYO, test } from '../support';
import { csvOf, fixture, keptSheet, keyed, rowsOf } from './support';

const FLEET = {
  [OSLO]: keyed({ name: 'oslo', price: 5, price_unit: 'USD', expire_time: '2031-01-10' }),
  [TOKYO]: keyed({ name: 'tokyo', price: 4.125, price_unit: '¥', expire_time: '2031-02-20' }),
};

async function exported({ server, ngkv }) {
  await server.seed(FLEET);
  const sheet = keptSheet(ngkv);
  await sheet.export();
  return {
    sheet,
    change: (uuid, fields) => server.seed({ [uuid]: keyed(fields) }),
    held: async (uuid, name) => (await server.dump())[uuid][`metadata_${name}`],
  };
}

test.for(['fleet.csv', 'fleet.xlsx'])(
  '%s leaves a renewal alone, unless it is to overwrite',
  async (name, { server, ngkv }) => {
    await server.seed(FLEET);
    await ngkv(`agent export -o ${name}`);
    await ngkv('agent renew oslo');
    const renewed = await server.dump();
    const run = await ngkv(`agent import ${name}`);
    expect(run).toMatchObject({ code: 0, stderr: expect.stringMatching(/expire_time \(oslo\)/) });
    expect(await server.dump()).toEqual(renewed);
    await ngkv(`agent import ${name} --overwrite`);
    expect(await server.dump()).toEqual(FLEET);
  },
);

test('a cell that is edited on both sides stops the whole import', async ({ server, ngkv }) => {
  const { sheet, change, held } = await exported({ server, ngkv });
  sheet.edit(OSLO, { price: '7' });
  sheet.edit(TOKYO, { price: '8' });
  await change(OSLO, { price: 6 });
  const before = await server.dump();
  const stderr = expect.stringMatching(/row 2, column price \(oslo\).*7.*6/);
  expect(await sheet.import()).toMatchObject({ code: 6, stderr });
  expect(await sheet.import('--dry-run')).toMatchObject({ code: 6 });
  expect(await server.dump()).toEqual(before);
  await sheet.import('--overwrite');
  expect(await held(OSLO, 'price')).toBe(7);
});

test.for(['', '--no-history'])(
  'one sheet is edited and imported again and again %s',
  async (flags, { server, ngkv }) => {
    const { sheet, change, held } = await exported({ server, ngkv });
    const afterImporting = async (cells, name) => {
      sheet.edit(OSLO, cells);
      expect(await sheet.import(flags)).toMatchObject({ code: 0 });
      return held(OSLO, name);
    };
    expect(await afterImporting({ price: '7' }, 'price')).toBe(7);
    expect(await afterImporting({ price: '8' }, 'price')).toBe(8);
    // A value that the sheet has had before cannot be told from an older copy of it.
    expect(await afterImporting({ price: '5' }, 'price')).toBe(8);
    expect(await afterImporting({ price: '7' }, 'price')).toBe(8);
    expect(await afterImporting({ price: '9' }, 'price')).toBe(9);
    expect(await afterImporting({ expire_time: '2031/6/1' }, 'expire_time')).toBe('2031-06-01');
    await change(OSLO, { expire_time: '2031-07-01' });
    expect(await afterImporting({}, 'expire_time')).toBe('2031-07-01');
    // Brought level by hand, the cell is old again after the next renewal.
    expect(await afterImporting({ expire_time: '2031-07-01' }, 'expire_time')).toBe('2031-07-01');
    await change(OSLO, { expire_time: '2031-08-01' });
    expect(await afterImporting({}, 'expire_time')).toBe('2031-08-01');
  },
);

test('an import that was undone does not count', async ({ server, ngkv }) => {
  const { sheet, held } = await exported({ server, ngkv });
  sheet.edit(OSLO, { price: '70', name: 'bergen' });
  await sheet.import();
  await ngkv('undo --yes');
  expect(await server.dump()).toEqual(FLEET);
  sheet.edit(OSLO, { price: '7' });
  expect(await sheet.import()).toMatchObject({ code: 0 });
  expect([await held(OSLO, 'price'), await held(OSLO, 'name')]).toEqual([7, 'bergen']);
});

test('an older copy, or another export, does not take an import back', async ({ server, ngkv }) => {
  const { sheet, held } = await exported({ server, ngkv });
  ngkv.file('copy.csv', csvOf(sheet.read()));
  const other = keptSheet(ngkv, 'other.csv');
  await other.export();
  sheet.edit(OSLO, { price: '7' });
  await sheet.import();
  expect(await ngkv('agent import copy.csv')).toMatchObject({ code: 0 });
  other.edit(OSLO, { price: '9' });
  expect(await other.import()).toMatchObject({ code: 6 });
  expect(await held(OSLO, 'price')).toBe(7);

  const copy = keptSheet(ngkv, 'copy.csv');
  copy.edit(OSLO, { price: '8' });
  await copy.import();
  expect(await held(OSLO, 'price')).toBe(8);
});

test('rows and columns may be moved, removed and added', async ({ server, ngkv }) => {
  const { sheet, change } = await exported({ server, ngkv });
  await change(OSLO, { price: 6, price_unit: '€' });
  await change(LIMA, { name: 'lima', price: 1 });
  // The baselines stay where they were, as when only some columns are sorted.
  sheet.rewrite(([oslo, tokyo]) => [
    { 价格: '9', 名称: 'tokyo', ngkv_baseline: oslo.ngkv_baseline, 货币: '¥' },
    { 价格: '5.00', 名称: 'oslo', ngkv_baseline: tokyo.ngkv_baseline, 货币: 'USD' },
    { 价格: '2', 名称: 'lima' },
  ]);
  const { changes } = (await sheet.import('--json')).json;
  expect(changes.map(({ after }) => after).sort()).toEqual([2, 9]);
  await change(LIMA, { price: 3 });
  expect((await sheet.import('--json')).json.changes).toEqual([]);
});

test.for(['fleet.csv', 'fleet.xlsx'])(
  '%s brings back no deleted value, unless it is to overwrite',
  async (name, { server, ngkv }) => {
    await server.seed({ [OSLO]: keyed({ name: 'oslo', remark: 'old', hidden: true, own: 'x' }) });
    const whole = await server.dump();
    await ngkv(`agent export -o ${name}`);
    await ngkv('agent unset oslo --field remark hidden --yes');
    await ngkv(`key delete ${OSLO} metadata_own --yes`);
    const { json, stderr } = await ngkv(`agent import ${name} --yes --json`);
    expect(json.passed_over.map(({ column }) => column)).toEqual([
      'hidden',
      'metadata_own',
      'remark',
    ]);
    expect(stderr).toContain('--overwrite');
    expect(await server.dump()).toEqual({ [OSLO]: keyed({ name: 'oslo' }) });
    await ngkv(`agent import ${name} --overwrite`);
    expect(await server.dump()).toEqual(whole);
  },
);

test('an edit conflicts with a deletion, but may fill what was always absent', async ({
  server,
  ngkv,
}) => {
  const { sheet, change, held } = await exported({ server, ngkv });
  await server.call('kv_delete_key', { namespace: OSLO, key: 'metadata_name' });
  await change(OSLO, { expire_time: '' });
  sheet.edit(OSLO, { name: 'bergen', region: 'NO', metadata_new: 'x' });
  const stderr = expect.stringMatching(/column name.*"bergen".*has deleted it/);
  expect(await sheet.import()).toMatchObject({ code: 6, stderr });
  sheet.edit(OSLO, { name: '' });
  await sheet.import();
  const names = ['name', 'expire_time', 'region', 'new'];
  expect(await Promise.all(names.map((name) => held(OSLO, name)))).toEqual([
    undefined,
    '',
    'NO',
    'x',
  ]);
});

test.for(['-', 'copy.csv'])(
  'two copies of one export, both imported as %s, keep both edits',
  async (name, { server, ngkv }) => {
    const { sheet, held } = await exported({ server, ngkv });
    const importCopy = (cells) => {
      const stdin = csvOf([{ ...sheet.read()[0], ...cells }]);
      ngkv.file('copy.csv', stdin);
      return ngkv(`agent import ${name} --yes`, { stdin });
    };
    await importCopy({ price: '7' });
    const stderr = expect.stringMatching(/unedited cell.*column price/);
    expect(await importCopy({ region: 'NO' })).toMatchObject({ code: 0, stderr });
    expect([await held(OSLO, 'price'), await held(OSLO, 'region')]).toEqual([7, 'NO']);
    // One copy's currency does not go with the other's price.
    await importCopy({ price: '7', price_unit: '€' });
    expect(await importCopy({ price: '12' })).toMatchObject({ code: 6 });
    // Nor does a cycle that the export did not have.
    await importCopy({ price: '7', price_unit: '€', price_cycle: '365' });
    expect(await importCopy({ price: '12', price_unit: '€' })).toMatchObject({ code: 6 });
    expect([await held(OSLO, 'price'), await held(OSLO, 'price_unit')]).toEqual([7, '€']);
  },
);

const BILL = { price: 10, price_unit: '$', price_cycle: 30 };

test.for([
  [{ price_unit: '¥' }, { price: '$12/mo' }],
  [{ price_unit: '¥' }, { price: '12' }],
  [{ price_unit: '¥' }, { price: '12', price_unit: '' }],
  [{ price_unit: '¥' }, { price: '$12/mo', price_unit: '', price_cycle: '' }],
  [{ price_cycle: 365 }, { price: '12' }],
  [{ price: 69 }, { price_unit: '€' }],
  [{ price: 69 }, { price_cycle: '365' }],
])(
  'a bill changed to %j on the server conflicts with the edit %j',
  async ([onServer, cells], { server, ngkv }) => {
    await server.seed({ [OSLO]: keyed(BILL) });
    const sheet = keptSheet(ngkv);
    await sheet.export();
    await server.seed({ [OSLO]: keyed(onServer) });
    sheet.edit(OSLO, cells);
    const stderr = expect.stringContaining(`same bill's metadata_${Object.keys(onServer)[0]} to`);
    expect(await sheet.import()).toMatchObject({ code: 6, stderr });
    expect(await server.dump()).toEqual({ [OSLO]: keyed({ ...BILL, ...onServer }) });
    expect((await sheet.import('--overwrite --json')).json.changes).not.toEqual([]);
  },
);

test.for([{ price: '¥12/mo' }, { price: '12', price_unit: '¥' }])(
  'the edit %j, which has the newer currency, is written',
  async (cells, { server, ngkv }) => {
    const { sheet, change, held } = await exported({ server, ngkv });
    await change(OSLO, { price_unit: '¥', expire_time: '2032-01-01' });
    sheet.edit(OSLO, cells);
    expect(await sheet.import()).toMatchObject({ code: 0 });
    expect([await held(OSLO, 'price'), await held(OSLO, 'price_unit')]).toEqual([12, '¥']);
  },
);

test('an old cell is passed over even if it could not be written', async ({ server, ngkv }) => {
  await server.seed({ [OSLO]: keyed({ expire_time: '03/04/2027', region: 'nowhere' }) });
  await ngkv('agent export -o fleet.csv');
  await server.seed({ [OSLO]: keyed({ expire_time: '2027-04-03', region: 'NO' }) });
  const { json } = await ngkv('agent import fleet.csv --json');
  expect(json).toMatchObject({ changes: [], passed_over: [{ row: 2 }, { row: 2 }] });
});

test('a key that the token cannot read is not taken for absent', async ({ server, ngkv }) => {
  const { change, held } = await exported({ server, ngkv });
  await change(OSLO, { price: 6 });
  const rights = [{ read: 'metadata_name' }, { write: 'metadata_*' }];
  const env = await server.tokenWith([kvLimit(OSLO, ...rights), kvLimit(TOKYO, ...rights)]);
  expect(await ngkv('agent import fleet.csv --yes', { env })).toMatchObject({ code: 0 });
  expect(await held(OSLO, 'price')).toBe(6);
});

sandboxTest(
  'another server takes the sheet as it stands, less its damage',
  async ({ server, ngkv }) => {
    const { sheet } = await exported({ server, ngkv });
    sheet.edit(TOKYO, { price: '4125', price_unit: '?' });
    const other = await startSandbox();
    await other.seed({ [OSLO]: keyed({ price: 1 }), [TOKYO]: keyed({ price: 2 }) });
    const env = { NODEGET_URL: other.url, NODEGET_TOKEN: other.token };
    expect(await ngkv('agent import fleet.csv --yes', { env })).toMatchObject({ code: 0 });
    expect(await other.dump()).toEqual({
      ...FLEET,
      [OSLO]: { ...FLEET[OSLO], metadata_price_unit: '$' },
    });
  },
);

test('damage to a cell that has grown old is no edit', async ({ server, ngkv }) => {
  const { sheet, change, held } = await exported({ server, ngkv });
  sheet.edit(TOKYO, { price: '4125' });
  await change(TOKYO, { price: 9 });
  expect(await sheet.import()).toMatchObject({ code: 0 });
  expect(await held(TOKYO, 'price')).toBe(9);
  await sheet.import('--overwrite');
  expect(await held(TOKYO, 'price')).toBe(4.125);
});

test('a sheet without baselines stands, and a broken baseline is refused', async ({
  server,
  ngkv,
}) => {
  const { sheet, change, held } = await exported({ server, ngkv });
  const stdin = (await ngkv('agent export --no-baseline')).stdout;
  expect(Object.keys(rowsOf(stdin)[0])).not.toContain('ngkv_baseline');
  await change(OSLO, { price: 6 });
  sheet.edit(OSLO, { ngkv_baseline: sheet.read()[0].ngkv_baseline.slice(0, 40) });
  const stderr = expect.stringContaining('row 2, column ngkv_baseline');
  expect(await sheet.import()).toMatchObject({ code: 2, stderr });
  await ngkv('agent import -', { stdin });
  expect(await held(OSLO, 'price')).toBe(5);
});

test('the record of imports is private, and without it an import is only more careful', async ({
  server,
  ngkv,
}) => {
  const { sheet, held } = await exported({ server, ngkv });
  sheet.edit(OSLO, { price: '7', remark: 'root pw is hunter2' });
  await sheet.import();
  const folder = join(ngkv.home, 'state/ngkv/sheets');
  const record = join(folder, readdirSync(folder)[0]);
  expect(statSync(record).mode & 0o777).toBe(0o600);
  expect(readFileSync(record, 'utf8')).not.toContain('hunter2');

  sheet.edit(OSLO, { price: '8' });
  writeFileSync(record, '{"version": 1');
  expect(await sheet.import()).toMatchObject({
    code: 6,
    stderr: expect.stringContaining('cannot be read'),
  });
  rmSync(record);
  expect(await sheet.import()).toMatchObject({ code: 6 });
  expect(await held(OSLO, 'price')).toBe(7);
});

sandboxTest(
  'the first forms of the baseline and of the record are still read',
  async ({ server, ngkv }) => {
    const stored = JSON.parse(readFileSync(fixture('v1/stored.json'), 'utf8'));
    await server.seed(stored);
    ngkv.file('state/ngkv/sheets/0123456789.json', readFileSync(fixture('v1/0123456789.json')));
    const run = await ngkv(['agent', 'import', fixture('v1/fleet.csv'), '--json']);
    expect(run.json.changes).toMatchObject([{ namespace: OSLO, before: 7, after: 8 }]);
    expect(run.json.passed_over.map(({ reason }) => reason)).toEqual(['newer', 'respelt']);
  },
);

sandboxTest('a sheet in the first form brings back no deleted value', async ({ server, ngkv }) => {
  await server.seed({ [OSLO]: keyed({ price: 8 }), [TOKYO]: keyed({ price: 4.125 }) });
  const run = await ngkv(['agent', 'import', fixture('v1/fleet.csv'), '--json']);
  expect(run).toMatchObject({ code: 0 });
  expect(run.json.changes).toEqual([]);
});

sandboxTest('an old sheet does not bring a retired agent back', async ({ server, ngkv }) => {
  const { sheet } = await exported({ server, ngkv });
  server.sandbox.monitoring.agents.set(OSLO, true);
  await server.call('kv_delete_namespace', { namespace: OSLO });
  expect((await sheet.import()).stderr).toContain('has been retired: row 2');
  expect(await server.dump()).toEqual({ [TOKYO]: FLEET[TOKYO] });
  await sheet.import('--deleted --overwrite');
  expect((await server.dump())[OSLO].metadata_name).toBe('oslo');
});

test('a year saved with two digits is no edit, and an edit needs its order', async ({
  server,
  ngkv,
}) => {
  const { sheet, change, held } = await exported({ server, ngkv });
  await change(TOKYO, { expire_time: '2226-02-20' });
  await sheet.export();
  await change(OSLO, { expire_time: '2031-02-10' });
  sheet.edit(OSLO, { expire_time: '1/10/31' });
  sheet.edit(TOKYO, { expire_time: '2/20/26' });
  for (const flags of ['--json', '--json --date-order mdy']) {
    expect((await sheet.import(flags)).json.changes).toEqual([]);
  }
  sheet.edit(TOKYO, { expire_time: '3/4/32' });
  expect(await sheet.import()).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('--date-order'),
  });
  await sheet.import('--date-order mdy');
  expect(await held(TOKYO, 'expire_time')).toBe('2032-03-04');
});

test('a second run finishes an import that was cut short', async ({ server, ngkv }) => {
  const { sheet, held } = await exported({ server, ngkv });
  sheet.edit(OSLO, { price: '7' });
  sheet.edit(TOKYO, { price: '8' });
  const denial = ({ params }) => params.namespace === TOKYO && { code: 102, message: 'Denied' };
  const proxy = await onWrites(server, (exchange) => refuse(exchange, denial));
  expect(await ngkv('agent import fleet.csv --yes', proxy)).toMatchObject({ code: 7 });
  sheet.edit(OSLO, { price: '9' });
  await sheet.import();
  expect([await held(OSLO, 'price'), await held(TOKYO, 'price')]).toEqual([9, 8]);
});

test('a dry run is not remembered', async ({ server, ngkv }) => {
  const { sheet, change } = await exported({ server, ngkv });
  sheet.edit(OSLO, { price: '7' });
  await change(OSLO, { price: 7 });
  await sheet.import('--dry-run');
  expect(existsSync(join(ngkv.home, 'state/ngkv/sheets'))).toBe(false);
});

test('a row with no UUID does not follow its name to another agent', async ({ server, ngkv }) => {
  const { sheet, change, held } = await exported({ server, ngkv });
  sheet.rewrite((rows) => rows.map(({ uuid, ...cells }) => cells));
  await change(OSLO, { name: 'tokyo' });
  await change(TOKYO, { name: 'oslo' });
  const { changes, passed_over } = (await sheet.import('--json')).json;
  expect([changes, passed_over.map(({ reason }) => reason)]).toEqual([[], ['renamed', 'renamed']]);
  await sheet.import('--overwrite');
  expect(await held(TOKYO, 'price')).toBe(5);
});

test('two exports may be joined, each with its byte-order mark', async ({ server, ngkv }) => {
  await server.seed(FLEET);
  const parts = [await ngkv('agent export oslo'), await ngkv('agent export tokyo')];
  const both = ngkv.file('both.csv', parts.map(({ stdout }) => stdout).join(''));
  expect((await ngkv(['agent', 'import', both])).code).toBe(0);
});
