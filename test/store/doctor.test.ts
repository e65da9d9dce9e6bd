import {
  DAY,
  expect,
  LIMA,
  OSLO,
  SOME_TOKEN,
  sandboxTest,
  TOKYO,
  test,
  uuidNumber,
} from '../support';
import { NGKV_IN_SHELL, start } from '../support/cli';

const TABLES = [
  'static_monitoring',
  'dynamic_monitoring',
  'dynamic_monitoring_summary',
  'task',
  'crontab_result',
  'js_result',
];
const LIMITS = Object.fromEntries(TABLES.map((table) => [`database_limit_${table}`, 7 * DAY]));

sandboxTest('a healthy server has no findings', async ({ ngkv, server }) => {
  server.sandbox.seed(
    OSLO,
    Object.entries({
      metadata_name: 'oslo-1',
      metadata_expire_time: '',
      metadata_os: 'x',
      metadata_note: 'x',
      metadata_traffic_limit: 1,
    }),
  );
  await server.seed({ global: { ...LIMITS, inited: true }, app: { title: 1 }, '': { '': 1 } });
  expect(await ngkv('doctor --json')).toEqual({ code: 0, stdout: '{"findings":[]}\n', stderr: '' });
});

sandboxTest(
  'doctor finds each kind of trouble, with what erases data first',
  async ({ ngkv, server }) => {
    const [deleted, bare] = [uuidNumber(1), uuidNumber(2)];
    for (const uuid of [OSLO, TOKYO, deleted, bare])
      server.sandbox.monitoring.agents.set(uuid, uuid === deleted);
    const { database_limit_js_result: _, ...limits } = LIMITS;
    await server.seed({
      global: {
        ...limits,
        database_limit_dynamic_monitoring: 30,
        database_limit_crontab_result: 2592000,
        traffic_snapshot_interval: '60000',
      },
      [OSLO]: {
        metadata_name: 'twin',
        metadata_region: 'UK',
        metadata_regoin: 'JP',
        metadata_expire_time: '2027-03-15',
        database_limit_task: DAY,
      },
      [TOKYO]: {
        metadata_name: 'twin',
        metadata_expire_time: 1805068800000,
        metadata_x: SOME_TOKEN,
        database_limit_js_result: DAY,
      },
      [deleted]: { metadata_name: 'twin' },
      [LIMA]: { metadata_name: 'lima-1' },
      [LIMA.toUpperCase()]: {},
      app: { metadata_name: 'x' },
    });
    const { code, json } = await ngkv('doctor --json');
    expect(code).toBe(8);
    const expected = [
      ['error', 'global', 'database_limit_dynamic_monitoring', 'erase the whole table'],
      ['error', OSLO, 'metadata_region', 'Did you mean GB'],
      ['error', TOKYO, 'metadata_x', 'public'],
      ['error', 'global', 'traffic_snapshot_interval', 'uses the default'],
      ['error', LIMA.toUpperCase(), null, 'upper case'],
      ['warning', OSLO, 'metadata_regoin', 'misspelling of metadata_region'],
      ['warning', 'app', 'metadata_name', 'no effect'],
      ['warning', TOKYO, 'database_limit_js_result', 'no effect'],
      ['warning', 'global', 'database_limit_crontab_result', 'looks like seconds'],
      ['warning', deleted, null, 'was deleted'],
      ['warning', LIMA, null, 'never reported'],
      ['warning', bare, null, 'no metadata'],
      ['warning', OSLO, 'metadata_name', 'duplicate name'],
      ['warning', TOKYO, 'metadata_name', 'duplicate name'],
      ['warning', TOKYO, 'metadata_expire_time', 'mixed forms'],
      ['warning', OSLO, 'database_limit_task', 'conflicts'],
      ['info', 'global', 'database_limit_js_result', 'no limit'],
    ];
    expect(json.findings).toMatchObject(
      expected.map(([severity, namespace, key, says]) => ({
        severity,
        namespace,
        key,
        message: expect.stringContaining(says),
        fix: expect.stringMatching(/^ngkv /),
      })),
    );
  },
);

test('--fix applies only what has one meaning', async ({ ngkv, server }) => {
  const doubtful = {
    metadata_region: 'UK',
    metadata_price: '1，299',
    metadata_tags: 'a,b',
    metadata_expire_time: '20270-03-15',
    metadata_hidden: null,
    database_limit_task: '604800000',
  };
  await server.seed({
    [OSLO]: {
      metadata_region: 'jp',
      metadata_hidden: 'false',
      metadata_price: '4.99',
      metadata_name: 7,
      metadata_tags: 'prod',
    },
    [TOKYO]: doubtful,
  });
  expect((await ngkv('doctor --fix --dry-run --json')).json.changes).toHaveLength(5);
  const { code, json } = await ngkv('doctor --fix --json');
  expect([code, json.findings.filter(({ severity }) => severity === 'error').length]).toEqual([
    8, 6,
  ]);
  expect(await server.dump()).toEqual({
    [OSLO]: {
      metadata_region: 'JP',
      metadata_hidden: false,
      metadata_price: 4.99,
      metadata_name: '7',
      metadata_tags: ['prod'],
    },
    [TOKYO]: doubtful,
  });
});

test('the commands that doctor gives do mend, whatever the names', async ({ ngkv, server }) => {
  const hostile = "-it's $(touch ran) `x`";
  await server.seed({
    [hostile]: { metadata_name: 'x' },
    [OSLO.toUpperCase()]: { metadata_name: 'oslo-1' },
    [TOKYO]: { metadata_regoin: 'JP' },
  });
  const fixes = (await ngkv('doctor --json')).json.findings
    .filter(({ message }) => /no effect|upper case|misspelling/.test(message))
    .map(({ fix }) => fix);
  const script = `ngkv() { if [ $1 = ns ]; then set -- "$@" --yes; fi; ${NGKV_IN_SHELL} "$@"; }\n${fixes.join('\n')}`;
  expect(
    await start('bash', ['-ec', script], { env: ngkv.env, cwd: ngkv.home }).done,
  ).toMatchObject({ code: 0 });
  expect(await server.dump()).toEqual({
    [hostile]: {},
    [OSLO]: { metadata_name: 'oslo-1' },
    [TOKYO]: { metadata_region: 'JP' },
  });
});
