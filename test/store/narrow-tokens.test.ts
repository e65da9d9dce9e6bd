import { DAY, expect, kvLimit, LIMA, OSLO, TOKYO, test } from '../support';

const TASK = 'database_limit_task';

test('a token that may only write one key can set it', async ({ ngkv, server }) => {
  await server.seed({ global: { motd: 'old', [TASK]: DAY } });
  const env = await server.tokenWith([kvLimit('global', { write: 'motd' }, { write: TASK })]);
  expect((await ngkv('key set global motd new --json', { env })).json.changes).toEqual([
    {
      op: 'set',
      namespace: 'global',
      key: 'motd',
      before_unknown: true,
      after: 'new',
      status: 'applied',
    },
  ]);
  const codes = [];
  for (const words of [
    'key set global other 1',
    'key set global motd x --if-absent',
    'key set global motd x --if-value new',
    'key get global motd',
    'limits set task 7d',
    'limits set task 7d -y',
  ]) {
    codes.push((await ngkv(words, { env })).code);
  }
  expect(codes).toEqual([4, 4, 4, 4, 6, 0]);
  expect(await server.dump()).toEqual({ global: { motd: 'new', [TASK]: 7 * DAY } });
});

test('a token that may only read one key can get it', async ({ ngkv, server }) => {
  await server.seed({ global: { [TASK]: DAY, other: 1 } });
  const env = await server.tokenWith([kvLimit('global', { read: TASK }, { read: 'absent' })]);
  expect((await ngkv(`key get global ${TASK}`, { env })).stdout).toBe(`${DAY}\n`);
  expect((await ngkv('key get global absent', { env })).code).toBe(3);
  expect((await ngkv('limits get --json', { env })).json).toMatchObject([
    { name: 'task', effective: DAY },
  ]);
  expect(await ngkv('key list global', { env })).toMatchObject({
    stdout: `${TASK}\n`,
    stderr: expect.stringContaining('there may be others'),
  });
  for (const words of [
    'ns list',
    'key list app',
    'snapshot-interval get',
    'key del global --prefix o -y',
    'agent list',
  ]) {
    expect((await ngkv(words, { env })).code, words).toBe(4);
  }
});

test("an agent's limit needs confirmation when global's cannot be read", async ({
  ngkv,
  server,
}) => {
  await server.seed({ global: { [TASK]: DAY }, [OSLO]: {} });
  const env = await server.tokenWith([kvLimit(OSLO, { read: '*' }, { write: '*' })]);
  expect((await ngkv(`limits set task 7d --agent ${OSLO}`, { env })).code).toBe(6);
  expect((await ngkv(`limits set task 7d --agent ${OSLO} -y`, { env })).code).toBe(0);
  expect((await ngkv(`limits set task 9d --agent ${OSLO}`, { env })).code).toBe(0);
});

test('only the super token creates, so ngkv creates only what is missing', async ({
  ngkv,
  server,
}) => {
  await server.seed({ global: {} });
  const env = await server.tokenWith([kvLimit('*', { read: '*' }, { write: '*' })]);
  expect((await ngkv('ns create global --if-absent', { env })).code).toBe(0);
  expect((await ngkv('key set global k 1 --create-ns', { env })).code).toBe(0);
  expect((await ngkv('key set app k 1 --create-ns', { env })).code).toBe(4);
  expect(await server.dump()).toEqual({ global: { k: 1 } });
});

test('a token with only metadata rights manages agents', async ({ ngkv, server }) => {
  await server.seed({
    [OSLO]: { metadata_name: 'oslo-1', private: 1 },
    [TOKYO]: { metadata_name: 'tokyo-1' },
  });
  const env = await server.tokenWith([
    kvLimit(
      '*',
      'list_all_namespace',
      { read: 'metadata_*' },
      { write: 'metadata_*' },
      { delete: 'metadata_*' },
    ),
  ]);
  const theme = await server.tokenWith([kvLimit('*', { read: 'metadata_*' })]);
  expect((await ngkv(`agent meta get ${OSLO} --json`, { env: theme })).json.name).toBe('oslo-1');
  expect((await ngkv(`agent meta get ${LIMA}`, { env: theme })).code).toBe(3);
  expect((await ngkv('agent meta set oslo-1 --region no', { env })).code).toBe(0);
  expect((await ngkv('agent meta unset tokyo-1 --field name', { env })).code).toBe(0);
  expect((await ngkv('agent list --columns name,region', { env })).stdout).toBe(
    'oslo-1\tNO\n-\t-\n',
  );
});

test('an agent that the token cannot read is not taken for one with nothing set', async ({
  ngkv,
  server,
}) => {
  await server.seed({ [OSLO]: {}, [TOKYO]: { metadata_name: 'tokyo-1' } });
  const env = await server.tokenWith([
    kvLimit('*', 'list_all_namespace', { write: '*' }),
    kvLimit(OSLO, { read: '*' }),
  ]);
  expect((await ngkv('agent meta set --missing name --name new -y', { env })).code).toBe(4);
  expect((await ngkv('agent meta get tokyo-1', { env })).code).toBe(4);
  expect((await ngkv(`agent meta set ${TOKYO} --expires 2031-01-01`, { env })).stderr).toContain(
    '--expire-format',
  );
  expect((await ngkv(`agent meta set ${TOKYO} --add-tag x`, { env })).code).toBe(4);
  expect((await ngkv(`agent renew ${TOKYO}`, { env })).code).toBe(4);
  expect(await server.dump()).toEqual({ [OSLO]: {}, [TOKYO]: { metadata_name: 'tokyo-1' } });
});

test('a wrong, an expired and a powerless token are exit 4, and told apart', async ({
  ngkv,
  server,
}) => {
  await server.seed({ app: { k: 1 } });
  const cases = [
    [{ NODEGET_TOKEN: 'root|wrong' }, 'does not accept'],
    [{ NODEGET_TOKEN: 'nonsense' }, 'not a NodeGet token'],
    [{ NODEGET_TOKEN: undefined }, 'No token'],
    [
      await server.tokenWith([kvLimit('*', { read: '*' })], { timestamp_to: 1000 }),
      'expired at 1970',
    ],
    [await server.tokenWith([]), 'status'],
  ];
  for (const [env, says] of cases) {
    for (const command of ['key get app k', 'key set app k 2', 'ns create new']) {
      expect(await ngkv(command, { env }), command).toMatchObject({
        code: 4,
        stderr: expect.stringContaining(says),
      });
    }
  }
});

test('doctor gives no all-clear for what the token cannot find', async ({ ngkv, server }) => {
  await server.seed({ global: {}, [OSLO]: { [TASK]: 30 } });
  expect(
    (await ngkv('doctor', { env: await server.tokenWith([kvLimit('*', { read: '*' })]) })).code,
  ).toBe(4);
  const env = await server.tokenWith([kvLimit('global', 'list_all_namespace', { read: '*' })]);
  expect((await ngkv('doctor', { env })).stderr).toContain('the others were not checked');
});
