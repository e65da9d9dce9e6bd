import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import writeExcelFile from 'write-excel-file/node';
import { expect, OSLO, TOKYO, test, uuidNumber } from '../support';
import { fixture, keyed } from './support';

const NAMES = ['tokyo-1', 'oslo-1', 'sydney-1', 'vps-7f3a'];
const FLEET = Object.fromEntries(NAMES.map((name, i) => [uuidNumber(i), keyed({ name })]));
const NAMED = { [OSLO]: keyed({ name: 'oslo' }) };
const SHEET = 'xl/worksheets/sheet1.xml';

async function workbook(data, change = (xml) => xml) {
  const parts = unzipSync(await writeExcelFile(data).toBuffer());
  return zipSync({ ...parts, [SHEET]: strToU8(change(strFromU8(parts[SHEET]))) });
}

const oneCell = (title, value, format) =>
  workbook([
    ['name', title],
    ['oslo', { value, format }],
  ]);

test.for([
  ['date1904-true', { expire_time: ['2027-06-01'] }],
  ['iso-date', { expire_time: ['2030-03-15'] }],
  ['date-format-literal', { expire_time: ['2027-06-01'] }],
  ['format-per-year', { price: [1200], price_unit: ['¥'], price_cycle: [365] }],
  ['format-months', { price_cycle: [420] }],
  ['money-format-locale', { price: [880, 12, 79], price_unit: ['JPY', 'CAD', 'kr'] }],
  ['no-addresses', { price: [7], price_unit: ['$'], price_cycle: [30] }],
  ['iso-time-unused', { price: [7], price_unit: ['$'], price_cycle: [30] }],
  ['part-name-case', { price: [7], price_unit: ['$'], price_cycle: [30] }],
])('%s.xlsx', async ([file, fields], { server, ngkv }) => {
  await server.seed(FLEET);
  const { json } = await ngkv(`agent import ${fixture(`${file}.xlsx`)} --dry-run --json`, {
    env: { TZ: 'Asia/Shanghai' },
  });
  for (const [field, values] of Object.entries(fields)) {
    const changes = json.changes.filter(({ key }) => key === `metadata_${field}`);
    expect(changes.map(({ after }) => after).sort()).toEqual([...values].sort());
  }
});

const costs = (price, price_unit, price_cycle) => ({
  price,
  ...(price_unit && { price_unit }),
  ...(price_cycle && { price_cycle }),
});
const JUNE = { expire_time: '2027-06-01' };

test.for([
  ['price', 299, '"¥"#,##0.00;"¥"\\-#,##0.00', costs(299, '¥')],
  ['price', 4.125, '#,##0.00\\ [$€-407]', costs(4.125, '€')],
  ['price', 4.99, '#,##0.00\\ [$€-de-DE]', costs(4.99, '€')],
  ['price', 1.299, '[$¥-804]0', costs(1.299, '¥')],
  ['price', 1.299, '[$¥-411]0', costs(1.299, 'JPY')],
  ['price (JPY)', 1.299, '0', costs(1.299, 'JPY')],
  ['price (EUR)', 4.125, '0', costs(4.125, '€')],
  ['price', 4.125, '0"/yr"', costs(4.125, '', 365)],
  ['price', 4.2 * 3, '[$-409]0.00;[Red]0.00', costs(12.6)],
  ['price', 0, '_("$"* #,##0.00_);_("$"* \\(#,##0.00\\);_("$"* "-"??_);_(@_)', costs(0, '$')],
  ['price', 880, '[$¥-ja-JP]#,##0', costs(880, 'JPY')],
  ['price', 880, '#,##0"円/月"', costs(880, 'JPY', 30)],
  ['price', 12, '[$$-C09]0.00" per year"', costs(12, 'AUD', 365)],
  ['price', 12, '[$$-409]0.00\\/\\y\\r', costs(12, '$', 365)],
  ['price', 79, '#,##0.00\\ [$kr-41D]', costs(79, 'SEK')],
  ['price', 20, '#,##0.00\\ "zł"', costs(20, 'zł')],
  ['price', 5, '0.00 USD', costs(5, '$')],
  ['price', 900, 'General"元/3年"', costs(900, '¥', 1095)],
  ['cycle', 3, '0" years"', { price_cycle: 1095 }],
  ['cycle', 3, '0"天"', { price_cycle: 3 }],
  ['cycle', 1, '[=1]0"年";0"个月"', { price_cycle: 365 }],
  ['cycle', 6, '[=1]0"年";0"个月"', { price_cycle: 180 }],
  ['longitude', 114.17469787597656, '0.0"°"', { longitude: 114.17469787597656 }],
  ['metadata_disk', 40, '0" GB"', { disk: 40 }],
  ['remark', 4, '"rack "0', { remark: 'rack 4' }],
  ['expires', 46539, 'yyyymmdd', JUNE],
  ['expires', 46539.9, '[$-411]ggge"年"m"月"d"日"', JUNE],
  ['expires', 46539, '"due "d mmm', JUNE],
  ['expires', 46538.99999999, 'yyyy-mm-dd hh:mm:ss.000', JUNE],
])('the %s %d, formatted as %s', async ([title, value, format, fields], { server, ngkv }) => {
  await server.seed(NAMED);
  await ngkv('agent import -', { stdin: await oneCell(title, value, format) });
  expect(await server.dump()).toEqual({ [OSLO]: keyed({ name: 'oslo', ...fields }) });
});

test.for([
  ['price', 2, '0"万元"', /row 2, column price: .*2万元/],
  ['cycle', 2, '0" terms"', /row 2, column cycle: .*2 terms/],
  ['expires', 1e9, 'yyyy-mm-dd', /spreadsheet's error/],
])(
  'the %s %d, formatted as %s, is refused',
  async ([title, value, format, said], { server, ngkv }) => {
    await server.seed(NAMED);
    const run = await ngkv('agent import -', { stdin: await oneCell(title, value, format) });
    expect(run).toMatchObject({ code: 2, stderr: expect.stringMatching(said) });
    expect(await server.dump()).toEqual(NAMED);
  },
);

test('a filtered row is imported, and named', async ({ server, ngkv }) => {
  await server.seed(FLEET);
  const { stderr } = await ngkv(`agent import ${fixture('hidden-row.xlsx')} --yes`);
  expect(stderr).toMatch(/1 hidden or filtered row: row 3 \(oslo-1\)\./);
  const priced = Object.values(await server.dump()).filter((values) => values.metadata_price);
  expect(priced.map((values) => values.metadata_name).sort()).toEqual(['oslo-1', 'tokyo-1']);
});

test('a hidden row that changes nothing is not named', async ({ server, ngkv }) => {
  await server.seed({ ...NAMED, [TOKYO]: keyed({ name: 'tokyo', price: 2 }) });
  const data = [
    ['name', 'price'],
    ['oslo', 1],
    ['tokyo', 2],
  ];
  const stdin = await workbook(data, (xml) => xml.replace(/<row r="[23]"/g, '$& hidden="true"'));
  const { stderr } = await ngkv('agent import - --dry-run', { stdin });
  expect(stderr).toMatch(/1 hidden or filtered row: row 2 \(oslo\)\./);
});
