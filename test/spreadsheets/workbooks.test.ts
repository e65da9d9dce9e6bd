import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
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
  const parts = unzipSync(readFileSync(join(ngkv.home, 'fleet.xlsx')));
  const [sheet, strings] = [SHEET, 'xl/sharedStrings.xml'].map((path) => strFromU8(parts[path]));
  const texts = [...strings.matchAll(/<t\b[^>]*>([^<]*)/g)].map(([, text]) => text);
  expect(texts).toEqual(expect.arrayContaining(['=3-1', '2024,100']));
  expect(texts.slice(13, 19).join()).toBe(
    'metadata_list,metadata_note,provider,remark,private_panel,ngkv_baseline',
  );
  // 1 January 2226 is day 119,071 of a spreadsheet.
  for (const typed of ['<v>4.125</v>', '<v>119071</v>', 't="b"']) expect(sheet).toContain(typed);
  expect(sheet).not.toContain('<f>');

  await server.wipe();
  await ngkv('agent import fleet.xlsx --create-ns --overwrite');
  expect(await server.dump()).toEqual({ [OSLO]: { ...values, private_panel: '-' } });
  await ngkv('agent export -o secret.xlsx --secrets');
  expect(statSync(join(ngkv.home, 'secret.xlsx')).mode & 0o777).toBe(0o600);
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

/** Changes the text of the parts at these paths. */
const editing = (changes) => (parts) => {
  const changed = Object.entries(changes).map(([path, change]) => {
    const xml = change(strFromU8(parts[path]));
    expect(xml).not.toBe(strFromU8(parts[path]));
    return [path, Buffer.from(xml)];
  });
  return { ...parts, ...Object.fromEntries(changed) };
};
const named = (cell) => editing({ [SHEET]: (xml) => xml.replace(/<c r="A2".*?<\/c>/, cell) });

test.for([
  [
    'a tab that is a chart',
    editing({
      'xl/workbook.xml': (xml) =>
        xml.replace('<sheets>', '$&<sheet name="Chart" sheetId="9" r:id="chart"/>'),
      'xl/_rels/workbook.xml.rels': (xml) =>
        xml.replace(
          '</Rel',
          '<Relationship Id="chart" Type="a/chartsheet" Target="chartsheets/sheet1.xml"/>$&',
        ),
    }),
  ],
  ['prefixed elements', editing({ [SHEET]: (xml) => xml.replace(/<(\/?)(?=\w)/g, '<$1x:') })],
  ['UTF-16', editing({ [SHEET]: (xml) => Buffer.from(`\ufeff${xml}`, 'utf16le') })],
  [
    'paths in capitals, with backslashes',
    (parts) =>
      Object.fromEntries(
        Object.entries(parts).map(([path, part]) => [
          path.toUpperCase().replaceAll('/', '\\'),
          part,
        ]),
      ),
  ],
  [
    'text in runs, with its pronunciation',
    named(
      '<c t="inlineStr"><is><r><t>&#x6f;&#115;</t></r><r><t><![CDATA[lo]]></t></r><rPh><t>x</t></rPh></is></c>',
    ),
  ],
  ["a formula's text", named('<c t="str"><f>LOWER("OSLO")</f><v>os_x006C_o</v></c>')],
])('a workbook with %s opens', async ([, change], { server, ngkv }) => {
  await server.seed(NAMED);
  await ngkv('agent import -', { stdin: zipSync(change(unzipSync(await priced(5)))) });
  expect(await server.dump()).toEqual({ [OSLO]: keyed({ name: 'oslo', price: 5 }) });
});

test('an emoji may be written as a reference', async ({ server, ngkv }) => {
  await server.seed(NAMED);
  const parts = unzipSync(
    await workbook([
      ['uuid', 'name'],
      [OSLO, 'SMILE'],
    ]),
  );
  const change = editing({
    'xl/sharedStrings.xml': (xml) => xml.replace('SMILE', '&#128512;&amp;#1;'),
  });
  await ngkv('agent import -', { stdin: zipSync(change(parts)) });
  expect((await server.dump())[OSLO].metadata_name).toBe('😀&#1;');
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

function withRows(count, cellsOf) {
  const rows = Array.from({ length: count }, (_, i) => `<row>${cellsOf(i + 3)}</row>`);
  return rewritten((xml) => xml.replace('</sheetData>', `${rows.join('')}</sheetData>`));
}

async function without(path) {
  const { [path]: _, ...others } = unzipSync(await priced(5));
  return zipSync(others);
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
    /turned this cell into the date/,
  ],
  ['too much unpacked', swollen, /limit of 32 MiB when it is unpacked/],
  ['more unpacked than declared', understated, /limit of 32 MiB when it is unpacked/],
  [
    'a far cell',
    () => rewritten((xml) => xml.replace('r="B2"', 'r="XFD60000"')),
    /limit of 2,097,152 cells/,
  ],
  [
    'a far row',
    () => rewritten((xml) => xml.replace('r="B2"', 'r="B999999999"')),
    /limit of 65,536 rows/,
  ],
  [
    'far cells whose addresses follow a line break',
    () => withRows(3000, (row) => `<c s="0"\nr="XFD${row}"><v>1</v></c>`),
    /limit of 2,097,152 cells/,
  ],
  [
    'too many cells with no address',
    () => withRows(1, () => '<c><v>1</v></c>'.repeat(2 ** 14 + 1)),
    /limit of 16,384 columns/,
  ],
  [
    'too many rows with no address',
    () => withRows(2 ** 16, () => '<c><v>1</v></c>'),
    /limit of 65,536 rows/,
  ],
  [
    'endless nesting',
    () => withRows(1, () => `${'<a>'.repeat(200)}${'</a>'.repeat(200)}`),
    /is damaged/,
  ],
  ['a sheet cut short', () => rewritten((xml) => xml.split('<row r="2"')[0]), /is damaged/],
  ['no shared strings', () => without('xl/sharedStrings.xml'), /is damaged/],
  ['no styles', () => without('xl/styles.xml'), /is damaged/],
  ['no sheet', () => without(SHEET), /is damaged/],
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
