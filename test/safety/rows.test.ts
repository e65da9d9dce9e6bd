import { counts, fill, minutes, T0 } from '../purge/model';
import { DAY, expect, kvLimit, MINUTE, OSLO, sandboxTest, TOKYO, test } from '../support';

const SUMMARY = 'database_limit_dynamic_monitoring_summary';
const limits = (global, own) => ({
  global: global === undefined ? {} : { [SUMMARY]: global },
  [OSLO]: { metadata_name: 'oslo', ...(own !== undefined && { [SUMMARY]: own }) },
});

sandboxTest.for([
  [9 * MINUTE, 2 * MINUTE, '', 0, 3],
  [2 * MINUTE, 9 * MINUTE, '', 0, 3],
  [9 * MINUTE, 2 * MINUTE, ' --prefer agent', 0, 2],
  [2 * MINUTE, 9 * MINUTE, ' --prefer global', 0, 2],
  [undefined, 2 * MINUTE, ' --prefer global', 0, 2],
  [0, 2 * MINUTE, '', 2, 3],
  [86400, undefined, '', 2, 3],
  [undefined, 86400, '', 2, 3],
])(
  'global %j and the agent %j: purge%s exits %i and keeps %i',
  async ([global, own, flag, code, left], { ngkv, server }) => {
    fill(server, [OSLO], minutes(0, 7, 9));
    await server.seed(limits(global, own));
    const run = await ngkv(`limits purge --only summary --yes${flag}`);
    expect([run.code, counts(server)[2]]).toEqual([code, left]);
    expect(/the longer is kept/.test(run.stderr)).toBe(code === 0 && !flag);
  },
);

test.for([
  ['limits unset summary', 90 * DAY, 7 * DAY, 6],
  [`key del global ${SUMMARY}`, 90 * DAY, 7 * DAY, 6],
  ['limits unset summary', 90 * DAY, 0, 6],
  ['limits unset summary', 7 * DAY, 90 * DAY, 0],
  ['limits unset summary', 7 * DAY, undefined, 0],
  ['limits set summary 30d', 90 * DAY, 7 * DAY, 6],
  ['limits set summary 5d --agent oslo', 90 * DAY, 7 * DAY, 6],
  ['limits set summary 9d --agent oslo', 90 * DAY, 7 * DAY, 0],
])(
  '%s with global at %i and the agent at %j exits %i',
  async ([command, global, own, code], { ngkv, server }) => {
    await server.seed(limits(global, own));
    expect((await ngkv(command)).code).toBe(code);
  },
);

test("a token that cannot see every agent is asked before it unsets global's limit", async ({
  ngkv,
  server,
}) => {
  await server.seed(limits(90 * DAY, 7 * DAY));
  const env = await server.tokenWith([kvLimit('global', { read: '*' }, { delete: '*' })]);
  expect(await ngkv('limits unset summary', { env })).toMatchObject({
    code: 6,
    stderr: expect.stringContaining('may lower'),
  });
});

test("an agent's limit is judged against what the same plan does to global", async ({
  ngkv,
  server,
}) => {
  const risks = async (global, own) => {
    const manifest = JSON.stringify({ version: 1, namespaces: limits(global, own) });
    return (await ngkv('diff - --prune --json', { stdin: manifest })).json.risks.filter((risk) =>
      /lower/.test(risk),
    );
  };
  await server.seed(limits(7 * DAY, 30 * DAY));
  expect(await risks(90 * DAY, undefined)).toEqual([]);
  expect(await risks(14 * DAY, undefined)).toEqual([
    expect.stringContaining('(30 days → 14 days)'),
  ]);
});

test.for([30 * DAY, 0])(
  "limits get shows global's %i beside the agent's",
  async (global, { ngkv, server }) => {
    await server.seed(limits(global, 90 * DAY));
    const rows = (await ngkv('limits get --agent oslo --json')).json;
    expect(rows.find(({ name }) => name === 'summary')).toMatchObject({
      value: 90 * DAY,
      global,
      conflict: true,
    });
    expect(rows.filter(({ conflict }) => conflict)).toHaveLength(1);
    const { stdout, stderr } = await ngkv('limits get --agent oslo');
    expect(stdout).toContain(`summary\t${90 * DAY}\t${90 * DAY}\tagent\t${global}\n`);
    expect(stderr).toContain('either may apply');
  },
);

test('setting a limit in global names those who differ, and a command that makes them follow', async ({
  ngkv,
  server,
}) => {
  await server.seed({
    ...limits(30 * DAY, 30 * DAY),
    [TOKYO]: { metadata_name: 'tokyo', [SUMMARY]: 90 * DAY },
  });
  const { stderr } = await ngkv('limits set summary 90d');
  const [, names, command] = /prefer: (.*)\. To make them follow global: ngkv (.*)/.exec(stderr);
  expect(names).toBe('oslo');
  expect((await ngkv(`${command} --yes`)).code).toBe(0);
  expect((await ngkv('limits get --all --json')).json.filter(({ conflict }) => conflict)).toEqual(
    [],
  );
});

test('the static limit is said to delete only through purge', async ({ ngkv }) => {
  expect((await ngkv('limits set static 30d')).stderr).toContain('`limits purge` would delete');
});

sandboxTest.for(['tag=', 'tag!=', 'tag= ', 'tag=a,', 'price<'])(
  '--where %j purges nothing',
  async (where, { ngkv, server }) => {
    fill(server, [OSLO], minutes(0, 9));
    const { code } = await ngkv([
      'limits',
      'purge',
      '--older-than',
      '1m',
      '--yes',
      '--where',
      where,
    ]);
    expect([code, counts(server)]).toEqual([2, [2, 2, 2, 2, 2, 2]]);
  },
);

sandboxTest.for([
  ['all fields', undefined, [0, 9]],
  ['only cpu', [{ read: 'cpu' }, 'delete'], [0, 3, 6, 9]],
])(
  'purge keeps the static row that is current, with a token that reads %s',
  async ([, rights, kept], { ngkv, server }) => {
    const { monitoring } = server.sandbox;
    for (const minute of [-3, 0, 3, 6, 9])
      monitoring.report(OSLO, { time: T0 + minute * MINUTE, os: `release ${minute}` });
    // A rollback: the server skips this report, and only its memory moves on.
    monitoring.report(OSLO, { time: T0 + 20 * MINUTE, os: 'release 0' });
    const permissions = [
      { monitoring_uuid: 'list' },
      ...(rights ?? []).map((right) => ({ static_monitoring: right })),
    ];
    const env = rights && (await server.tokenWith([{ scopes: ['global'], permissions }]));
    expect((await ngkv('limits purge --only static --older-than 1m --yes', { env })).code).toBe(0);
    expect(monitoring.times('static', OSLO)).toEqual(minutes(...(rights ? [-3] : []), ...kept));
  },
);

sandboxTest('the scope {js_worker: "*"} may purge js-result', async ({ ngkv, server }) => {
  fill(server, [OSLO], minutes(0, 9));
  const permissions = [{ js_result: { read: '*' } }, { js_result: { delete: '*' } }];
  const env = await server.tokenWith([{ scopes: [{ js_worker: '*' }], permissions }]);
  const { code } = await ngkv('limits purge --only js-result --older-than 1m --yes', { env });
  expect([code, counts(server)[5]]).toEqual([0, 1]);
});
