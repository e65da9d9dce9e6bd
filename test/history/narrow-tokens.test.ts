import { onWrites, refuse } from '../faults/support';
import { expect, kvLimit, test } from '../support';
import { history, recordedKeys } from './disk';

test('a key whose old value was hidden is left alone, and named', async ({ ngkv, server }) => {
  await server.seed({ app: { seen: 1, hidden: 2 } });
  const env = await server.tokenWith([
    kvLimit('app', { read: 'seen' }, { write: '*' }, { delete: '*' }),
  ]);
  await ngkv('key del app seen hidden --yes', { env });
  const undone = await ngkv('undo --yes --json', { env });
  expect([undone.code, undone.json.left]).toEqual([
    0,
    [expect.stringContaining('app/hidden is left alone')],
  ]);
  expect(undone.stderr).toContain('app/hidden');
  expect(await server.dump()).toEqual({ app: { seen: 1 } });
});

test('a write that could read nothing is never taken for a new key', async ({ ngkv, server }) => {
  await server.seed({ app: { a: 0 } });
  await ngkv('key set app a 1', { env: await server.tokenWith([kvLimit('app', { write: 'a' })]) });
  expect((await history(ngkv))[0].changes).toMatchObject([
    { key: 'a', before_unknown: true, after: 1 },
  ]);
  expect(await ngkv('undo --yes')).toMatchObject({
    code: 0,
    stderr: expect.stringContaining('app/a is left alone'),
  });
  expect(await server.dump()).toEqual({ app: { a: 1 } });
});

test('a deleted namespace gets back what its deleter could read', async ({ ngkv, server }) => {
  await server.seed({ app: { seen: 1, hidden: 2 } });
  await ngkv('ns delete app --yes', {
    env: await server.tokenWith([kvLimit('app', { read: 's*' }, { delete: '*' })]),
  });
  expect((await ngkv('undo --yes')).stderr).toContain('app gets back only');
  expect(await server.dump()).toEqual({ app: { seen: 1 } });
});

test.for(['1', 'null'])(
  'a token for one key undoes its own write of %s',
  async (value, { ngkv, server }) => {
    await server.seed({ app: { a: 0 } });
    const env = await server.tokenWith([kvLimit('app', { read: 'a' }, { write: 'a' })]);
    await ngkv(`key set app a ${value}`, { env });
    expect((await ngkv('undo --yes', { env })).code).toBe(0);
    expect(await server.dump()).toEqual({ app: { a: 0 } });
  },
);

test.for([
  ['read the key', [{ write: '*' }, { delete: '*' }]],
  ['read the rest of a namespace to remove', [{ read: 'a' }, { write: '*' }, { delete: '*' }]],
  ['delete', [{ read: '*' }]],
])(
  'a token that may not %s changes nothing, and the write stands',
  async ([, rights], { ngkv, server }) => {
    await ngkv('key set app a 1 --create-ns');
    expect(
      (await ngkv('undo --yes', { env: await server.tokenWith([kvLimit('app', ...rights)]) })).code,
    ).toBe(4);
    expect(await server.dump()).toEqual({ app: { a: 1 } });
    expect(await history(ngkv)).toMatchObject([{ undone: false }]);
  },
);

test('of a write that was partly denied, only the applied part is undone', async ({
  ngkv,
  server,
}) => {
  await server.seed({ app: { a: 1, b: 2 } });
  const { env } = await onWrites(server, (exchange) =>
    refuse(exchange, ({ params }) => params.key === 'b' && { code: 102, message: 'No' }),
  );
  expect([
    (await ngkv('key del app a b', { env })).code,
    (await ngkv('key del app b', { env })).code,
  ]).toEqual([7, 4]);
  expect(await recordedKeys(ngkv)).toEqual(['a']);
  expect((await history(ngkv))[0].changes.map(({ status }) => status)).toEqual([
    'applied',
    'failed',
  ]);
  await server.seed({ app: { b: 'theirs' } });
  expect((await ngkv('undo --yes', { env })).code).toBe(0);
  expect(await server.dump()).toEqual({ app: { a: 1, b: 'theirs' } });
});
