import { expect, test } from '../support';

test('frontend shows what a visitor gets, under either way of merging', async ({
  ngkv,
  server,
}) => {
  const key = server.token.split(':')[0];
  expect((await ngkv('frontend get --json')).json).toEqual({
    title: null,
    description: null,
    head: null,
    body: null,
  });
  await ngkv(
    `frontend set --title 007 --head-file ${ngkv.file('head.html', '{theme}')} --body-file -`,
    {
      stdin: '<p>\n',
    },
  );
  await ngkv(`frontend set --token-key ${key} --head-file -`, { stdin: '<token>' });
  await ngkv('frontend set other --description Other');
  expect(await server.dump()).toEqual({
    frontend_nodeget: { title: '007', custom_head: '{theme}', custom_body: '<p>' },
    frontend_other: { description: 'Other' },
    [key]: { frontend_custom_head: '<token>' },
  });
  const theme = { title: '007', description: null, head: '{theme}', body: '<p>' };
  expect((await ngkv('frontend get --json')).json).toEqual(theme);
  expect((await ngkv(`frontend get --token-key ${key} --json`)).json).toEqual({
    ...theme,
    head: '<token>',
  });
  expect((await ngkv(`frontend get --token-key ${key} --merge join --json`)).json).toEqual({
    ...theme,
    head: '{theme}\n<token>',
  });
});

test('frontend set refuses what no theme would read, and notes a key that no token has', async ({
  ngkv,
}) => {
  expect((await ngkv('frontend set')).code).toBe(2);
  expect((await ngkv('frontend set --token-key AbCdEfGh12345678 --title x')).code).toBe(2);
  expect(
    (await ngkv('frontend set --token-key AbCdEfGh12345678 --body-file -', { stdin: 'x' })).stderr,
  ).toContain('No token has the key');
});
