import { seedDemo } from '../../src/sandbox/demo';
import { loseReply, onWrites } from '../faults/support';
import { history } from '../history/disk';
import { counts, fill, minutes } from '../purge/model';
import { DAY, expect, MINUTE, OSLO, proxyTo, sandboxTest, TOKYO, test } from '../support';
import { inTerminal } from '../support/terminal';

// Someone else writes while a run is under way.

const SUMMARY = 'database_limit_dynamic_monitoring_summary';

sandboxTest('purge stops when a limit was raised while it asked', async ({ ngkv, server }) => {
  fill(server, [OSLO], minutes(0, 7, 9));
  await server.seed({ global: { [SUMMARY]: MINUTE }, [OSLO]: {} });
  const terminal = inTerminal(ngkv, 'limits purge --only summary');
  await terminal.sees('Go ahead');
  await server.seed({ global: { [SUMMARY]: DAY } });
  terminal.type('y\r');
  expect([await terminal.exit(), counts(server)[2]]).toEqual([6, 3]);
});

test.for([
  ['ns rename app fresh --yes', { app: { a: 1, b: 'new' } }],
  ['key move app a app z', { app: { a: 'new' } }],
  ['key move app a app z', { app: { a: null } }],
])(
  '%s keeps a source that was written to during the copy',
  async ([command, theirs], { ngkv, server }) => {
    await server.seed({ app: { a: 1 } });
    const proxy = await onWrites(server, async ({ n, forward }) => {
      if (n === 1) await server.seed(theirs);
      return forward();
    });
    const { code, stderr } = await ngkv(command, proxy);
    expect([code, stderr]).toEqual([7, expect.stringContaining('so it was not deleted')]);
    expect(await server.dump()).toMatchObject(theirs);
  },
);

const GUARDED = [
  'ns delete app --yes',
  'key set app a 2 --if-value 1',
  'key set app a 2',
  'key del app a',
];

test.for(GUARDED)(
  'after a lost answer, %s is not sent over newer data',
  async (command, { ngkv, server }) => {
    await server.seed({ app: { a: 1 } });
    const proxy = await onWrites(server, async ({ n, forward, response }) => {
      if (n > 1) return forward();
      await forward();
      await server.seed({ app: { a: 'newer' } });
      response.destroy();
    });
    expect((await ngkv(command, proxy)).code).toBe(7);
    expect(await server.dump()).toEqual({ app: { a: 'newer' } });
  },
);

test.for(GUARDED)(
  '%s succeeds after a lost answer or a lost request',
  async (command, { ngkv, server }) => {
    for (const [lose, writes] of [
      [loseReply, 1],
      [({ response }) => void response.destroy(), 2],
    ]) {
      await server.seed({ app: { a: 1 } });
      const proxy = await onWrites(server, (each) => (each.n === 1 ? lose(each) : each.forward()));
      expect([(await ngkv(command, proxy)).code, proxy.writes.length]).toEqual([0, writes]);
      expect((await server.dump()).app?.a).not.toBe(1);
    }
  },
);

test('a null from a pipe replaces an object only when confirmed', async ({ ngkv, server }) => {
  await server.seed({ app: { a: { b: 1 } } });
  expect((await ngkv('key set app a --file -', { stdin: 'null\n' })).code).toBe(6);
  expect((await ngkv('key set app a null')).code).toBe(0);
});

test('undo can leave what has changed since', async ({ ngkv, server }) => {
  await server.seed({ app: { a: 1, b: 1, c: 1 } });
  await ngkv('key del app a b c --yes');
  await server.seed({ app: { a: 'theirs' } });
  const [{ id }] = await history(ngkv);
  await ngkv(`undo ${id} --skip-changed --exclude app/b --yes`);
  expect((await server.dump()).app).toEqual({ a: 'theirs', c: 1 });
  expect((await history(ngkv)).at(-1).undone).toBe(false);
});

test('in undo, @NAME is whoever had the name at the time', async ({ ngkv, server }) => {
  await server.seed({ [OSLO]: { metadata_name: 'web' }, [TOKYO]: {} });
  await ngkv('agent set web --price 5');
  await server.seed({ [OSLO]: { metadata_name: 'old' }, [TOKYO]: { metadata_name: 'web' } });
  await ngkv(`undo ${(await history(ngkv))[0].id} --only @web --yes`);
  expect((await server.dump())[OSLO]).toEqual({ metadata_name: 'old' });
});

sandboxTest(
  'undo after a retirement never takes an older write for it',
  async ({ ngkv, server }) => {
    fill(server, [OSLO], minutes(0));
    await server.seed({ app: {} });
    await ngkv('key set app unrelated 1');
    expect((await ngkv(`agent retire ${OSLO} --force --yes`)).stderr).toContain(
      'It cannot be undone',
    );
    expect((await ngkv('undo --yes')).stderr).toContain('undo leaves the agent deleted');
    expect((await server.dump()).app).toEqual({ unrelated: 1 });
  },
);

test("our own writes, arriving late one by one, are not taken for someone else's", async ({
  ngkv,
  server,
}) => {
  await server.seed({ app: {} });
  const late = [];
  let isLost = false;
  const proxy = await proxyTo(server, async ({ calls, forward, response }) => {
    if (!isLost && calls[0].method === 'kv_set_value') {
      isLost = true;
      late.push(...calls);
      return void response.destroy();
    }
    if (late.length === 0 || calls[0].method === 'kv_set_value') return forward();
    // One lands in each read: after the values are read, and before the keys are listed.
    const ask = async (lists) => {
      const part = calls.filter(({ method }) => (method === 'kv_get_all_keys') === lists);
      return JSON.parse(await forward(JSON.stringify(part)));
    };
    const values = await ask(false);
    await forward(JSON.stringify(late.shift()));
    return JSON.stringify([...values, ...(await ask(true))]);
  });
  const app = { a: 1, b: 2, c: 3 };
  const stdin = JSON.stringify({ version: 1, namespaces: { app } });
  expect((await ngkv('apply -', { ...proxy, stdin })).code).toBe(0);
  expect(await server.dump()).toEqual({ app });
});

sandboxTest(
  'after a lost answer, a cron is not replaced again unseen',
  async ({ ngkv, server }) => {
    seedDemo(server.sandbox);
    const proxy = await proxyTo(server, (each) =>
      each.calls[0].method === 'crontab_edit' ? loseReply(each) : each.forward(),
    );
    expect((await ngkv('agent retire paris-1 --yes', proxy)).code).toBe(7);
    expect(proxy.methods().filter((method) => method === 'crontab_edit')).toHaveLength(1);
    expect((await ngkv('agent retire paris-1 --yes')).code).toBe(0);
  },
);

test('a price is not written under a currency that was changed while it asked', async ({
  ngkv,
  server,
}) => {
  const bill = { metadata_price: 5, metadata_price_unit: '$', metadata_price_cycle: 30 };
  await server.seed({ [OSLO]: bill, [TOKYO]: bill });
  const terminal = inTerminal(ngkv, `agent set ${OSLO} ${TOKYO} --price 12USD`);
  await terminal.sees('Go ahead');
  await server.seed({ [OSLO]: { metadata_price_unit: '¥' } });
  terminal.type('y\r');
  expect([await terminal.exit(), (await server.dump())[OSLO].metadata_price]).toEqual([6, 5]);
});
