import { expect, kvLimit, OSLO, sandboxTest, TOKYO, test, wavesTo } from '../support';
import { created } from '../tokens/support';
import { manifestOf } from './support';

const FLEET = { [OSLO]: { metadata_name: 'oslo-1' }, [TOKYO]: { metadata_name: 'new-1' } };

/** A manifest and a token for it, both made before new-1 took the place of oslo-1. */
async function afterReplacing(ngkv, server) {
  for (const uuid of [OSLO, TOKYO]) server.sandbox.monitoring.report(uuid);
  await server.seed(FLEET);
  await ngkv('export -o m.yaml');
  const ci = await created(ngkv, '--for m.yaml --name ci');
  expect((await ngkv('agent replace oslo-1 new-1 --force --yes')).code).toBe(0);
  return { ci, replaced: await server.dump() };
}

sandboxTest('files that name a retired agent are refused whole', async ({ ngkv, server }) => {
  const { replaced } = await afterReplacing(ngkv, server);
  for (const command of [
    'apply m.yaml --yes',
    'apply m.yaml --prune --yes',
    'token create --for m.yaml',
    'token update ci --for m.yaml --yes',
  ]) {
    expect((await ngkv(`${command} --json`)).error, command).toMatchObject({
      exit: 6,
      hint: expect.stringContaining('take them out of the files, or export again'),
      details: [`m.yaml:3: ${OSLO} (oslo-1)`],
    });
  }
  expect(await server.dump()).toEqual(replaced);
  expect(await ngkv('diff m.yaml')).toMatchObject({
    code: 8,
    stderr: expect.stringContaining('are retired'),
  });
  expect((await ngkv('apply m.yaml --no-validate --dry-run')).code).toBe(0);
  expect((await ngkv('apply m.yaml --deleted --yes')).code).toBe(0);
  expect(await server.dump()).toMatchObject(FLEET);
  // A deleted agent whose namespace is there is no obstacle.
  expect((await ngkv('diff m.yaml')).code).toBe(0);
});

sandboxTest("CI's token leaves a retired agent's successor alone", async ({ ngkv, server }) => {
  const { ci, replaced } = await afterReplacing(ngkv, server);
  const [diff, apply] = [await ngkv('diff m.yaml', ci), await ngkv('apply m.yaml --yes', ci)];
  expect([diff.code, apply.code]).toEqual([8, 4]);
  for (const { stderr } of [diff, apply]) expect(stderr).toContain(`they were retired: ${OSLO}`);
  expect(apply.stderr).not.toContain('command again');
  expect(await server.dump()).toEqual(replaced);
});

test('agents that a server never knew are restored, after one read', async ({ ngkv, server }) => {
  ngkv.file('m.yaml', manifestOf(FLEET));
  const proxy = await wavesTo(server);
  expect((await ngkv('diff m.yaml', proxy)).code).toBe(8);
  expect(proxy.waves()).toBe(1);
  expect((await ngkv('apply m.yaml')).code).toBe(0);
  expect(await server.dump()).toEqual(FLEET);
});

test('a token that the files have outgrown writes nothing', async ({ ngkv, server }) => {
  ngkv.file('m.yaml', manifestOf({ app: { a: 1 } }));
  const name = `ci-${Math.random().toString(36).slice(2)}`;
  const ci = await created(ngkv, `--for m.yaml --name ${name}`);
  ngkv.file('m.yaml', manifestOf({ app: { a: 2, b: 2 } }));
  const update = `token update ${name} --for m.yaml`;
  for (const [command, flags] of [
    ['apply', ''],
    ['diff', ''],
    ['diff', ' --prune --only app'],
  ]) {
    const { error } = await ngkv(`${command} m.yaml --json${flags}`, ci);
    expect([error.exit, error.hint.split(': ngkv ')[1]]).toEqual([4, update + flags]);
  }
  expect(await server.dump()).toEqual({ app: {} });
  await ngkv(`${update} --yes`);
  expect((await ngkv('apply m.yaml', ci)).code).toBe(0);
});

test('an update is not advised where it would not help', async ({ ngkv, server }) => {
  await server.seed({ app: {} });
  ngkv.file('m.yaml', manifestOf({ app: { a: 1 } }));
  for (const limit of [kvLimit('app', { read: '*' }), kvLimit('*', { write: 'b' })]) {
    const { error } = await ngkv('apply m.yaml --json', { env: await server.tokenWith([limit]) });
    expect(error.hint).toMatch(/ngkv token create --for m.yaml$/);
  }
  const { error } = await ngkv('apply m.yaml --json', { env: { NODEGET_TOKEN: 'root|wrong' } });
  expect(error.message).toContain('does not accept');
  expect(error.hint).not.toContain('--for');
});

test('@NAME in a manifest makes no namespace by mistake', async ({ ngkv, server }) => {
  ngkv.file('m.yaml', manifestOf({ '@大阪': { metadata_price: 30 } }));
  for (const command of ['apply m.yaml --yes', 'diff m.yaml', 'token create --for m.yaml']) {
    expect(await ngkv(command), command).toMatchObject({
      code: 2,
      stderr: expect.stringMatching(/m.yaml:3: @大阪: .* by its UUID/),
    });
  }
  expect(await server.dump()).toEqual({});
  expect((await ngkv('apply m.yaml --no-validate')).code).toBe(0);
  expect((await ngkv('diff m.yaml')).code).toBe(0);
});

sandboxTest('every kind of export can be made again over itself', async ({ ngkv, server }) => {
  await afterReplacing(ngkv, server);
  await server.seed({ [OSLO]: { a: 1, b: 1 } });
  for (const flags of ['--exclude */a', '--secrets --state']) {
    for (const _ of [1, 2])
      expect((await ngkv(`export -o again.yaml ${flags}`)).code, flags).toBe(0);
  }
});
