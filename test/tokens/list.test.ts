import { expect, sandboxTest as test, uuidNumber } from '../support';
import { inTerminal } from '../support/terminal';

test("a terminal counts agents' own tokens, unless one reaches further", async ({
  ngkv,
  server,
}) => {
  for (const n of [1, 2, 3]) {
    const scopes = [n === 3 ? 'global' : { agent_uuid: uuidNumber(n) }];
    const token_limit = [{ scopes, permissions: [{ static_monitoring: 'write' }] }];
    server.sandbox.tokens.create({ username: `[agent]:${uuidNumber(n)}`, token_limit });
  }
  const screen = await inTerminal(ngkv, 'token list').sees("And 2 agents' own tokens");
  expect(screen.match(/\[agent\]:\S+/g)).toEqual([`[agent]:${uuidNumber(3)}`]);
  const all = await inTerminal(ngkv, 'token list --all').sees('the super token');
  expect(all.match(/\[agent\]/g)).toHaveLength(3);
  expect((await ngkv('token list')).stdout.match(/\[agent\]/g)).toHaveLength(3);
});
