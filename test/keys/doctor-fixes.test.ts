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

const [TOKEN_KEY, SECRET] = SOME_TOKEN.split(':');
const FILLED = { DURATION: '90d', CODE: 'GB', NAME: 'new-$RANDOM$RANDOM', SECRET };

/** Runs the fix of each wanted finding in a shell, as someone who fills it in and confirms. */
async function runFixes(ngkv, isWanted) {
  const wanted = async () => {
    const { json, stdout } = await ngkv('doctor --json');
    expect(stdout).not.toContain(SECRET);
    return json.findings.filter(isWanted);
  };
  const fixes = (await wanted()).map(({ fix }) =>
    fix.replace(/\b(DURATION|CODE|NAME|SECRET)\b/g, (word) => FILLED[word]),
  );
  const confirming = `ngkv() { ${NGKV_IN_SHELL} $1 $2 --yes "\${@:3}"; }`;
  const script = [confirming, ...fixes.map((fix) => `${fix} || exit`)].join('\n');
  const { code, stderr } = await start('bash', ['-c', script], { env: ngkv.env, cwd: ngkv.home })
    .done;
  expect(code, stderr).toBe(0);
  expect(await wanted()).toEqual([]);
}

const isNotOfAgents = ({ severity, message }) =>
  severity !== 'info' && !message.includes('never reported');

test('the fix for an upper-case namespace keeps every live value', async ({ ngkv, server }) => {
  await server.seed({
    [OSLO]: { metadata_name: 'live', metadata_price: 5 },
    [OSLO.toUpperCase()]: { metadata_name: 'stale', metadata_order: 3, database_limit_task: 0 },
    [TOKYO.toUpperCase()]: { metadata_name: 'tokyo-1', private_remark: 'x' },
    [LIMA.toUpperCase()]: { metadata_name: 'lima-1', metadata_hidden: 'maybe' },
  });
  expect((await ngkv('doctor')).stdout).toContain('already: database_limit_task, metadata_name.');
  await runFixes(ngkv, isNotOfAgents);
  expect(await server.dump()).toEqual({
    [OSLO]: { metadata_name: 'live', metadata_price: 5, metadata_order: 3 },
    [TOKYO]: { metadata_name: 'tokyo-1', private_remark: 'x' },
    [LIMA]: { metadata_name: 'lima-1' },
  });
});

test('the fixes for keys keep values, and overwrite none', async ({ ngkv, server }) => {
  await server.seed({
    [OSLO]: {
      metadata_regoin: 'JP',
      metadata_region: 'NO',
      metadata_pirce: 4.99,
      metadata_hiden: 'true',
      metadata_expire_tiem: '2030-01-01',
      metadata_expire_time: '',
      metadata_password: 'public',
      private_password: 'private',
      metadata_remark: { token: 'abc' },
    },
    [TOKYO]: { metadata_region: 'UK', metadata_latitude: '-33.9', database_limit_js_result: DAY },
    global: { database_limit_task: 0, database_limit_js_result: 86400 },
  });
  await runFixes(ngkv, isNotOfAgents);
  expect(await server.dump()).toEqual({
    [OSLO]: {
      metadata_region: 'NO',
      metadata_price: 4.99,
      metadata_hidden: true,
      metadata_expire_time: '2030-01-01',
      private_password: 'private',
      private_password_2: 'public',
      private_remark_2: { token: 'abc' },
    },
    [TOKYO]: { metadata_region: 'GB', metadata_latitude: -33.9 },
    global: { database_limit_task: 90 * DAY, database_limit_js_result: 90 * DAY },
  });
});

test('the fixes for names work, whatever the names', async ({ ngkv, server }) => {
  const hostile = "-it's $(touch ran) `x`";
  await server.seed({
    [hostile]: { metadata_name: 'x' },
    '-a*': { a: 1 },
    '-a_': { a: 2 },
    [SOME_TOKEN]: { a: 3 },
    app: { [SOME_TOKEN]: 4, [TOKEN_KEY]: 5 },
  });
  await runFixes(ngkv, isNotOfAgents);
  expect(await server.dump()).toEqual({
    [hostile]: {},
    '-a_': { a: 2 },
    '-a__2': { a: 1 },
    [TOKEN_KEY]: { a: 3 },
    app: { [TOKEN_KEY]: 5, [`${TOKEN_KEY}_2`]: 4 },
  });
});

sandboxTest('the fixes for agents and limits leave nothing to find', async ({ ngkv, server }) => {
  const { monitoring } = server.sandbox;
  const [nameless, sameHost, deleted, silent] = [1, 2, 3, 4].map(uuidNumber);
  for (const uuid of [OSLO, TOKYO]) monitoring.report(uuid);
  monitoring.report(nameless, { hostname: 'vps-1' });
  monitoring.report(sameHost, { hostname: 'twin' });
  monitoring.report(silent, { time: Date.now() - 45 * DAY });
  monitoring.agents.set(deleted, true);
  await server.seed({
    global: { database_limit_task: 7 * DAY, cost_base_currency: 'USD' },
    [OSLO]: { metadata_name: 'twin', metadata_expire_time: 1805068800000 },
    [TOKYO]: { metadata_name: 'twin', database_limit_task: DAY },
    [deleted]: { metadata_name: 'old' },
    [silent]: { metadata_name: 'dead' },
  });
  await runFixes(ngkv, () => true);
  const named = { metadata_name: expect.stringMatching(/^new-/) };
  const { global, ...agents } = await server.dump();
  expect(global.database_limit_task).toBe(7 * DAY);
  expect(agents).toEqual({
    [OSLO]: { ...named, metadata_expire_time: '2027-03-15' },
    [TOKYO]: named,
    [nameless]: { metadata_name: 'vps-1' },
    [sameHost]: named,
  });
});
