import {
  DAY,
  expect,
  LIMA,
  OSLO,
  proxyTo,
  SOME_TOKEN,
  sandboxTest,
  TOKYO,
  test,
  uuidNumber,
  wavesTo,
} from '../support';
import { inTerminal } from '../support/terminal';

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
  server.sandbox.monitoring.report(OSLO);
  await server.seed({ global: { ...LIMITS, inited: true }, app: { title: 1 }, '': { '': 1 } });
  expect(await ngkv('doctor --json')).toEqual({ code: 0, stdout: '{"findings":[]}\n', stderr: '' });
});

sandboxTest(
  'doctor finds each kind of trouble, with what erases data first',
  async ({ ngkv, server }) => {
    const [deleted, bare] = [uuidNumber(1), uuidNumber(2)];
    for (const uuid of [OSLO, TOKYO, bare]) server.sandbox.monitoring.report(uuid);
    server.sandbox.monitoring.agents.set(deleted, true);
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
      ['warning', TOKYO, 'metadata_expire_time', '1 agent has it as text'],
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

const findingsOf = async (ngkv, options?) => (await ngkv('doctor --json', options)).json.findings;

test('each invalid limit is said to do what it does', async ({ ngkv, server }) => {
  const cases = [
    [0, 'can erase'],
    [null, 'can erase'],
    ['', 'can erase'],
    [-5, 'can erase'],
    ['30', 'can erase'],
    ['604800000', 'reads it as milliseconds'],
    ['30d', 'deletes nothing'],
    [0.5, 'deletes nothing'],
    [[], 'not known'],
  ];
  const agents = cases.map(([value], i) => [uuidNumber(i), { database_limit_task: value }]);
  await server.seed({
    ...Object.fromEntries(agents),
    global: { database_limit_static_monitoring: 0 },
  });
  const errors = (await findingsOf(ngkv)).filter(({ severity }) => severity === 'error');
  const said = (name) => errors.find(({ namespace }) => namespace === name).message;
  const notes = (await ngkv('limits get --all')).stderr;
  for (const [i, [, harm]] of cases.entries()) {
    expect(said(uuidNumber(i))).toContain(harm);
    expect(said(uuidNumber(i)).includes('erase')).toBe(harm === 'can erase');
    expect(notes).toContain(said(uuidNumber(i)));
  }
  expect(said('global')).toContain('No worker enforces');
  expect(errors.findLastIndex(({ message }) => message.includes('erase'))).toBe(4);
});

test('--fix turns the digits that the dashboard stores into a day', async ({ ngkv, server }) => {
  await server.seed({ [OSLO]: { metadata_expire_time: '1805068800000' } });
  expect([(await ngkv('doctor')).code, (await ngkv('doctor --fix')).code]).toEqual([8, 0]);
  expect(await server.dump()).toEqual({ [OSLO]: { metadata_expire_time: '2027-03-15' } });
});

test.for([
  [{ global: { inited: true } }, 0],
  [{ global: { cost_base_currency: 'USD' } }, 1],
  [{ 'extension-information': {} }, 1],
  [{ [TOKYO]: { metadata_expire_time: 'NaN-NaN-NaN' } }, 1],
])('milliseconds beside %j get %i warnings', async ([others, count], { ngkv, server }) => {
  await server.seed({ [OSLO]: { metadata_expire_time: 1805068800000 }, ...others });
  const warnings = (await findingsOf(ngkv)).filter(({ fix }) => fix.includes('--expire-format'));
  expect(warnings).toHaveLength(count);
});

sandboxTest('silent agents are found in two round trips', async ({ ngkv, server }) => {
  const agents = [
    [6, { metadata_price: 5 }],
    [8, { metadata_price: 5, metadata_expire_time: '2999-01-01' }],
    [45, { metadata_price: 5, metadata_expire_time: '2020-01-01' }],
    [undefined, { metadata_price: 5 }],
  ];
  for (const [i, [days, values]] of agents.entries()) {
    await server.seed({ app: {}, [uuidNumber(i)]: { metadata_name: `a${i}`, ...values } });
    if (days) server.sandbox.monitoring.report(uuidNumber(i), { time: Date.now() - days * DAY });
    else server.sandbox.monitoring.agents.set(uuidNumber(i), false);
  }
  const proxy = await wavesTo(server);
  const warnings = (await findingsOf(ngkv, proxy)).filter(({ severity }) => severity !== 'info');
  expect(warnings.map(({ fix, message }) => [fix, message.includes('still pay for')])).toEqual([
    [`ngkv agent retire ${uuidNumber(1)}`, true],
    [`ngkv agent retire ${uuidNumber(2)}`, false],
    [`ngkv agent retire ${uuidNumber(3)}`, true],
  ]);
  expect(warnings[1].message).toMatch(/^a2 has not reported for 45 days. If .* retire the agent.$/);
  expect(proxy.waves()).toBe(2);
});

test('JSON and rows are in English in every language', async ({ ngkv, server }) => {
  await server.seed({ global: { database_limit_task: 0 }, [OSLO]: { metadata_region: 'jp' } });
  for (const command of ['doctor', 'doctor --json']) {
    const chinese = await ngkv(command, { env: { NGKV_LANG: 'zh' } });
    expect(chinese.stdout).toBe((await ngkv(command)).stdout);
    if (command === 'doctor') expect(chinese.stderr).toContain('2 个错误');
  }
});

sandboxTest(
  'a terminal gets like findings together, and the worst last',
  async ({ ngkv, server }) => {
    for (const [i, hostname] of ['vps-a', 'vps-b'].entries())
      server.sandbox.monitoring.report(uuidNumber(i), { hostname });
    await server.seed({
      global: { database_limit_task: 0 },
      [uuidNumber(0)]: { metadata_region: 'jp' },
      [uuidNumber(1)]: { metadata_order: 1 },
    });
    const screen = await inTerminal(ngkv, 'doctor').sees('2 errors, 2 warnings, 5 info.');
    expect(screen.match(/^(info|warning|error) .*/gm)).toEqual([
      'info in 5 places',
      'warning in 2 places',
      'error vps-a/metadata_region',
      'error global/database_limit_task',
    ]);
    expect(screen).toMatch(
      /none to show for it.\n +vps-a, vps-b\n +fix all: ngkv agent set --missing name --name-from-host/,
    );
    expect((await ngkv('doctor')).stdout).toMatch(
      /^error\tglobal\tdatabase_limit_task\t[^\t]+\tngkv /,
    );
  },
);

test('long runs of spaces are reported in short', async ({ ngkv, server }) => {
  const spaces = ' '.repeat(120_000);
  const keys = ['region', 'price', 'price_cycle', 'expire_time', 'hidden', 'latitude'];
  const agents = [spaces, `1${spaces}x`].map((text, i) => [
    uuidNumber(i),
    Object.fromEntries(keys.map((key) => [`metadata_${key}`, text])),
  ]);
  await server.seed(Object.fromEntries(agents));
  const { code, stdout } = await ngkv('doctor');
  expect([code, stdout.match(/^error/gm).length]).toEqual([8, 12]);
  expect(stdout.length).toBeLessThan(10_000);
});

test('what the server cannot read is a finding, and stops nothing', async ({ ngkv, server }) => {
  await server.seed({ app: { big: 1 }, 'a*b': {}, [OSLO]: { big: 1, metadata_region: 'jp' } });
  const decoding = { code: 999, message: 'error occurred while decoding column "value"' };
  function errorFor({ method, params }) {
    const items = params?.namespace_key ?? (params?.namespace ? [params] : []);
    if (items.some(({ namespace }) => namespace === 'a*b'))
      return { code: 108, message: 'Invalid' };
    const isSpoilt = ({ namespace, key = '' }) =>
      ['app', OSLO].includes(namespace) && (key === 'big' || key.endsWith('*'));
    return method.startsWith('kv_get') && items.some(isSpoilt) ? decoding : undefined;
  }
  const proxy = await proxyTo(server, async ({ calls, forward }) => {
    const replies = [JSON.parse(await forward())].flat().map((reply) => {
      const error = errorFor(calls.find(({ id }) => id === reply.id));
      return error ? { jsonrpc: '2.0', id: reply.id, error } : reply;
    });
    return JSON.stringify(replies);
  });
  const { json, stderr } = await ngkv('doctor --json', proxy);
  expect(stderr).toBe('');
  expect(json.findings.map(({ fix }) => fix)).toEqual(
    expect.arrayContaining([
      `ngkv key del ${OSLO} big`,
      `ngkv key set ${OSLO} metadata_region JP`,
      'ngkv key del app big',
      "ngkv ns rename 'a*b' a_b",
    ]),
  );
});
