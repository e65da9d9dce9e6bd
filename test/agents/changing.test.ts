import { expect, LIMA, OSLO, sandboxTest, TOKYO, test } from '../support';

const EXPIRY = 'metadata_expire_time';
const IDES = Date.UTC(2027, 2, 15);

test('meta set takes every field, and leaves third parties alone', async ({ ngkv, server }) => {
  await server.seed({ [OSLO]: { metadata_theme: { a: 1 }, metadata_hidden: true } });
  const flags =
    '--name 007 --tags a,b --region no --price 4.99 --price-unit € --price-cycle 90 --expires 2027-03-15 --latitude -33.87 --longitude 10 --no-hidden --order -1 --virtualization kvm';
  expect((await ngkv(`agent meta set ${OSLO} ${flags}`)).code).toBe(0);
  expect((await server.dump())[OSLO]).toEqual({
    metadata_name: '007',
    metadata_tags: ['a', 'b'],
    metadata_region: 'NO',
    metadata_price: 4.99,
    metadata_price_unit: '€',
    metadata_price_cycle: 90,
    [EXPIRY]: '2027-03-15',
    metadata_latitude: -33.87,
    metadata_longitude: 10,
    metadata_hidden: false,
    metadata_order: -1,
    metadata_virtualization: 'kvm',
    metadata_theme: { a: 1 },
  });
});

test('one invalid value, or an option that lacks its value, writes nothing', async ({
  ngkv,
  server,
}) => {
  await server.seed({ [OSLO]: {}, [TOKYO]: { metadata_tags: 'broken' } });
  for (const words of [
    `${OSLO} --name x --region XX`,
    '--all --add-tag x -y',
    `${OSLO} --name --dry-run`,
    `${OSLO} --name --region=JP`,
    `--name --json ${OSLO} ${TOKYO}`,
    `${OSLO} --name a --name b`,
    OSLO,
  ]) {
    expect((await ngkv(`agent meta set ${words}`)).code, words).toBe(2);
  }
  expect(await server.dump()).toEqual({ [OSLO]: {}, [TOKYO]: { metadata_tags: 'broken' } });
});

test('tags are added and removed without touching the others', async ({ ngkv, server }) => {
  await server.seed({ [OSLO]: { metadata_tags: ['a', 'b'] }, [TOKYO]: {}, [LIMA]: {} });
  await ngkv(`agent meta set ${OSLO} ${TOKYO} --add-tag c,a --add-tag d --remove-tag b -y`);
  await ngkv(`agent meta set ${LIMA} --remove-tag b`);
  expect(await server.dump()).toEqual({
    [OSLO]: { metadata_tags: ['a', 'c', 'd'] },
    [TOKYO]: { metadata_tags: ['c', 'a', 'd'] },
    [LIMA]: {},
  });
});

test('meta unset deletes keys', async ({ ngkv, server }) => {
  await server.seed({
    [OSLO]: { metadata_name: 'a', metadata_price: 1, [EXPIRY]: '', metadata_x: 1 },
  });
  expect((await ngkv('agent meta unset a --field pirce')).code).toBe(2);
  expect((await ngkv('agent meta unset a --field price expires --field metadata_x')).code).toBe(0);
  expect(await server.dump()).toEqual({ [OSLO]: { metadata_name: 'a' } });
});

test.for([
  ['its own text', '2020-01-01', 1805068800000, '', '2027-03-15'],
  ['its own empty text', '', undefined, '', '2027-03-15'],
  ['its own number', 1700000000000, '2020-01-01', '', IDES],
  ["another's text", undefined, '', '', '2027-03-15'],
  ['no precedent', undefined, undefined, '', '2027-03-15'],
  ['the option', '', '', ' --expire-format ms', IDES],
])(
  'a date is stored in the form of %s',
  async ([, own, other, flags, stored], { ngkv, server }) => {
    await server.seed({
      [OSLO]: own === undefined ? {} : { [EXPIRY]: own },
      [TOKYO]: other === undefined ? {} : { [EXPIRY]: other },
    });
    await ngkv(`agent meta set ${OSLO} --expires 2027-03-15${flags}`, {
      env: { TZ: 'Pacific/Kiritimati' },
    });
    expect((await server.dump())[OSLO]).toEqual({ [EXPIRY]: stored });
  },
);

test('--expire-format alone converts the dates that are there', async ({ ngkv, server }) => {
  await server.seed({ [OSLO]: { [EXPIRY]: IDES }, [TOKYO]: {} });
  await ngkv('agent meta set --all --expire-format date');
  expect(await server.dump()).toEqual({ [OSLO]: { [EXPIRY]: '2027-03-15' }, [TOKYO]: {} });
});

test("meta copy carries metadata, third parties' keys and limits", async ({ ngkv, server }) => {
  const carried = {
    metadata_name: 'oslo-1',
    metadata_theme: [1],
    [EXPIRY]: IDES,
    database_limit_task: 2592000,
  };
  await server.seed({
    [OSLO]: { ...carried, private: 1 },
    [TOKYO]: { [EXPIRY]: '', metadata_order: 3 },
  });
  expect((await ngkv(`agent meta copy oslo-1 ${LIMA} -y`)).code).toBe(3);
  expect((await ngkv(`agent meta copy oslo-1 ${LIMA} --create-ns`)).code).toBe(6);
  expect((await ngkv(`agent meta copy oslo-1 ${LIMA} --create-ns -y`)).code).toBe(0);
  expect((await ngkv(`agent meta copy ${OSLO} ${TOKYO} -y`)).code).toBe(0);
  expect(await server.dump()).toEqual({
    [OSLO]: { ...carried, private: 1 },
    [LIMA]: carried,
    [TOKYO]: { ...carried, [EXPIRY]: '2027-03-15', metadata_order: 3 },
  });
});

sandboxTest(
  'the location cron is mentioned once, when it is on and matters',
  async ({ ngkv, server }) => {
    await server.seed({ [OSLO]: {}, [TOKYO]: {} });
    const name = 'ip-location-update';
    const cron_type = { server: { js_worker: [name, {}] } };
    const cron = server.sandbox.addCron({ name, enable: false, cron_type });
    const mentions = async (words) => (await ngkv(words)).stderr.split(cron.name).length - 1;
    expect(await mentions('agent meta set --all --region JP -y')).toBe(0);
    cron.enable = true;
    expect(await mentions('agent meta set --all --order 1 -y')).toBe(0);
    expect(await mentions('agent meta set --all --region NO --latitude 1 -y')).toBe(1);
    expect(await mentions(`key set ${OSLO} metadata_longitude 5`)).toBe(1);
  },
);

test('a first date in milliseconds, and a date that moves back, each get a note', async ({
  ngkv,
  server,
}) => {
  await server.seed({ [OSLO]: {} });
  const notes = async (date, flags = '') =>
    (await ngkv(`agent meta set ${OSLO} --expires ${date}${flags}`)).stderr.match(/note: .*/g) ??
    [];
  expect(await notes('2031-01-01', ' --expire-format ms')).toEqual([
    expect.stringContaining('--expire-format date'),
  ]);
  expect(await notes('2031-02-01')).toEqual([]);
  expect(await notes('2031-01-01')).toEqual([expect.stringContaining('takes back any renewal')]);
});
