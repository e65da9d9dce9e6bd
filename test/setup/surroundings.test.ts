import { main } from '../../src/cli/main';
import { processSurroundings } from '../../src/core/surroundings';
import { history } from '../history/disk';
import { expect, test } from '../support';

test('main takes its streams, variables and clock from what it is given', async ({
  ngkv,
  server,
}) => {
  await server.seed({ app: {} });
  const written = { 1: '', 2: '' };
  const time = Date.now() - 3_600_000;
  const given = {
    ...processSurroundings(),
    env: ngkv.env,
    kindOf: () => 'pipe',
    write(descriptor, text) {
      written[descriptor] += text;
    },
    now: () => time,
  };
  expect(await main(['key', 'set', 'app', 'a', '1'], given)).toBe(0);
  expect(await main(['key', 'get', 'app', 'a'], given)).toBe(0);
  expect(Object.values(written)).toEqual(['1\n', expect.stringContaining('Applied')]);
  expect(Date.parse((await history(ngkv))[0].time)).toBe(time);
});

test('a NODEGET_TOKEN that a context overrides is noted', async ({ ngkv, server }) => {
  await ngkv(`context add prod --url ${server.url} --token-file ${ngkv.file('t', server.token)}`);
  const run = (NODEGET_TOKEN) =>
    ngkv('ns list', { env: { NODEGET_URL: undefined, NODEGET_TOKEN } });
  expect((await run('narrow|password')).stderr).toContain('NODEGET_TOKEN is not used');
  expect((await run(server.token)).stderr).not.toContain('NODEGET_TOKEN');
});
