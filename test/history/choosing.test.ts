import fc from 'fast-check';
import { onWrites, refuse } from '../faults/support';
import { expect, kvLimit, OSLO, proxyTo, TOKYO, test } from '../support';
import { shell } from '../support/shell';
import { history } from './disk';

test('a newer write through another address is neither skipped nor undone unasked', async ({
  ngkv,
  server,
}) => {
  await server.seed({ app: {} });
  const other = await proxyTo(server);
  await ngkv('key set app older 1');
  await ngkv('key set app newer 1', other);
  const [{ id }] = await history(ngkv);
  for (const command of ['undo --yes', `undo ${id} --yes`]) {
    const { code, stderr } = await ngkv(command);
    expect([code, stderr.includes(other.url), stderr.includes(server.url)]).toEqual([
      6,
      true,
      true,
    ]);
  }
  expect((await ngkv(`undo ${id} --same-server --yes`)).code).toBe(0);
  expect(await server.dump()).toEqual({ app: { older: 1 } });
});

test("a copy's write, which is not in force here, does not stand in the way", async ({
  ngkv,
  server,
}) => {
  await server.seed({ app: {} });
  await ngkv('key set app older 1');
  await ngkv('key set app newer 1', await proxyTo(server));
  await server.call('kv_delete_key', { namespace: 'app', key: 'newer' });
  expect([(await ngkv('undo --yes')).code, await server.dump()]).toEqual([0, { app: {} }]);
});

test('an undo that could restore nothing does not make a write undone', async ({
  ngkv,
  server,
}) => {
  await server.seed({ app: { k: 1 } });
  await ngkv('key set app older 1');
  await ngkv('key set app k 2', { env: await server.tokenWith([kvLimit('app', { write: 'k' })]) });
  await ngkv('undo --yes');
  expect((await history(ngkv))[1].undone).toBe(false);
  await ngkv('undo --yes');
  expect(await server.dump()).toEqual({ app: { k: 2 } });
});

test('a partial renewal without history does not advise undo', async ({ ngkv, server }) => {
  await server.seed({ [OSLO]: {}, [TOKYO]: {} });
  const denial = { code: 102, message: 'Permission denied: no' };
  const proxy = await onWrites(server, (exchange) =>
    refuse(exchange, ({ params }) => params.namespace === OSLO && denial),
  );
  const { code, stderr } = await ngkv('agent renew --all --yes --no-history', proxy);
  expect([code, /ngkv undo/.test(stderr), /twice/.test(stderr)]).toEqual([7, false, true]);
});

test('--only takes back a part, past a key that has changed since', async ({ ngkv, server }) => {
  await server.seed({ app: { a: 0, b: 0 } });
  await ngkv('apply -', { stdin: '{version: 1, namespaces: {app: {a: 1, b: 1}}}' });
  await server.seed({ app: { b: 2 } });
  const [{ id }] = await history(ngkv);
  const codes = [];
  for (const only of ['', ' --only nothing', ' --only app/a'])
    codes.push((await ngkv(`undo ${id} --yes${only}`)).code);
  expect([codes, await server.dump()]).toEqual([[6, 3, 0], { app: { a: 0, b: 2 } }]);
  expect((await history(ngkv)).at(-1).undone).toBe(false);
});

test('rows say what changed, and can be narrowed', async ({ ngkv, server }) => {
  await server.seed({
    [OSLO]: { metadata_name: 'oslo-1', metadata_price: 4.99 },
    app: { api_key: 'hunter2' },
  });
  await shell(
    ngkv,
    'ngkv agent set oslo-1 --price 6; ngkv key del app api_key; ngkv context add here --url $NODEGET_URL',
  );
  const rows = async (flags) =>
    (await ngkv(`history ${flags}`.trim())).stdout.match(/[^\t]+(?=\n)/g) ?? [];
  const [key, price] = ['app: api_key deleted', 'oslo-1: price 4.99 → 6'];
  expect(await rows('')).toEqual([key, price]);
  expect(await rows('--agent oslo-1')).toEqual([price]);
  expect(await rows('--only @oslo-1/metadata_*')).toEqual([price]);
  expect(await rows('--only app --since 1h --context here')).toEqual([key]);
  expect(await rows('--since 1ms')).toEqual([]);
  expect(await rows('--url http://127.0.0.1:1')).toEqual([]);
  const [{ id }] = await history(ngkv);
  expect((await ngkv(`history ${id}`)).stdout).not.toContain('hunter2');
  expect((await ngkv(`history ${id} --secrets`)).stdout).toContain('hunter2');
});

// Each write sets a key of its own from 0 to 1, so a write stands exactly when its key is 1.
const step = fc.oneof(
  { weight: 1, arbitrary: fc.constant('write') },
  { weight: 1, arbitrary: fc.constant('undo') },
  { weight: 3, arbitrary: fc.nat(7) },
);

test('writes, undos and redos follow a plain model', async ({ ngkv, server }) => {
  const run = async (steps) => {
    await shell(ngkv, 'rm -rf state');
    const values = {};
    const made = [];
    for (const each of ['write', ...steps]) {
      if (each === 'write') {
        const key = `k${made.length}`;
        await server.seed({ app: { [key]: 0 } });
        await ngkv(`key set app ${key} 1`);
        made.push({ key, sets: 1, isWrite: true });
        values[key] = 1;
      } else {
        const index =
          each === 'undo'
            ? made.findLastIndex(({ key, isWrite }) => isWrite && values[key])
            : each % made.length;
        const id = each === 'undo' ? '' : ` ${(await history(ngkv)).reverse()[index].id}`;
        expect((await ngkv(`undo${id} --yes`)).code).toBe(index < 0 ? 3 : 0);
        if (index < 0) continue;
        const { key, sets } = made[index];
        const changes = sets !== undefined && values[key] === sets;
        if (changes) values[key] = 1 - sets;
        made.push({ key, sets: changes ? 1 - sets : undefined });
      }
    }
    expect((await server.dump()).app).toMatchObject(values);
    const shown = (await history(ngkv)).reverse().filter(({ undoes }) => !undoes);
    expect(shown.map(({ undone }) => undone)).toEqual(
      Object.values(values).map((value) => value === 0),
    );
  };
  const examples = [[[0, 0, 1]], [[0, 1, 2, 'undo']], [[0, 1, 0, 2]]];
  await fc.assert(fc.asyncProperty(fc.array(step, { minLength: 3, maxLength: 7 }), run), {
    seed: 20270102,
    numRuns: 8,
    examples,
    endOnFailure: true,
  });
});
