import { expect, kvLimit, test } from '../support';

test('a write that the token may make only in part is not begun', async ({ ngkv, server }) => {
  const before = { app: { a: 1, b: 2, c: 3 } };
  await server.seed(before);
  const env = await server.tokenWith([kvLimit('app', { read: '*' }, { delete: 'a' })]);
  const { code, error, json } = await ngkv('key del app a b c --yes --json', { env });
  expect([code, error.details]).toEqual([4, ['delete app/b', 'delete app/c']]);
  expect(json.changes.map(({ status }) => status)).toEqual(['skipped', 'failed', 'failed']);
  expect((await ngkv('key del app a b --dry-run', { env })).code).toBe(0);
  expect(await server.dump()).toEqual(before);
});

test('undo with a token that may write but not delete changes nothing', async ({
  ngkv,
  server,
}) => {
  await server.seed({ app: { old: 1 } });
  const env = await server.tokenWith([kvLimit('app', { read: '*' }, { write: '*' })]);
  ngkv.file('m.yaml', 'version: 1\nnamespaces:\n  app: {old: 2, new: 3}\n');
  expect((await ngkv('apply m.yaml', { env })).code).toBe(0);
  expect(await ngkv('undo --yes', { env })).toMatchObject({
    code: 4,
    stderr: expect.stringContaining('may not delete app/new. Nothing was changed.'),
  });
  expect(await server.dump()).toEqual({ app: { old: 2, new: 3 } });
  expect((await ngkv('undo --yes')).code).toBe(0);
  expect(await server.dump()).toEqual({ app: { old: 1 } });
});
