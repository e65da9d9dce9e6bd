import { execFileSync } from 'node:child_process';
import { localZone, setLocalZone } from '../../src/core/conventions/local-zone';
import { DAY, expect, OSLO, test } from '../support';

const ZONES = [
  undefined,
  '',
  'CST-8',
  'UTC+8',
  'AAA-24',
  'AAA+24',
  '<+0530>-5:30',
  ':/etc/localtime',
  ':Pacific/Kiritimati',
  ':/usr/share/zoneinfo/Pacific/Pago_Pago',
  'Europe/Dublin',
  'America/Nuuk',
  'Australia/Lord_Howe',
  'CET-1CEST,M3.5.0,M10.5.0/3',
  'NZST-12NZDT-13,M9.5.0,M4.1.0/3',
  'AAA3BBB,J60/-1,300/26:30',
];

const date = (TZ, words, input = '') =>
  execFileSync('date', words, { env: { PATH: process.env.PATH, TZ }, input, maxBuffer: 2 ** 24 })
    .toString()
    .trim();

/** Every half hour of a leap year, and a time in each month or so of sixty years. */
const TIMES = [
  ...Array.from({ length: 366 * 48 }, (_, i) => Date.UTC(2028, 0, 1) + (i * DAY) / 48),
  ...Array.from({ length: 700 }, (_, i) => Date.UTC(1990, 0, 1) + i * 31 * DAY),
];

test.for(ZONES)('the clock agrees with GNU date when TZ is %j', (TZ, { skip }) => {
  skip(process.platform !== 'linux');
  setLocalZone({ TZ });
  const input = TIMES.map((time) => `@${time / 1000}`).join('\n');
  const theirs = date(TZ, ['-f', '-', '+%FT%T.000Z'], input).split('\n');
  const differing = TIMES.filter((time, i) => time + localZone()(time) !== Date.parse(theirs[i]));
  expect(differing).toEqual([]);
});

async function expectToday({ ngkv, server }, env, zone) {
  await server.seed({ [OSLO]: { metadata_name: 'oslo-1' } });
  const tomorrow = () => new Date(Date.parse(date(zone, ['+%F'])) + DAY).toJSON().slice(0, 10);
  const before = tomorrow();
  await ngkv('agent set oslo-1 --expires +1d', { env });
  expect((await server.dump())[OSLO].metadata_expire_time).toBeOneOf([before, tomorrow()]);
}

test.for(ZONES)('today is the day that date gives when TZ is %j', (TZ, { ngkv, server }) =>
  expectToday({ ngkv, server }, { TZ }, TZ),
);

test.for(['Pacific/Kiritimati', 'Pacific/Pago_Pago'])(
  '%s is known without zone files',
  (TZ, { ngkv, server }) => expectToday({ ngkv, server }, { TZ, TZDIR: ngkv.home }, TZ),
);

test.for(['Asia/Beijing', 'CST', '+08:00', 'AAA-99', 'AAA5BBB', 'Asia', '/dev/null'])(
  'TZ=%s is refused only where the day matters',
  async (TZ, { ngkv, server }) => {
    const store = { [OSLO]: { metadata_name: 'oslo-1', metadata_expire_time: '2030-01-01' } };
    await server.seed(store);
    const env = { TZ };
    for (const words of ['agent set oslo-1 --expires +1d', 'agent renew oslo-1 --from-today -y']) {
      const { code, stderr } = await ngkv(words, { env });
      expect([code, stderr]).toEqual([2, expect.stringContaining(`TZ is "${TZ}"`)]);
    }
    expect(await server.dump()).toEqual(store);
    for (const words of ['agent set oslo-1 --expires 2031-01-01 --json', 'history', 'agent export'])
      expect((await ngkv(words, { env })).code, words).toBe(0);
  },
);
