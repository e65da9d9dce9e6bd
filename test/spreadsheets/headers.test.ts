import { expect, OSLO, sandboxTest, TOKYO, test } from '../support';
import { keyed } from './support';

const NAMED = { [OSLO]: keyed({ name: 'oslo' }), [TOKYO]: keyed({ name: 'tokyo' }) };

test.for([
  [
    'Server,Cost,cycle,Due Date\noslo,$72,yearly,15 Mar 2027',
    { price: 72, price_unit: '$', price_cycle: 365, expire_time: '2027-03-15' },
  ],
  [
    '机器名称,价格（元）,周期(月),是否隐藏\noslo,299,12,否',
    { price: 299, price_unit: '¥', price_cycle: 365, hidden: false },
  ],
  ['name,Price (EUR/yr)\noslo,36', { price: 36, price_unit: '€', price_cycle: 365 }],
  ['name,price\n\u200boslo\u00a0,1.2345E+03', { price: 1234.5 }],
  ['name,年费\noslo,100', { price: 100, price_cycle: 365 }],
  ['name,price,月费,country,region\noslo,72,6,x,NO', { price: 72, region: 'NO' }],
  ['节点,标签\noslo,[备用]、建站', { tags: ['[备用]', '建站'] }],
  ['name,price\noslo,5\nTotal: 1 machine,5', { price: 5 }],
  ['name,price\noslo,5\n,5.00', { price: 5 }],
  ['name,expires\noslo,03/04/2027', { expire_time: '2027-04-03' }, '--date-order dmy'],
  [
    'Box,Notes,Rack,Amount\noslo,mine,A1,3',
    { remark: 'mine', rack: 'A1' },
    '--map box=name --map Notes=remark --map Rack=metadata_rack --map Amount=ignore',
  ],
])('%j', async ([stdin, fields, flags = ''], { server, ngkv }) => {
  await server.seed(NAMED);
  expect(await ngkv(`agent import - ${flags}`.trim(), { stdin })).toMatchObject({ code: 0 });
  expect((await server.dump())[OSLO]).toEqual(keyed({ name: 'oslo', ...fields }));
});

test.for([
  ['name,price,付款方式\noslo,72,年付', /Did you mean price_cycle\?.*--map/],
  ['name,price,cycle\noslo,$72/yr,月付', /row 2, column price: .*contradicts/],
  ['name,月费,cycle\noslo,6,年付', /contradicts/],
  ['name,价格,费用\noslo,1,2', /second column.*=ignore/],
  ['name,expires\noslo,+1y', /another day each time/],
  ['name,expires\noslo,15/3/2027\ntokyo,3/15/2027\ntokyo,4/3/2027', /row 4.*ambiguous/],
  ['name,price\noslo,1', /no column "cost"/, '--map cost=price'],
  ['name,price\noslo,1', /Did you mean remark/, '--map price=remrak'],
  ['name,price\noslo,1', /not a time zone/, '--time-zone Shanghai'],
])('%j is refused: %s', async ([stdin, said, flags = ''], { server, ngkv }) => {
  await server.seed(NAMED);
  const run = await ngkv(`agent import - --yes ${flags}`.trim(), { stdin });
  expect(run).toMatchObject({ code: 2, stderr: expect.stringMatching(said) });
  expect(await server.dump()).toEqual(NAMED);
});

test('a ? that stands for a lost character is never stored, and a question is', async ({
  server,
  ngkv,
}) => {
  await server.seed(NAMED);
  const stdin = `uuid,name,price_unit,provider,remark\n${OSLO},??-1,?,??,renew? see https://a.example/?id=1\n`;
  const run = await ngkv('agent import - --json', { stdin });
  expect(run.json.passed_over.map(({ column }) => column)).toEqual([
    'name',
    'price_unit',
    'provider',
  ]);
  expect(run.json.changes.map(({ key }) => key)).toEqual(['private_remark']);
});

sandboxTest(
  'a host name finds an agent, and renames only from a column of its own',
  async ({ server, ngkv }) => {
    await server.seed({ [TOKYO]: NAMED[TOKYO] });
    server.sandbox.monitoring.report(OSLO, { hostname: 'vps-1' });
    server.sandbox.monitoring.report(TOKYO, { hostname: 'vps-2' });
    await ngkv('agent import - --yes', { stdin: '主机名,名称\nvps-1,oslo' });
    await ngkv('agent import - --yes', { stdin: 'name,price\nvps-2,5' });
    expect(await server.dump()).toEqual({ ...NAMED, [TOKYO]: keyed({ name: 'tokyo', price: 5 }) });
    const crossed = await ngkv('agent import -', { stdin: 'hostname,name\nvps-1,tokyo' });
    expect(crossed).toMatchObject({
      code: 2,
      stderr: expect.stringContaining("another agent's host name"),
    });
  },
);
