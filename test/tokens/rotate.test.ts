import { expect, kvLimit, OSLO, sandboxTest, TOKYO, test } from '../support';
import { losingReplies } from '../support/proxy';
import { shell } from '../support/shell';
import { infoOf, keyOf, works } from './support';

const LIMITS = [kvLimit('global', { read: '*' })];

test('rotate asks, and then ends the old secret and password but nothing else', async ({
  server,
  ngkv,
}) => {
  const username = `job-${Date.now()}`;
  const { NODEGET_TOKEN: old } = await server.tokenWith(LIMITS, { username, password: 'leaked' });
  const before = await infoOf(server, keyOf(old));
  const waysIn = () => Promise.all([old, `${username}|leaked`].map((each) => works(server, each)));
  expect(await ngkv(`token rotate ${username}`)).toMatchObject({ code: 6, stdout: '' });
  expect(await waysIn()).toEqual([true, true]);
  const { code, stdout } = await ngkv(`token rotate ${username} --allow rotate-token`);
  expect(code).toBe(0);
  expect(await waysIn()).toEqual([false, false]);
  expect(await server.call('token_get', { token: stdout.trim() })).toEqual(before);
  const id = (await ngkv('history --json')).json[0].id;
  const entry = await ngkv(`history ${id}`);
  expect(entry.stdout + entry.stderr).toContain(`gave the token ${keyOf(old)} a new secret`);
});

test('a token with no name has no password to replace', async ({ server, ngkv }) => {
  const key = keyOf((await server.tokenWith(LIMITS)).NODEGET_TOKEN);
  const { json } = await ngkv(`token rotate ${key} --yes --json`);
  expect(json).toMatchObject({ key, steps: [{ op: 'rotate-token', status: 'applied' }] });
  expect(await works(server, json.token)).toBe(true);
});

sandboxTest(
  "it refuses the super token, a theme's and agents', and says what to do",
  async ({ server, ngkv }) => {
    const reporting = async (...uuids) =>
      (
        await server.tokenWith([
          {
            scopes: uuids.map((agent_uuid) => ({ agent_uuid })),
            permissions: [{ static_monitoring: 'write' }],
          },
        ])
      ).NODEGET_TOKEN;
    const theme = (await server.tokenWith(LIMITS)).NODEGET_TOKEN;
    await server.seed({ global: { theme_token: { visitor_monitor_only: theme } } });
    for (const [token, advice] of [
      [server.token, 'nodeget-server roll-super-token'],
      [theme, 'give the theme another token'],
      [await reporting(OSLO), `ngkv agent reissue ${OSLO}`],
      [await reporting(OSLO, TOKYO), 'its own token'],
    ]) {
      expect(await ngkv(`token rotate ${keyOf(token)} --yes`)).toMatchObject({
        code: 6,
        stderr: expect.stringContaining(advice),
      });
      expect(await works(server, token)).toBe(true);
    }
  },
);

sandboxTest(
  'after a lost reply or a full disk, the token stays and can be rotated again',
  async ({ server, ngkv }) => {
    const key = keyOf((await server.tokenWith(LIMITS)).NODEGET_TOKEN);
    const proxy = await losingReplies(server, 'token_roll_token_secret');
    const again = {
      code: 7,
      stdout: '',
      stderr: expect.stringContaining(`ngkv token rotate ${key}`),
    };
    expect(await ngkv(`token rotate ${key} --yes`, { env: proxy.env })).toMatchObject(again);
    expect(proxy.methods().filter((each) => each === 'token_roll_token_secret')).toHaveLength(1);
    expect(await shell(ngkv, `ngkv token rotate ${key} --yes >/dev/full`)).toMatchObject(again);
    expect((await infoOf(server, key)).token_limit).toEqual(LIMITS);
  },
);
