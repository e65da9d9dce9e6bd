import { DRY_RUN } from '../../src/commands/options';
import { ROOT } from '../../src/commands/root';
import { leavesOf, longFlag } from '../../src/commands/tree';
import { DAY, expect, test } from '../support';

const APPLY = 'apply - --prune';
const stdin = '{version: 1, namespaces: {global: {database_limit_task: 1d}}}';
const STORE = { global: { database_limit_task: 7 * DAY, old: 1 } };

test('--allow approves only its own codes, and the refusal names the others', async ({
  ngkv,
  server,
}) => {
  await server.seed(STORE);
  expect((await ngkv(`${APPLY} --dry-run --json`, { stdin })).json.risk_codes).toEqual([
    'prune',
    'lower-limit',
  ]);
  const refused = await ngkv(`${APPLY} --allow prune --json`, { stdin });
  expect(refused.error).toMatchObject({
    exit: 6,
    hint: expect.stringContaining('--allow lower-limit '),
  });
  expect(await server.dump()).toEqual(STORE);
  expect((await ngkv(`${APPLY} --allow prune,lower-limit`, { stdin })).code).toBe(0);
  expect(await server.dump()).toEqual({ global: { database_limit_task: DAY } });
});

test('a code that does not exist is refused', async ({ ngkv }) => {
  const { error } = await ngkv('ns delete app --allow lower-limits --json');
  expect(error).toMatchObject({ exit: 2, hint: 'Did you mean lower-limit?' });
});

test('every writing command takes --allow', () => {
  const lacking = leavesOf(ROOT).filter(([, { options = [] }]) => {
    const flags = options.map(longFlag);
    return flags.includes(longFlag(DRY_RUN)) && !flags.includes('--allow');
  });
  expect(lacking.map(([name]) => name)).toEqual([]);
});
