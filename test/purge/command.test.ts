import { DAY, expect, LIMA, MINUTE, OSLO, SOME_TOKEN, sandboxTest, TOKYO, test } from '../support';
import { counts, fill, minutes, T0 } from './model';

async function twoAgents(server) {
  fill(server, [OSLO, TOKYO], minutes(0, 7, 9));
  await server.seed({
    [OSLO]: { metadata_name: 'oslo', metadata_tags: ['prod'], database_limit_task: 2 * MINUTE },
    [TOKYO]: { metadata_name: 'tokyo', metadata_tags: ['prod'], database_limit_task: MINUTE },
  });
}
const UNTOUCHED = [6, 6, 6, 6, 3, 3];

sandboxTest('shows the cut-offs, and deletes nothing unconfirmed', async ({ ngkv, server }) => {
  await twoAgents(server);
  const { code, stderr } = await ngkv('limits purge');
  expect(code).toBe(6);
  expect(stderr).toContain(
    'task of oslo: delete rows before 2023-11-14 22:20:20Z (keep 2 minutes)',
  );
  expect(stderr).toContain('cannot be undone');
  expect((await ngkv('limits purge --only task --dry-run --json')).json.tables).toEqual([
    { name: 'task', uuid: OSLO, keep_from: T0 + 7 * MINUTE, deleted: null, status: 'planned' },
    { name: 'task', uuid: TOKYO, keep_from: T0 + 8 * MINUTE, deleted: null, status: 'planned' },
  ]);
  expect(counts(server)).toEqual(UNTOUCHED);
});

sandboxTest(
  'its risk has a code, and JSON has the risk and the notes',
  async ({ ngkv, server }) => {
    await twoAgents(server);
    await server.seed({ global: { database_limit_task: 2 * MINUTE } });
    const purge = 'limits purge --only task --json';
    const { json } = await ngkv(`${purge} --dry-run`);
    expect(json).toMatchObject({
      risks: [expect.stringContaining('cannot be undone')],
      risk_codes: ['purge'],
      notes: [expect.stringContaining('the longer is kept for task of tokyo')],
    });
    const chinese = await ngkv(`${purge} --dry-run`, { env: { NGKV_LANG: 'zh' } });
    expect([chinese.json, chinese.stderr]).toEqual([json, expect.stringContaining('无法撤销')]);
    expect((await ngkv(`${purge} --allow retire`)).code).toBe(6);
    expect(counts(server)).toEqual(UNTOUCHED);
    expect((await ngkv(`${purge} --allow purge`)).json.tables).toMatchObject([
      { deleted: 1 },
      { deleted: 1 },
    ]);
    expect((await ngkv('limits purge --only summary --json')).json.risk_codes).toEqual([]);
  },
);

sandboxTest(
  'reports what it deleted, records the last run, and can run again',
  async ({ ngkv, server }) => {
    await twoAgents(server);
    const { stdout, stderr } = await ngkv('limits purge --yes');
    expect(stdout).toBe(
      `task\t${OSLO}\t2 minutes\t2023-11-14 22:20:20Z\t1\tapplied\ntask\t${TOKYO}\t1 minute\t2023-11-14 22:21:20Z\t2\tapplied\n`,
    );
    expect(stderr).toMatch(/^Deleted 3 rows .*cannot be undone.*SQLite file may not shrink.*\n$/);
    expect(await ngkv('limits purge --yes')).toMatchObject({
      code: 0,
      stderr: expect.stringMatching(/^Deleted 0 rows .*: none was due\.\n$/),
    });
    expect((await ngkv('history --json')).json).toMatchObject([{ changes: [] }]);
  },
);

sandboxTest.for([
  ['--agent oslo', [1, 3]],
  ['--where name=tok* --deleted', [3, 1]],
  ['--where tag=prod', [1, 3]],
  ['--all --deleted', [1, 1]],
  [`--agent ${TOKYO.toUpperCase()}`, [3, 1]],
  ['--where tag=none --allow-empty', [3, 3]],
])('with tokyo deleted, selects by %s', async ([selection, left], { ngkv, server }) => {
  await twoAgents(server);
  server.sandbox.monitoring.agents.set(TOKYO, true);
  expect((await ngkv(`limits purge --max-records 1 --yes ${selection}`)).code).toBe(0);
  expect(
    [OSLO, TOKYO].map((uuid) => server.sandbox.monitoring.times('static', uuid).length),
  ).toEqual(left);
  expect(counts(server).slice(4)).toEqual([3, 3]);
});

sandboxTest.for([
  ['--older-than 30', 2],
  ['--older-than 86400', 2],
  ['--older-than 6M', 2],
  ['--older-than 0 --no-validate', 2],
  ['--older-than=', 2],
  ['--max-records 0', 2],
  ['--max-records 1e3', 2],
  ['--only traffic-snapshot', 2],
  ['--only task,', 2],
  ['--only js-result --agent oslo', 2],
  ['--agent=', 2],
  ['--agent', 2],
  ['oslo', 2],
  ['--agent lima', 3],
  [`--agent ${LIMA}`, 3],
  ['--where tag=none', 3],
])('%s is exit %i', async ([words, code], { ngkv, server }) => {
  await twoAgents(server);
  expect((await ngkv(`limits purge --yes ${words}`)).code).toBe(code);
  expect(counts(server)).toEqual(UNTOUCHED);
});

sandboxTest('an invalid limit is reported, and the rest is purged', async ({ ngkv, server }) => {
  await twoAgents(server);
  await server.seed({
    [TOKYO]: { database_limit_task: 30 },
    global: { database_limit_js_result: SOME_TOKEN },
  });
  const run = await ngkv('limits purge --yes --json');
  expect([run.code, counts(server)]).toEqual([7, [6, 6, 6, 5, 3, 3]]);
  expect(run.error.details).toEqual([
    expect.stringContaining(`${TOKYO}/database_limit_task: 30 is not valid`),
    expect.stringContaining('global/database_limit_js_result: (secret) is not valid'),
  ]);
  expect(run.stdout).not.toContain(SOME_TOKEN);
});

sandboxTest('the largest limit keeps everything', async ({ ngkv, server }) => {
  fill(server, [OSLO], minutes(0, 9));
  await server.seed({ global: { database_limit_task: Number.MAX_SAFE_INTEGER } });
  expect(await ngkv('limits purge')).toMatchObject({
    code: 0,
    stderr: expect.stringContaining('Nothing to purge'),
  });
});

sandboxTest(
  'keeps more than the cap, and says so, when ties cannot be counted',
  async ({ ngkv, server }) => {
    server.sandbox.monitoring.addRows('task', OSLO, [
      ...minutes(0, 1),
      ...Array(10_500).fill(T0 + DAY),
    ]);
    expect((await ngkv('limits purge --max-records 10200 --yes')).stderr).toContain(
      'more rows than --max-records may stay',
    );
    expect(server.sandbox.monitoring.count('task')).toBe(10_502);
  },
);

test('an agent that has never reported has no rows', async ({ ngkv, server }) => {
  await server.seed({ [LIMA]: {} });
  const { code, json } = await ngkv(`limits purge --agent ${LIMA} --older-than 1h --json`);
  expect([code, json.tables.map(({ reason }) => reason)]).toEqual([0, Array(4).fill('no rows')]);
});
