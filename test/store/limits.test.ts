import { DAY, expect, MINUTE, OSLO, TOKYO, test } from '../support';

const TASK = 'database_limit_task';
const TRAFFIC = 'database_limit_traffic_snapshot';

test.for([
  ['the first limit', {}, {}, 'limits set task 7d', 6],
  ['a shorter one', { [TASK]: 7 * DAY }, {}, 'limits set task 1d', 6],
  ['a shorter one through key set', { [TASK]: 7 * DAY }, {}, `key set global ${TASK} 1d`, 6],
  ['a longer one', { [TASK]: 7 * DAY }, {}, `limits set ${TASK} 30d`, 0],
  ['none any more', { [TASK]: 7 * DAY }, {}, 'limits unset task', 0],
  ['mending one that erases everything', { [TASK]: 0 }, {}, 'limits set task 7d', 0],
  ['replacing one that nobody can read', { [TASK]: 'a week' }, {}, 'limits set task 7d', 6],
  ["an agent's, under global's", { [TASK]: 7 * DAY }, {}, `limits set task 1d --agent ${OSLO}`, 6],
  ["an agent's, over global's", { [TASK]: 7 * DAY }, {}, `limits set task 30d --agent ${OSLO}`, 0],
  [
    "falling back on global's shorter one",
    { [TASK]: DAY },
    { [TASK]: 7 * DAY },
    `limits unset task --agent ${OSLO}`,
    6,
  ],
  ['the same through key del', { [TASK]: DAY }, { [TASK]: 7 * DAY }, `key del ${OSLO} ${TASK}`, 6],
  [
    "falling back on global's longer one",
    { [TASK]: 7 * DAY },
    { [TASK]: DAY },
    `limits unset task --agent ${OSLO}`,
    0,
  ],
  ['traffic, over its default', {}, {}, 'limits set traffic-snapshot 2y', 0],
  ['traffic, under its default', {}, {}, 'limits set traffic-snapshot 30d', 6],
  [
    'traffic, back down to its default',
    { [TRAFFIC]: 730 * DAY },
    {},
    'limits unset traffic-snapshot',
    6,
  ],
  [
    'replacing a static one that nothing enforced',
    { database_limit_static_monitoring: 30 },
    {},
    'limits set static 1m',
    6,
  ],
  [
    'an invalid one, however large',
    { [TASK]: DAY },
    {},
    `key set global ${TASK} 999999999999 --type string --no-validate`,
    6,
  ],
  ['the snapshot interval', {}, {}, 'snapshot-interval set 5m', 0],
])('confirmation for %s', async ([, global, own, command, code], { ngkv, server }) => {
  const before = { global, [OSLO]: own };
  await server.seed(before);
  expect((await ngkv(command)).code).toBe(code);
  if (code === 6) {
    expect(await server.dump()).toEqual(before);
    expect((await ngkv(`${command} --yes`)).code).toBe(0);
  }
  expect(await server.dump()).not.toEqual(before);
});

test('limits get shows what is in force, and where it comes from', async ({ ngkv, server }) => {
  await server.seed({
    global: { [TASK]: 7 * DAY, [TRAFFIC]: '1000', database_limit_dynamic_monitoring: 0 },
    [OSLO]: { [TASK]: DAY },
    [TOKYO]: {},
  });
  const brief = ({ json }) =>
    json.map(({ namespace, name, value, effective, source }) => [
      namespace,
      name,
      value,
      effective,
      source,
    ]);
  expect(brief(await ngkv('limits get --json'))).toEqual([
    ['global', 'static', null, null, 'default'],
    ['global', 'dynamic', 0, null, 'global'],
    ['global', 'summary', null, null, 'default'],
    ['global', 'task', 7 * DAY, 7 * DAY, 'global'],
    ['global', 'crontab-result', null, null, 'default'],
    ['global', 'js-result', null, null, 'default'],
    ['global', 'traffic-snapshot', '1000', 365 * DAY, 'default'],
  ]);
  expect(
    brief(await ngkv('limits get --all --json')).filter(([, name]) => name === 'task'),
  ).toEqual([
    [OSLO, 'task', DAY, DAY, 'agent'],
    [TOKYO, 'task', null, 7 * DAY, 'global'],
  ]);
  expect((await ngkv('limits get')).stderr).toContain('erase the whole table');
});

test('limits set creates global, and reaches agents only through a selection', async ({
  ngkv,
  server,
}) => {
  await server.seed({ [OSLO]: { metadata_tags: ['prod'] }, [TOKYO]: {} });
  expect((await ngkv('limits unset task')).code).toBe(0);
  expect((await ngkv('limits set task 1d -y')).code).toBe(0);
  expect((await ngkv('limits set task 7d --all')).stderr).toContain('changes 2 agents');
  expect((await ngkv('limits set task 7d --where tag=prod')).stderr).toContain('June 2026');
  for (const words of [
    ['task', '9d', '--agent'],
    ['task', '9d', '--agent', ''],
    ['task', '9d', OSLO],
    ['js-result', '9d', '--all'],
    ['tsak', '9d'],
  ]) {
    expect((await ngkv(['limits', 'set', '-y', ...words])).code, words.join(' ')).toBe(2);
  }
  expect(await server.dump()).toEqual({
    global: { [TASK]: DAY },
    [OSLO]: { metadata_tags: ['prod'], [TASK]: 7 * DAY },
    [TOKYO]: {},
  });
});

test('snapshot-interval', async ({ ngkv }) => {
  const get = async () => (await ngkv('snapshot-interval get --json')).json;
  expect(await get()).toMatchObject({ value: null, effective: 15 * MINUTE, source: 'default' });
  expect(await ngkv('snapshot-interval set 17m')).toMatchObject({
    code: 0,
    stderr: expect.stringMatching(/does not divide a day.*16 minutes.*18 minutes/),
  });
  expect((await ngkv('snapshot-interval set 90s')).code).toBe(2);
  expect(await get()).toMatchObject({
    value: 17 * MINUTE,
    effective: 17 * MINUTE,
    source: 'global',
  });
  await ngkv('snapshot-interval unset');
  expect(await get()).toMatchObject({ value: null, source: 'default' });
});

test('that rows will go is said in a dry run, in JSON, under --yes, and for a deleted namespace', async ({
  ngkv,
  server,
}) => {
  await server.seed({ global: { [TASK]: DAY }, [OSLO]: { [TASK]: 7 * DAY } });
  const risk = 'This lowers the task limit (7 days → 1 day), so older rows will be deleted.';
  expect((await ngkv(`ns delete ${OSLO} --dry-run`)).stderr).toContain(risk);
  expect((await ngkv(`limits unset task --agent ${OSLO} --dry-run --json`)).json.risks).toEqual([
    risk,
  ]);
  expect((await ngkv(`limits unset task --agent ${OSLO} --yes`)).stderr).toContain(risk);
});
