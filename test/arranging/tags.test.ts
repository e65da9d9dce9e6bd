import { expect, kvLimit, SOME_TOKEN, test, uuidNumber } from '../support';

const tagged = (...lists) =>
  Object.fromEntries(
    lists.map((tags, i) => [uuidNumber(i + 1), { metadata_name: `a${i}`, metadata_tags: tags }]),
  );

test('tags are counted, commonest first, and broken lists are named', async ({ ngkv, server }) => {
  await server.seed(tagged(['b', '香港', '香港'], ['香港', 'a'], [], 'a,b'));
  expect(await ngkv('agent tag list')).toMatchObject({
    stdout: '香港\t2\na\t1\nb\t1\n',
    stderr: expect.stringMatching(/not a list.*: a3\n$/),
  });
  expect((await ngkv('agent tag list --at-least 2 --json')).json).toEqual([
    { tag: '香港', agents: 2 },
  ]);
  expect((await ngkv('agent tag list --where tag=b')).stdout).toBe('b\t1\n香港\t1\n');
});

test('a secret in a tag is masked, and the other tags are not', async ({ ngkv, server }) => {
  await server.seed(tagged([SOME_TOKEN, '{"password": "hunter2"}', 'plain']));
  for (const flags of ['', ' --json']) {
    const { stdout } = await ngkv(`agent tag list${flags}`);
    expect(stdout).toContain('plain');
    expect(stdout).not.toMatch(/ZyXw|hunter2/);
  }
});

test('a renamed tag keeps its place, is never doubled, and can be undone', async ({
  ngkv,
  server,
}) => {
  const before = tagged(['x', 'old', 'y'], ['old', 'x', 'new'], ['older', 'Old'], 'old');
  await server.seed(before);
  expect((await ngkv('agent tag rename old new')).code).toBe(6);
  expect((await ngkv('agent tag rename old new -y')).code).toBe(0);
  expect(await server.dump()).toEqual(
    tagged(['x', 'new', 'y'], ['new', 'x'], ['older', 'Old'], 'old'),
  );
  await ngkv('undo -y');
  expect(await server.dump()).toEqual(before);
  await ngkv('agent tag rename old 2024 --agent a0');
  expect(await server.dump()).toEqual({ ...before, ...tagged(['x', '2024', 'y']) });
});

test('a rename that cannot be meant, or would be partial, changes nothing', async ({
  ngkv,
  server,
}) => {
  const store = tagged(['prod'], ['prod']);
  await server.seed(store);
  for (const name of ['', ' ', 'a,b', 'a，b', SOME_TOKEN])
    expect((await ngkv(['agent', 'tag', 'rename', 'prod', name, '-y'])).code, name).toBe(2);
  expect(await ngkv('agent tag rename prd x -y')).toMatchObject({
    code: 3,
    stderr: expect.stringContaining('prod'),
  });
  expect((await ngkv('agent tag rename prd x --allow-empty')).code).toBe(0);
  const env = await server.tokenWith([
    kvLimit('*', { write: '*' }, 'list_all_namespace'),
    kvLimit(uuidNumber(1), { read: '*' }),
  ]);
  expect((await ngkv('agent tag rename prod x -y', { env })).code).toBe(4);
  expect(await server.dump()).toEqual(store);
});
