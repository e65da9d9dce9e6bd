import { expect, OSLO, test } from '../support';

test('ns list gives kinds, and confirms a token namespace against the tokens', async ({
  ngkv,
  server,
}) => {
  const tokenKey = server.token.split(':')[0];
  const kinds = {
    [OSLO]: 'agent',
    [OSLO.toUpperCase()]: 'other',
    global: 'server',
    frontend_nodeget: 'frontend',
    [tokenKey]: 'token',
    sixteenlettersss: 'other',
  };
  await server.seed(Object.fromEntries(Object.keys(kinds).map((name) => [name, {}])));
  const sorted = Object.keys(kinds).sort();
  expect((await ngkv('ns list --json')).json).toEqual(
    sorted.map((name) => ({ name, kind: kinds[name] })),
  );
  expect((await ngkv('ns ls')).stdout).toBe(
    sorted.map((name) => `${name}\t${kinds[name]}\n`).join(''),
  );
});

test('ns create makes all or none', async ({ ngkv, server }) => {
  await server.seed({ app: { k: 1 } });
  expect((await ngkv('ns create new app')).code).toBe(6);
  expect((await ngkv(`ns create new ${OSLO.toUpperCase()}`)).code).toBe(2);
  expect(await server.dump()).toEqual({ app: { k: 1 } });
  expect((await ngkv('ns create new app new --if-absent --json')).json.changes).toEqual([
    { op: 'create-namespace', namespace: 'new', status: 'applied' },
  ]);
  expect(await server.dump()).toEqual({ app: { k: 1 }, new: {} });
});

test('ns delete needs confirmation, and every name to exist', async ({ ngkv, server }) => {
  await server.seed({ a: { k: 1 }, b: {}, c: {} });
  expect((await ngkv('ns delete a --json')).error).toMatchObject({
    code: 'refused',
    exit: 6,
    hint: expect.stringContaining('--yes'),
  });
  expect((await ngkv('ns delete a none --yes')).code).toBe(3);
  expect((await ngkv('ns delete a --dry-run')).stdout).toContain(
    '- a: the whole namespace, with 1 key',
  );
  expect(Object.keys(await server.dump())).toEqual(['a', 'b', 'c']);
  expect((await ngkv('ns rm a b -y')).code).toBe(0);
  expect(await server.dump()).toEqual({ c: {} });
});
