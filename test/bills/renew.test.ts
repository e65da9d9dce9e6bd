import { DAY, expect, LIMA, OSLO, TOKYO, test } from '../support';

const EXPIRY = 'metadata_expire_time';

test.for([
  ['2031-01-31', undefined, '', '2031-03-02'],
  ['2031-01-31', 365, ' --cycles 2', '2033-01-30'],
  ['2031-01-31', 7, ' --months 1', '2031-02-28'],
  ['2031-12-31', 7, ' --months 2', '2032-02-29'],
  [Date.UTC(2031, 2, 1), 30, '', Date.UTC(2031, 2, 31)],
  [Date.UTC(2031, 2, 31), 30, ' --months 1', Date.UTC(2031, 3, 30)],
])(
  '%s with a cycle of %s, renewed%s, is %s in every time zone',
  async ([before, cycle, flags, after], { ngkv, server }) => {
    for (const TZ of ['America/Los_Angeles', 'Asia/Shanghai']) {
      await server.seed({
        [OSLO]: { [EXPIRY]: before, ...(cycle && { metadata_price_cycle: cycle }) },
      });
      await ngkv(`agent renew ${OSLO}${flags}`, { env: { TZ } });
      expect((await server.dump())[OSLO][EXPIRY]).toBe(after);
    }
  },
);

test('renew starts from today without a date, says what is still past, and refuses a broken date', async ({
  ngkv,
  server,
}) => {
  await server.seed({
    [OSLO]: { [EXPIRY]: '' },
    [TOKYO]: { [EXPIRY]: '2020-01-01' },
    [LIMA]: { [EXPIRY]: 'NaN-NaN-NaN' },
  });
  expect(await ngkv('agent renew --all -y')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('NaN-NaN-NaN'),
  });
  expect((await ngkv(`agent renew ${OSLO} --cycles 0`)).code).toBe(2);
  const inThirtyDays = () => new Date(Date.now() + 30 * DAY).toISOString().slice(0, 10);
  const early = inThirtyDays();
  expect((await ngkv(`agent renew ${OSLO} ${TOKYO} -y`)).stderr).toContain(
    `Still in the past after this renewal: ${TOKYO} (2020-01-31)`,
  );
  expect([early, inThirtyDays()]).toContain((await server.dump())[OSLO][EXPIRY]);
});
