import { DAY, expect, HOUR, kvLimit, OSLO, test, uuidNumber } from '../support';
import { BILLING_DAY, column, EXPIRY, fleetOf, inDays } from './support';

const dated = (rows) => fleetOf(rows.map(([cycle, date], i) => [`a${i}`, 1, '$', cycle, date]));

test.for(['America/Los_Angeles', 'Asia/Shanghai'])(
  'one renewal serves a mixed fleet, in %s',
  async (TZ, { ngkv, server }) => {
    const cases = [
      [undefined, '2031-01-15', '2031-02-15'],
      [30, '2031-12-31', '2032-01-31'],
      [31, '2031-02-01', '2031-03-01'],
      [90, '2031-11-30', '2032-02-29'],
      [92, '2031-01-10', '2031-04-10'],
      [181, '2031-03-10', '2031-09-10'],
      [360, '2031-03-10', '2032-03-10'],
      [365, '2031-03-10', '2032-03-10'],
      [366, '2032-03-10', '2033-03-10'],
      [1095, '2031-03-10', '2034-03-10'],
      [7, '2031-02-25', '2031-03-04'],
      [28, '2031-01-15', '2031-02-12'],
      [36500, '2031-03-10', '2031-03-10'],
      [30, Date.UTC(2031, 2, 31, 8), Date.UTC(2031, 3, 30, 8)],
    ];
    await server.seed(dated(cases));
    await ngkv('agent renew --all -y', { env: { TZ } });
    expect(await column(server, EXPIRY)).toEqual(cases.map(([, , after]) => after));
  },
);

test.for([
  ['--by-days', 30, '2031-03-02'],
  ['--by-days --cycles 2', 365, '2033-01-30'],
  ['--cycles 2', 365, '2033-01-31'],
  ['--cycles 12', 30, '2032-01-31'],
  ['--months 1', 7, '2031-02-28'],
  ['--months 1', 36500, '2031-01-31'],
])(
  '31 January, renewed %s with a cycle of %s, is %s',
  async ([flags, cycle, after], { ngkv, server }) => {
    await server.seed(dated([[cycle, '2031-01-31']]));
    expect((await ngkv(`agent renew a0 ${flags}`)).code).toBe(0);
    expect(await column(server, EXPIRY)).toEqual([after]);
  },
);

test('the billing day outlasts short months, unasked, and is then forgotten', async ({
  ngkv,
  server,
}) => {
  await server.seed(dated([[30, '2031-01-31']]));
  const seen = [];
  for (const flags of ['', '', '', ' --months 10', '']) {
    expect((await ngkv(`agent renew a0${flags}`)).code).toBe(0);
    const agent = (await server.dump())[uuidNumber(1)];
    seen.push([agent[EXPIRY], agent[BILLING_DAY]?.day]);
  }
  expect(seen).toEqual([
    ['2031-02-28', 31],
    ['2031-03-31', undefined],
    ['2031-04-30', 31],
    ['2032-02-29', 31],
    ['2032-03-31', undefined],
  ]);
});

test('a billing day holds only for its own date, and junk is ignored', async ({ ngkv, server }) => {
  const cases = [
    [30, '2031-02-28', { day: 30, date: '2031-02-28' }, '2031-03-30'],
    [365, '2031-02-28', { day: 29, date: '2031-02-28' }, '2032-02-29'],
    [30, Date.UTC(2031, 1, 28), { day: 31, date: '2031-02-28' }, Date.UTC(2031, 2, 31)],
    [30, '2031-02-28', { day: 31, date: '2030-02-28' }, '2031-03-28'],
    [30, '2031-02-10', { day: 31, date: '2031-02-10' }, '2031-03-10'],
    [30, '2031-02-28', { day: 99, date: '2031-02-28' }, '2031-03-28'],
    [30, '2031-02-28', 'junk', '2031-03-28'],
  ];
  await server.seed(
    fleetOf(
      cases.map(([cycle, date, kept]) => ['a', 1, '$', cycle, date, { [BILLING_DAY]: kept }]),
    ),
  );
  await ngkv('agent renew --all -y');
  expect(await column(server, EXPIRY)).toEqual(cases.map((each) => each[3]));
});

test('undo takes the billing day back with the date, and it is no column', async ({
  ngkv,
  server,
}) => {
  const january = dated([[30, '2031-01-31']]);
  await server.seed(january);
  await ngkv('agent renew a0');
  const february = await server.dump();
  for (const command of ['agent export', 'agent list --json', 'agent get a0'])
    expect((await ngkv(command)).stdout).not.toContain('billing');
  await ngkv('agent renew a0');
  expect((await ngkv('undo -y')).code).toBe(0);
  expect(await server.dump()).toEqual(february);
  expect((await ngkv('undo -y')).code).toBe(0);
  expect(await server.dump()).toEqual(january);
});

