import { expect, OSLO, SOME_TOKEN, TOKYO, test } from '../support';

const SECRETS = {
  theme_token: ['hunter2-a'],
  notify_config: { bot: 'hunter2-b' },
  db_password: 'hunter2-c',
  innocent: { deep: [`use ${SOME_TOKEN}`] },
};
const LEAK = new RegExp(`hunter2|${SOME_TOKEN.split(':')[1]}`);

/** Commands that are meant to fail, with their exit codes. Every other must succeed. */
const FAILING = {
  'key set global db_password {hunter2 --dry-run': 2,
  'key set global db_password -hunter2': 2,
  'key set global db_password x --if-value hunter2-guess': 6,
  doctor: 8,
};

test('secret values are shown only on request', async ({ ngkv, server }) => {
  await server.seed({
    global: { ...SECRETS, plain: 1 },
    [TOKYO]: {
      database_limit_task: SOME_TOKEN,
      metadata_price: 1,
      metadata_price_unit: SOME_TOKEN,
      [SOME_TOKEN]: 1,
    },
    'extension-information': { x: { token: 'hunter2-d' } },
    frontend_nodeget: { custom_head: `<script>"${SOME_TOKEN}"</script>` },
    [OSLO]: {
      metadata_name: SOME_TOKEN,
      metadata_api_key: 'hunter2-e',
      metadata_price: SOME_TOKEN,
    },
  });
  for (const command of [
    'key list global --values',
    'key list extension-information --values',
    'key set global db_password hunter2-new --dry-run',
    ...Object.keys(FAILING),
    'key del global theme_token notify_config innocent --dry-run',
    'ns delete global extension-information --dry-run',
    'frontend get',
    'agent list',
    `agent meta get ${OSLO}`,
    `agent meta set ${OSLO} --order 1 --dry-run`,
    'agent cost',
    'limits get --all',
    `key list ${TOKYO}`,
    `ns delete ${TOKYO} --dry-run`,
    'agent export',
    'export',
  ]) {
    for (const flags of ['--verbose', '--json']) {
      const { code, stdout, stderr } = await ngkv(`${command} ${flags}`);
      expect(code, `${command}\n${stderr}`).toBe(FAILING[command] ?? 0);
      expect(stdout + stderr, `${command} ${flags}`).not.toMatch(LEAK);
    }
  }
  expect(await ngkv('key list global --values --json')).toMatchObject({
    stdout: '{"plain":1}\n',
    stderr: expect.stringContaining('Left out 4 secrets'),
  });
  expect((await ngkv('key list global --values --json --secrets')).json).toEqual({
    ...SECRETS,
    plain: 1,
  });
  expect((await ngkv('key get global db_password')).stdout).toBe('hunter2-c\n');
});

test('a token that is typed as an argument is refused and not repeated', async ({ ngkv }) => {
  for (const words of [
    `--token=${SOME_TOKEN} status`,
    `status --url ${SOME_TOKEN}`,
    `status --token-file ${SOME_TOKEN}`,
    `frontend get --token-key ${SOME_TOKEN}`,
    SOME_TOKEN,
  ]) {
    const { code, stdout, stderr } = await ngkv(words);
    expect(code).toBe(2);
    expect(stdout + stderr).not.toMatch(LEAK);
  }
});

test("a deleted namespace that held the connection's token stays masked in the history", async ({
  ngkv,
  server,
}) => {
  await server.seed({ bot: { config: { nodeget: server.token, smtp: 'hunter2' } } });
  await ngkv('ns delete bot --yes');
  expect((await ngkv('history --json')).json[0].changes[0].before.config).toBe('(secret)');
});

test("an agent's name that comes from !env does not head a plan", async ({ ngkv, server }) => {
  await server.seed({ [OSLO]: { metadata_name: 'hunter2-name' } });
  const stdin = `{version: 1, namespaces: {${OSLO}: {metadata_name: !env NAME, x: 1}}}`;
  expect((await ngkv('diff -', { stdin, env: { NAME: 'hunter2-name' } })).stdout).toMatch(
    new RegExp(`^${OSLO}\\n`),
  );
});
