import { EventEmitter, once } from 'node:events';
import { readdirSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { onWrites } from '../faults/support';
import { expect, OSLO, proxyTo, test } from '../support';
import { inTerminal } from '../support/terminal';

const atOnce = (count, run) => Promise.all(Array.from({ length: count }, (_, i) => run(i)));
const codesOf = (runs) => runs.map(({ code }) => code).sort();

/** Answers late, so that runs which took no lock would all read before any writes. */
const slowly = (server) =>
  proxyTo(server, async ({ forward }) => {
    const reply = await forward();
    await new Promise((resume) => setTimeout(resume, 150));
    return reply;
  });

/** Holds the first write until it is released. */
async function holding(server) {
  let [arrive, release] = [];
  const arrived = new Promise((resolve) => (arrive = resolve));
  const released = new Promise((resolve) => (release = resolve));
  const proxy = await onWrites(server, async ({ n, forward }) => {
    if (n === 1) {
      arrive();
      await released;
    }
    return forward();
  });
  return { ...proxy, arrived, release };
}

test('tags added at once are all kept, through two addresses too', async ({ ngkv, server }) => {
  await server.seed({ [OSLO]: {} });
  const proxies = [await slowly(server), await slowly(server)];
  await atOnce(6, (i) => ngkv(`agent set ${OSLO} --add-tag t${i}`, proxies[i % 2]));
  expect((await server.dump())[OSLO].metadata_tags).toHaveLength(6);
});

test('renewals at once each count', async ({ ngkv, server }) => {
  await server.seed({ [OSLO]: { metadata_expire_time: '2031-01-15' } });
  const proxy = await slowly(server);
  await atOnce(4, () => ngkv(`agent renew ${OSLO} --months 1`, proxy));
  expect((await server.dump())[OSLO].metadata_expire_time).toBe('2031-05-15');
});

test('a condition has one winner', async ({ ngkv, server }) => {
  await server.seed({ app: { k: 'old' } });
  const proxy = await slowly(server);
  expect(
    codesOf(await atOnce(3, (i) => ngkv(`key set app k v${i} --if-value old`, proxy))),
  ).toEqual([0, 6, 6]);
  const absent = await atOnce(3, (i) => ngkv(`key set app new ${i} --if-absent --json`, proxy));
  expect(absent.flatMap(({ json }) => json.changes)).toHaveLength(1);
  expect(codesOf(await atOnce(3, () => ngkv('ns create fresh', proxy)))).toEqual([0, 6, 6]);
});

test('a namespace that another machine created first is not ours to report or undo', async ({
  ngkv,
  server,
}) => {
  const proxy = await onWrites(server, async ({ calls: [{ method, params }], forward }) => {
    if (method === 'kv_create') await server.seed({ [params.namespace]: {} });
    return forward();
  });
  expect((await ngkv('ns create a', proxy)).code).toBe(6);
  expect((await ngkv('ns create b --if-absent --json', proxy)).json.changes).toEqual([]);
  expect((await ngkv('history --json')).json).toEqual([]);
});

test('a key set does not wait for one of another key, and a killed run blocks nobody for long', async ({
  ngkv,
  server,
}) => {
  await server.seed({ app: {} });
  const proxy = await holding(server);
  const held = ngkv.start('key set app a 1 --if-absent', proxy);
  await proxy.arrived;
  expect((await ngkv('key set app b 2')).code).toBe(0);
  held.child.kill('SIGKILL');
  expect((await ngkv('key set app a 3 --if-absent')).code).toBe(0);
  expect((await server.dump()).app).toEqual({ a: 3, b: 2 });
});

test('a run that was suspended after its read does not write over the next run', async ({
  ngkv,
  server,
}) => {
  await server.seed({ [OSLO]: {} });
  const reads = new EventEmitter();
  const proxy = await proxyTo(server, async ({ forward }) => {
    const reply = await forward();
    reads.emit('read');
    return reply;
  });
  const suspended = ngkv.start(`agent set ${OSLO} --add-tag early`, proxy);
  reads.once('read', () => suspended.child.kill('SIGSTOP'));
  await once(reads, 'read');
  const next = await ngkv(`agent set ${OSLO} --add-tag late`);
  suspended.child.kill('SIGCONT');
  expect([next.code, (await suspended.done).code]).toEqual([0, 6]);
  expect((await server.dump())[OSLO].metadata_tags).toEqual(['late']);
});

test('a suspended run that goes on leaves the lock with the run that has it now', async ({
  ngkv,
  server,
}) => {
  await server.seed({ app: { z: 1 } });
  const [first, second] = [await holding(server), await holding(server)];
  const suspended = ngkv.start('key copy app z app a', first);
  await first.arrived;
  suspended.child.kill('SIGSTOP');
  const holder = ngkv('key set app k holder --if-absent', second);
  await second.arrived;
  first.release();
  suspended.child.kill('SIGCONT');
  await suspended.done;
  const waiter = ngkv.start('key set app k waiter --if-absent');
  await Promise.race([once(waiter.child.stderr, 'data'), waiter.done]);
  second.release();
  expect((await holder).code).toBe(0);
  expect((await waiter.done).stderr).toContain('Waiting for another run');
  expect((await server.dump()).app).toEqual({ a: 1, k: 'holder', z: 1 });
});

test('a slow run keeps its lock for as long as it works', async ({ ngkv, server }) => {
  await server.seed({ app: {} });
  const proxy = await holding(server);
  const holder = ngkv('key set app k holder --if-absent', proxy);
  await proxy.arrived;
  const waiter = ngkv('key set app k waiter --if-absent');
  // Longer than a killed run keeps it.
  await new Promise((resume) => setTimeout(resume, 6500));
  proxy.release();
  expect((await holder).code).toBe(0);
  expect((await waiter).stderr).not.toContain('Applied');
  expect((await server.dump()).app).toEqual({ k: 'holder' });
});

const isWaiting = (run) =>
  expect.poll(() => run.seen.stderr, { timeout: 60_000 }).toMatch(/Waiting/);

test.for([
  ['key set app k --path /a 2', { k: 'plain' }],
  ['key move app k app moved', { k: 'plain', moved: { a: 1 } }],
])('a plain key set is not lost beside %s', async ([other, result], { ngkv, server }) => {
  await server.seed({ app: { k: { a: 1 } } });
  const proxy = await holding(server);
  const first = ngkv(other, proxy);
  await proxy.arrived;
  // As from cron, which has neither variable.
  const env = { XDG_STATE_HOME: undefined, TMPDIR: undefined };
  const plain = ngkv.start('key set app k plain', { env });
  await isWaiting(plain);
  proxy.release();
  expect([(await first).code, (await plain.done).code]).toEqual([0, 0]);
  expect((await server.dump()).app).toEqual(result);
});

test('twenty plain key sets of different keys overlap', async ({ ngkv, server }) => {
  await server.seed({ app: {} });
  const arrivals = new EventEmitter().setMaxListeners(20);
  const proxy = await onWrites(server, async ({ n, forward }) => {
    if (n < 20) await once(arrivals, 'all');
    else arrivals.emit('all');
    return forward();
  });
  const runs = await atOnce(20, (i) => ngkv(`key set app k${i} ${i} --timeout 2m`, proxy));
  expect(codesOf(runs)).toEqual(Array(20).fill(0));
});

test('a run that has lost the lock sends nothing more', async ({ ngkv, server }) => {
  await server.seed({ app: { a: 1 } });
  const copies = new EventEmitter();
  const proxy = await onWrites(server, async ({ n, forward }) => {
    const reply = await forward();
    if (n === 1) suspended.child.kill('SIGSTOP');
    copies.emit('made');
    return reply;
  });
  const suspended = ngkv.start('key move app a app b --timeout 2m', proxy);
  await once(copies, 'made');
  expect((await ngkv('key move app b app a')).code).toBe(0);
  suspended.child.kill('SIGCONT');
  expect([(await suspended.done).code, proxy.writes.length]).toEqual([7, 1]);
  expect(await server.dump()).toEqual({ app: { a: 1 } });
});

test('a clock that steps takes no lock from a live run', async ({ ngkv, server }) => {
  await server.seed({ app: {} });
  const proxy = await holding(server);
  const holder = ngkv('key set app k holder --if-absent', proxy);
  await proxy.arrived;
  // After a step, the claim's time is far from what the clock says.
  const folder = join(ngkv.home, '.local/state/ngkv');
  const [claim] = readdirSync(folder);
  const stepped = Date.now() / 1000 - 60;
  utimesSync(join(folder, claim), stepped, stepped);
  const waiter = ngkv.start('key set app k waiter --if-absent');
  await isWaiting(waiter);
  proxy.release();
  await Promise.all([holder, waiter.done]);
  expect((await server.dump()).app).toEqual({ k: 'holder' });
});

test('Ctrl-C gives up the lock', async ({ ngkv, server }) => {
  const locks = () =>
    readdirSync(join(ngkv.home, '.local/state/ngkv')).filter((name) => name.endsWith('.lock'));
  const held = [];
  const proxy = await proxyTo(server, () => {
    held.push(locks().length);
    run.child.kill('SIGINT');
  });
  const run = ngkv.start('key set app k 1 --if-absent', proxy);
  await run.done;
  expect([held[0], locks()]).toEqual([1, []]);
});

test('nobody holds the lock at a prompt', async ({ ngkv, server }) => {
  await server.seed({ app: {}, doomed: {} });
  const terminal = inTerminal(ngkv, 'ns delete doomed');
  await terminal.sees('Go ahead');
  expect((await ngkv('key set app k 1 --if-absent')).code).toBe(0);
  terminal.type('y\r');
  expect([await terminal.exit(), await server.dump()]).toEqual([0, { app: { k: 1 } }]);
});

test('undo refuses a write that is still running', async ({ ngkv, server }) => {
  await server.seed({ app: { k: 1 } });
  const proxy = await holding(server);
  const running = ngkv('apply -', { ...proxy, stdin: '{version: 1, namespaces: {app: {k: 2}}}' });
  await proxy.arrived;
  const [{ id }] = (await ngkv('history --json')).json;
  for (const command of ['undo --yes', `undo ${id} --yes`]) {
    expect(await ngkv(command, proxy)).toMatchObject({
      code: 6,
      stderr: expect.stringContaining('still being written'),
    });
  }
  proxy.release();
  await running;
  expect((await ngkv('history --json')).json).toMatchObject([{ id, undone: false }]);
});

test('a write that arrives after its undo is not called undone, and the next undo takes it', async ({
  ngkv,
  server,
}) => {
  await server.seed({ app: { k: 1, older: 1 } });
  const proxy = await holding(server);
  expect((await ngkv('key set app k 2 --timeout 1s', proxy)).code).toBe(7);
  expect((await ngkv('undo --yes', proxy)).stderr).toContain('If one arrives late');
  proxy.release();
  await expect.poll(async () => (await server.dump()).app.k).toBe(2);
  expect((await ngkv('history --json')).json.at(-1).undone).toBe(false);
  await ngkv('undo --yes', proxy);
  expect((await server.dump()).app.k).toBe(1);
  expect((await ngkv('history --json')).json.at(-1).undone).toBe(true);
});

test('settings changed at once are all kept', async ({ ngkv }) => {
  await atOnce(6, (i) => ngkv(`context add c${i} --url http://127.0.0.1:1`));
  expect((await ngkv('context list --json')).json).toHaveLength(6);
});