test.for([
  ['reads and writes only metadata', 'metadata_*', 'metadata_*', '2031-03-28'],
  ['may not write it', '*', 'metadata_*', '2031-03-28'],
  ['may not read it', 'metadata_*', '*', '2031-03-28'],
  ['may not delete it', '*', '*', '2031-03-31'],
])('a token that %s still renews', async ([, read, write, march], { ngkv, server }) => {
  await server.seed({ [OSLO]: { [EXPIRY]: '2031-01-31' } });
  const env = await server.tokenWith([kvLimit('*', { read }, { write })]);
  for (const month of ['February', 'March']) {
    const { code, stderr } = await ngkv(`agent renew ${OSLO}`, { env });
    expect(code).toBe(0);
    const losesDay = month === 'February' && march.endsWith('28');
    expect(stderr.includes(`may not store ${BILLING_DAY}`)).toBe(losesDay);
  }
  expect(await column(server, EXPIRY)).toEqual([march]);
  expect((await column(server, BILLING_DAY))[0] !== undefined).toBe(march.endsWith('31'));
});

test('--from-today restarts the lapsed, and takes no paid day from the others', async ({
  ngkv,
  server,
}) => {
  await server.seed(
    dated([
      [10, '2020-01-01'],
      [10, '2091-01-01'],
      [10, undefined],
    ]),
  );
  const late = await ngkv('agent renew a0 --dry-run');
  expect(late.stderr).toMatch(/Still expired.*a0 \(2020-01-11\).*--from-today/);
  const early = inDays(10);
  const { stderr } = await ngkv('agent renew --all --from-today -y');
  const restarted = expect.toBeOneOf([early, inDays(10)]);
  expect(await column(server, EXPIRY)).toEqual([restarted, '2091-01-11', restarted]);
  expect(stderr).toContain('because they have not expired: a1\n');
});

test('a machine that never expires is given no expiry', async ({ ngkv, server }) => {
  await server.seed(dated([[30, '2031-01-01']]));
  await ngkv('agent set a0 --expires 永久');
  for (const flags of ['a0', 'a0 --months 1', '--all --from-today']) {
    const { code, stderr, json } = await ngkv(`agent renew ${flags} --yes --json`);
    expect([code, json.never_expiring.length]).toEqual([0, 1]);
    expect(stderr).toMatch(/they never expire: a0/);
  }
  expect(await column(server, EXPIRY)).toEqual(['']);
  await ngkv('agent renew a0 --from-today');
  expect((await column(server, EXPIRY))[0] > inDays(26)).toBe(true);
});

// At any moment, one of these two zones has another day than UTC.
test.for([
  ['Pacific/Kiritimati', 14],
  ['Etc/GMT+12', -12],
])("today is the user's own in %s", async ([zone, hours], { ngkv, server }) => {
  const there = (days) => inDays(days + (hours * HOUR) / DAY);
  const [today, early] = [there(0), there(10)];
  await server.seed(
    dated([
      [10, '2020-01-01'],
      [10, '2020-01-01'],
      [10, ''],
      [10, today],
    ]),
  );
  const env = { TZ: zone };
  await ngkv('agent renew a0 --from-today', { env });
  await ngkv(`agent renew a1 --from-today --time-zone ${zone}`);
  await ngkv('agent set a2 --expires +10d', { env });
  const { json } = await ngkv('agent list a3 --columns due --json', { env });
  const later = expect.toBeOneOf([early, there(10)]);
  expect(await column(server, EXPIRY)).toEqual([later, later, later, today]);
  expect(json[0].due).toBeOneOf(there(0) === today ? [0] : [0, -1]);
});

test('a broken date, cycle or option renews nobody', async ({ ngkv, server }) => {
  const store = dated([
    [30, '2031-01-01'],
    [30, 'NaN-NaN-NaN'],
    [0, '2031-01-01'],
  ]);
  await server.seed(store);
  const { code, stderr } = await ngkv('agent renew --all -y');
  expect(code).toBe(2);
  expect(stderr).toMatch(/NaN-NaN-NaN.*Its cycle, 0,/s);
  for (const flags of [
    '--cycles 0',
    '--cycles 9999999999',
    '--by-days --months 1',
    '--time-zone Mars',
  ])
    expect((await ngkv(`agent renew a0 ${flags}`)).code, flags).toBe(2);
  expect(await server.dump()).toEqual(store);
});

test('the plan ends with what is to be paid', async ({ ngkv, server }) => {
  await server.seed(
    fleetOf([
      ['a', 69, 'USD', 365],
      ['b', 4.1, undefined, 30],
      ['c', 19.99, 'HKD', 90],
      ['free', 0, '€'],
      ['unpriced'],
      ['bought', 500, '$', 36500],
    ]),
  );
  expect((await ngkv('agent renew --all --dry-run')).stdout).toMatch(
    /\nTo pay: \$73\.10 \+ HKD 19\.99, and an unknown amount for unpriced\.\n$/,
  );
  expect((await ngkv('agent renew a --months 2')).stderr).toContain('To pay: $11.50.');
  expect((await ngkv('agent renew --all --cycles 3 -y --json')).json).toMatchObject({
    to_pay: [
      { unit: '$', amount: 219.3, agents: 2 },
      { unit: 'HKD', amount: 59.97, agents: 1 },
    ],
    unpriced: [uuidNumber(5)],
    paid_once: [uuidNumber(6)],
  });
  expect(await ngkv('agent renew bought')).toMatchObject({
    code: 0,
    stderr: expect.stringContaining('paid for once: bought'),
  });
});
