import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import writeExcelFile from 'write-excel-file/node';
import { expect, LIMA, OSLO, TOKYO, test } from '../support';
import { keptSheet, keyed } from './support';

const FLEET = {
  [OSLO]: keyed({ name: 'oslo' }),
  [TOKYO]: keyed({ name: 'tokyo' }),
  [LIMA]: keyed({ name: 'lima' }),
};
const IMPORT = 'agent import - --dry-run --json';

/** The planned values of one field, in the order of the rows. */
function planned({ json }, field) {
  return json.changes.filter(({ key }) => key.endsWith(`_${field}`)).map(({ after }) => after);
}

/** A workbook whose second sheet has these rows, and this change to its XML. */
async function workbook(data, change) {
  const sheets = [
    { sheet: 'notes', data: [['x'], ['y']] },
    { sheet: 'A&B', data },
  ];
  const parts = unzipSync(await writeExcelFile(sheets).toBuffer());
  const path = 'xl/worksheets/sheet2.xml';
  return zipSync({ ...parts, [path]: strToU8(change(strFromU8(parts[path]))) });
}

test('a merged cell holds for each row that it spans, and for no other column', async ({
  server,
  ngkv,
}) => {
  await server.seed(FLEET);
  const merges = ['A1:E1', 'A3:A4', 'D3:E900'].map((ref) => `<mergeCell ref="${ref}"/>`).join('');
  const data = [
    ['我的小鸡', null, null, null, null],
    ['商家', '名称', '价格', '周期', '备注'],
    ['甲云', 'oslo', 1, '年付', null],
    [null, 'tokyo', 2, null, null],
    [null, null, null, null, null],
    [null, 'lima', 3, null, null],
  ];
  const stdin = await workbook(data, (xml) =>
    xml.replace('</sheetData>', `$&<mergeCells>${merges}</mergeCells>`),
  );
  const run = await ngkv(IMPORT, { stdin });
  expect(planned(run, 'price_cycle')).toEqual([365, 365, 365]);
  expect(planned(run, 'provider')).toEqual(['甲云', '甲云']);
  expect(planned(run, 'remark')).toEqual([]);
});

test.for([
  ['B2', '><f>1+1</f><v /></c>', 2],
  ['B2', '><f t="shared" si="0"/></c>', 2],
  ['A2', ' t="str"><f>C1</f></c>', 2],
  ['B2', ' t="str"><f>""</f><v></v></c>', 0],
  ['B2', '><f>1+1</f><v>2</v></c>', 0],
])('a formula needs its result: %s %s', async ([at, cell, code], { server, ngkv }) => {
  await server.seed(FLEET);
  const data = [
    ['name', 'price'],
    ['oslo', 5],
  ];
  const stdin = await workbook(data, (xml) =>
    xml.replace(new RegExp(`<c r="${at}".*?</c>`), `<c r="${at}"${cell}`),
  );
  const run = await ngkv(`${IMPORT} --skip-unknown`, { stdin });
  expect(run.code).toBe(code);
  expect(run.stderr.includes('a formula whose result was not saved')).toBe(code === 2);
});

test('a ditto mark is the cell above, unless it is what an export held', async ({
  server,
  ngkv,
}) => {
  await server.seed(FLEET);
  const run = await ngkv(IMPORT, { stdin: '名称,商家\noslo,甲云\ntokyo,同上\nlima,〃\n' });
  expect(planned(run, 'provider')).toEqual(['甲云', '甲云', '甲云']);
  const first = await ngkv(`${IMPORT} --skip-unknown`, {
    stdin: '名称,商家\nnone,同上\noslo,同上\n',
  });
  expect(first.error.message).toMatch(
    /^standard input: row 3, column 商家: "同上" stands for the cell above/,
  );

  await server.seed({ [LIMA]: keyed({ provider: '乙云' }), [TOKYO]: keyed({ remark: '同上' }) });
  const sheet = keptSheet(ngkv);
  await sheet.export();
  sheet.edit(OSLO, { provider: '同上' });
  const edited = await sheet.import('--json');
  expect(edited.json.changes).toMatchObject([{ namespace: OSLO, after: '乙云' }]);
  const stdin = (await ngkv('agent export --no-baseline')).stdout;
  expect((await ngkv(IMPORT, { stdin })).json.changes).toEqual([]);
});

