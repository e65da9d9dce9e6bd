import { expect, OSLO, TOKYO, test } from '../support';

const ROWS = [
  ['uuid', 'name', 'price', 'expire_time', 'hidden', 'metadata_rack'],
  [OSLO, '奥斯陆', '1234.5', '2027-03-15', 'true', 'A1'],
];
const CLEAN = `${ROWS.join('\n')}\n`;
const EXPECTED = {
  metadata_name: '奥斯陆',
  metadata_price: 1234.5,
  metadata_price_unit: '€',
  metadata_expire_time: '2027-03-15',
  metadata_hidden: true,
  metadata_rack: 'A1',
};
const SEMICOLONS = CLEAN.replaceAll(',', ';');
const [HEAD, TAIL] = CLEAN.split('奥斯陆');

test.for([
  ['a byte-order mark and CRLF', `\ufeff${CLEAN.replaceAll('\n', '\r\n')}`],
  ['UTF-16 with tabs', Buffer.from(`\ufeff${CLEAN.replaceAll(',', '\t')}`, 'utf16le')],
  ['GBK', Buffer.from(`${HEAD}\xb0\xc2\xcb\xb9\xc2\xbd${TAIL}`, 'latin1'), '--encoding', 'gbk'],
  ['semicolons and a decimal comma', `sep=;\n${SEMICOLONS.replace('1234.5', '1.234,50')}`],
  [
    'other headers',
    CLEAN.replace(ROWS[0].join(), ' UUID ,Name,PRICE,Expire Time,metadata_hidden,Metadata Rack'),
  ],
  [
    'a title, empty rows and a second header',
    `Name\nOur fleet, 2027\n\n${ROWS[0]}\n,,,\n${CLEAN}\n \n`,
  ],
  ['TRUE and 2027/3/15', CLEAN.replace('true', 'TRUE').replace('2027-03-15', '2027/3/15')],
  ['a date with one reading', CLEAN.replace('2027-03-15', '3/15/2027 0:00')],
  [
    'full-width digits',
    CLEAN.replace('1234.5', '１２３４．５').replace('2027-03-15', '２０２７年３月１５日'),
  ],
  [
    "the agent's currency sign",
    CLEAN.replace('1234.5', '"1,234.50 €"').replace('2027-03-15', '15 Mar 2027'),
  ],
])('a sheet with %s reads as a clean one', async ([, content, ...flags], { server, ngkv }) => {
  await server.seed({ [OSLO]: { metadata_expire_time: '', metadata_price_unit: '€' } });
  expect(await ngkv(['agent', 'import', ngkv.file('f.csv', content), ...flags])).toMatchObject({
    code: 0,
  });
  expect(await server.dump()).toEqual({ [OSLO]: EXPECTED });
});

test.for([
  ['name,expires\noslo,03/04/2027', /row 2, column expires: "03\/04\/2027" is ambiguous/],
  ['name,expires\noslo,46461', /row 2, column expires: .*count of days/],
  ['name,price\n\noslo,"1,234"', /row 3, column price: "1,234" is ambiguous/],
  ['name;price\noslo;1.234', /row 2, column price: "1.234" is ambiguous/],
  ['name,price\noslo,about 5', /row 2, column price: .*is not a price/],
  ['name,price\noslo,#N/A', /row 2, column price: .*spreadsheet's error/],
  ['name,metadata_id\noslo,1.23457E+17', /row 2, column metadata_id: .*cut short/],
  ['name,price\noslo,1,5', /row 2: The row has more cells/],
  ['name,tags\noslo,"a\ntokyo,b', /row 2: A quoted cell is not closed/],
  ['name,price\noslo,5\noslo,6', /row 3, column price: Row 2 gives this agent another value/],
  ['name,price,Price\noslo,1,2', /row 1, column "Price": This is the second column/],
  ['name,prcie,Expirey\noslo,1,2', /Did you mean price\?.*Did you mean expire_time\?/s],
  ['name,price\n,1', /row 2, column name: The name is empty/],
  ['name,price,region\noslo,-1,DEU\ntokyo,1,JP', /row 2, column price.*row 2, column region.*DE /s],
  [Buffer.from('name,tags\noslo,café', 'latin1'), /row 2, column tags: .*--encoding/],
  ['box,price\noslo,1', /no header row/],
  ['PK\x03\x04', /is damaged/],
  ['', /is empty/],
  [`name${','.repeat(2 ** 14)}`, /limit of 16,384 columns/],
  [`name${'\n'.repeat(2 ** 21)}`, /limit of 1,048,576 rows/],
])('refusal %#: $1', async ([content, said], { server, ngkv }) => {
  const data = {
    [OSLO]: { metadata_name: 'oslo', metadata_price: 5 },
    [TOKYO]: { metadata_name: 'tokyo' },
  };
  await server.seed(data);
  const run = await ngkv(`agent import ${ngkv.file('f.csv', content)} --yes`);
  expect(run).toMatchObject({ code: 2, stderr: expect.stringMatching(said) });
  expect(await server.dump()).toEqual(data);
});
