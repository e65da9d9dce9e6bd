import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import readExcelFile from 'read-excel-file/node';
import writeExcelFile from 'write-excel-file/node';
import { expect, OSLO, test } from '../support';
import { keyed } from './support';

const NAMED = { [OSLO]: keyed({ name: 'oslo' }) };
const SHEET = 'xl/worksheets/sheet1.xml';
const workbook = (data) => writeExcelFile(data).toBuffer();
const priced = (cell) =>
  workbook([
    ['name', 'price'],
    ['oslo', cell],
  ]);

/** The workbook with its first sheet's XML changed. */
async function rewritten(change) {
  const parts = unzipSync(await priced(5));
  return zipSync({ ...parts, [SHEET]: strToU8(change(strFromU8(parts[SHEET]))) }, { level: 1 });
}

test('an export has typed cells and no formula, and restores an empty server', async ({
  server,
  ngkv,
}) => {
  const values = keyed({
    name: '=3-1',
    tags: ['2024', '100'],
    price: 4.125,
    expire_time: '2226-01-01',
    longitude: 114.17469787597656,
    hidden: true,
    virtualization: 'constructor',
    remark: "'=a\u0001_x0041_\nb",
    list: ['a'],
    note: '[备用]',
  });
  await server.seed({ [OSLO]: { ...values, private_panel: '-', private_billing_day: 31 } });
  expect((await ngkv('agent export -o fleet.xlsx --json')).json).toEqual({
    file: 'fleet.xlsx',
    agents: 1,
  });
  const path = join(ngkv.home, 'fleet.xlsx');
  const [
    {
      data: [header, row],
    },
  ] = await readExcelFile(path);
  expect(Object.fromEntries(header.map((title, i) => [title, row[i]]))).toMatchObject({
    name: '=3-1',
    tags: '2024,100',
    price: 4.125,
    expire_time: new Date('2226-01-01'),
    hidden: true,
  });
  expect(header.slice(13).join()).toBe(
    'metadata_list,metadata_note,provider,remark,private_panel,ngkv_baseline',
  );
  expect(strFromU8(unzipSync(readFileSync(path))[SHEET])).not.toContain('<f>');

  await server.wipe();
  await ngkv('agent import fleet.xlsx --create-ns');
  expect(await server.dump()).toEqual({ [OSLO]: { ...values, private_panel: '-' } });
  await ngkv('agent export -o secret.xlsx --secrets');
  expect(statSync(join(ngkv.home, 'secret.xlsx')).mode & 0o777).toBe(0o600);
});

test.for([
  [
    { value: 299, format: '"¥"#,##0.00;"¥"\\-#,##0.00' },
    { price: 299, price_unit: '¥' },
  ],
  [
    { value: 4.125, format: '#,##0.00\\ [$€-407]' },
    { price: 4.125, price_unit: '€' },
  ],
  [{ value: 4.2 * 3, format: '[$-409]0.00;[Red]0.00' }, { price: 12.6 }],
])('a price that is formatted as %j', async ([cell, fields], { server, ngkv }) => {
  await server.seed(NAMED);
  await ngkv('agent import -', { stdin: await priced(cell) });
  expect(await server.dump()).toEqual({ [OSLO]: keyed({ name: 'oslo', ...fields }) });
});

test('the sheet of machines is found among others, and never guessed', async ({ server, ngkv }) => {
  await server.seed(NAMED);
  const tab = (sheet, price) => ({
    sheet,
    data: [
      ['名称', '价格'],
      ['oslo', price],
    ],
  });
  const notes = {
    sheet: 'notes',
    data: [
      ['name', 'password'],
      ['oslo', 'x'],
    ],
  };
  await ngkv('agent import -', { stdin: await workbook([notes, tab('在用', 1)]) });
  const stdin = await workbook([tab('在用', 2), tab('已退', 3)]);
  expect(await ngkv('agent import -', { stdin })).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('--sheet'),
  });
  expect((await server.dump())[OSLO].metadata_price).toBe(1);
  await ngkv('agent import - --sheet 已退', { stdin });
  expect((await server.dump())[OSLO].metadata_price).toBe(3);
});

test('rows that are only formatted do not count', async ({ server, ngkv }) => {
  await server.seed(NAMED);
  const last = '<row r="1048576"><c r="XFD1048576" s="0"/></row></sheetData>';
  await ngkv('agent import -', {
    stdin: await rewritten((xml) => xml.replace('</sheetData>', last)),
  });
  expect((await server.dump())[OSLO].metadata_price).toBe(5);
});

const swollen = () => rewritten((xml) => xml + ' '.repeat(33 * 2 ** 20));

/** The same, declaring that each part is small. */
async function understated() {
  const bytes = Buffer.from(await swollen());
  for (let at = bytes.indexOf('PK\x01\x02'); at >= 0; at = bytes.indexOf('PK\x01\x02', at + 1)) {
    bytes.writeUInt32LE(100, at + 24);
  }
  return bytes;
}

const asDate = { value: new Date('2027-03-01'), format: 'm-d' };

test.for([
  [
    'an error',
    () => rewritten((xml) => xml.replace(/(r="B2")[^>]*><v>5/, '$1 t="e"><f>1/0</f><v>#DIV/0!')),
    /row 2, column price: .*spreadsheet's error/,
  ],
  [
    'a name made a date',
    () =>
      workbook([
        ['uuid', 'name'],
        [OSLO, asDate],
      ]),
    /made a date of it/,
  ],
  ['too much unpacked', swollen, /limit of 32 MiB, unpacked/],
  ['more unpacked than declared', understated, /limit of 32 MiB, unpacked/],
  [
    'a far cell',
    () => rewritten((xml) => xml.replace('r="B2"', 'r="XFD60000"')),
    /limit of 2,097,152 cells/,
  ],
  [
    'a far row',
    () => rewritten((xml) => xml.replace('<row r="2"', '<row r="999999999"')),
    /limit of 65,536 rows/,
  ],
  [
    'one text in too many cells',
    () => workbook(Array(3000).fill(['x'.repeat(30_000)])),
    /limit of 32 MiB/,
  ],
  ['its end cut off', async () => (await priced(5)).subarray(0, 900), /is damaged/],
  ['the old format', () => Buffer.from('d0cf11e0a1b11ae1', 'hex'), /Save it as \.xlsx/],
])('a workbook with %s is refused', async ([, make, said], { server, ngkv }) => {
  await server.seed(NAMED);
  const run = await ngkv(`agent import ${ngkv.file('f.xlsx', await make())} --yes`);
  expect(run).toMatchObject({ code: 2, stderr: expect.stringMatching(said) });
  expect(await server.dump()).toEqual(NAMED);
});