test('a cycle that may be months needs a unit, except in an export', async ({ server, ngkv }) => {
  await server.seed(FLEET);
  const titled = (title) => ngkv(IMPORT, { stdin: `name,${title}\noslo,12\ntokyo,1\n` });
  expect((await titled('周期')).error.message).toContain(
    'row 2, column 周期: 12 could be months, years or days. Rename the column to "周期（月）"',
  );
  expect((await titled('price_cycle')).error.message).toContain('"price_cycle (months)"');
  expect(planned(await titled('周期（月）'), 'price_cycle')).toEqual([365, 30]);
  expect(planned(await titled('price_cycle (days)'), 'price_cycle')).toEqual([12, 1]);
  expect(planned(await titled('Cycle (days)'), 'price_cycle')).toEqual([12, 1]);

  const oldHeader =
    'uuid,name,tags,region,price,price_unit,price_cycle,expire_time,latitude,longitude,hidden,order,virtualization';
  const old = await ngkv(IMPORT, { stdin: `${oldHeader}\n${OSLO},oslo,,,,,12,,,,,,\n` });
  expect(planned(old, 'price_cycle')).toEqual([12]);
  const flag = await ngkv('agent set oslo --price-cycle 12');
  expect(flag.stderr).toMatch(/12 days.*If you meant months, write 12mo/s);
});

test('the plan says once how prices with no currency or cycle count', async ({ server, ngkv }) => {
  await server.seed({ ...FLEET, [LIMA]: keyed({ name: 'lima', price_unit: '€' }) });
  const stdin = 'name,price\noslo,299\ntokyo,5/年\nlima,3\n';
  const { stderr } = await ngkv('agent import - --dry-run', { stdin });
  expect(stderr.match(/With no [^.]*/g)).toEqual([
    'With no currency, 2 prices will be counted in $',
    'With no cycle, 2 prices will be counted per 30 days',
  ]);
  expect((await ngkv('agent set oslo --price 99/年')).stderr).toContain(
    'With no currency, 1 price',
  );
  expect((await ngkv('agent set lima --price 99/年')).stderr).not.toContain('With no');
  expect((await ngkv('agent set tokyo --price free')).stderr).not.toContain('With no');
});

test('each row fills one of several price columns', async ({ server, ngkv }) => {
  await server.seed(FLEET);
  const run = await ngkv(IMPORT, {
    stdin: '名称,月付,年付（元）,季付\noslo,5,,\ntokyo,-,99,\nlima,,,20',
  });
  expect(planned(run, 'price')).toEqual([5, 99, 20]);
  expect(planned(run, 'price_cycle')).toEqual([30, 365, 90]);
  const both = await ngkv(IMPORT, { stdin: '名称,月付,年付\noslo,5,60\n' });
  expect(both.error.message).toContain('column 年付: The row has a price under "月付" too');
  const twice = await ngkv(IMPORT, { stdin: '名称,价格,费用\noslo,5,60\n' });
  expect(twice.error.message).toContain('second column for price, after "价格"');
});

test('a country with its city, and a date without marks, have one reading', async ({
  server,
  ngkv,
}) => {
  await server.seed(FLEET);
  const stdin =
    '名称,位置,到期\noslo,日本东京,20270110\ntokyo,印度尼西亚 雅加达,\nlima,United States - Los Angeles,';
  const run = await ngkv(IMPORT, { stdin });
  expect(planned(run, 'region')).toEqual(['JP', 'ID', 'US']);
  expect(planned(run, 'expire_time')).toEqual(['2027-01-10']);
});

test('problems come in the order of the rows, and say what may be typed', async ({
  server,
  ngkv,
}) => {
  await server.seed(FLEET);
  const stdin = '名称,地区,价格,到期\noslo,马达里,99r/年,\ntokyo,,-1,\nlima,香港-日本,,2027年3月';
  expect((await ngkv(IMPORT, { stdin })).error.details).toEqual(
    [
      /row 2, .*"马达里" is not a region.*日本/,
      /row 2, .*"99r\/年" is not a price.*99元\/年/,
      /row 3, /,
      /row 4, .*is not a region/,
      /row 4, .*"2027年3月" is not a day.*2027年3月15日/,
    ].map((pattern) => expect.stringMatching(pattern)),
  );
});

test('moving an expiry back needs confirmation, unless a baseline shows the edit', async ({
  server,
  ngkv,
}) => {
  await server.seed({ [OSLO]: keyed({ name: 'oslo', expire_time: '2031-01-01' }) });
  const run = (day) => ngkv('agent import -', { stdin: `name,expires\noslo,${day}\n` });
  const back = await run('2030-01-01');
  expect(back.code).toBe(6);
  expect(back.stderr).toContain('moves the expiry date of oslo back');
  expect((await run('2032-01-01')).code).toBe(0);
  const sheet = keptSheet(ngkv);
  await sheet.export();
  sheet.edit(OSLO, { expire_time: '2030-01-01' });
  expect((await ngkv('agent import fleet.csv')).code).toBe(0);
});
