import { setTimeout as sleep } from 'node:timers/promises';
import { expect, MINUTE, OSLO, proxyTo, sandboxTest, TOKYO, test, uuidNumber } from '../support';
import { inTerminal } from '../support/terminal';
import { T0 } from './model';

const READS = ['auto_vacuum', 'page_size', 'page_count', 'freelist_count'].map(
  (name) => `PRAGMA ${name}`,
);
const INCREMENTAL = 'PRAGMA incremental_vacuum(10000)';
const CHECKPOINT = 'PRAGMA wal_checkpoint(TRUNCATE)';
const PAGE = 4096;

const sqlOf = (proxy) => proxy.requests.flat().flatMap(({ params }) => params.sql ?? []);
const writesOf = (proxy) => sqlOf(proxy).filter((sql) => !READS.includes(sql));
/** As after a purge. The sandbox has 55 rows to a page. */
function freePages({ sandbox }, pages) {
  sandbox.monitoring.deleted = pages * 55;
}
const withRight = (server, ...permissions) =>
  server.tokenWith([{ scopes: ['global'], permissions }]);

sandboxTest('gives free pages back in parts, and says how much', async ({ ngkv, server }) => {
  freePages(server, 25_000);
  const proxy = await proxyTo(server);
  const preview = await ngkv('limits shrink --dry-run', proxy);
  expect(preview.stdout).toContain('give back 19.5 MiB of free space (part 3 of 3)');
  expect(writesOf(proxy)).toEqual([]);

  const { code, stderr } = await ngkv('limits shrink', proxy);
  expect([code, server.sandbox.file.freePages]).toEqual([0, 0]);
  expect(stderr).toMatch(/Gave back 97.7 MiB on .*: the database went from 97.9 MiB to 200 KiB/);
  expect(writesOf(proxy)).toEqual([INCREMENTAL, INCREMENTAL, INCREMENTAL, CHECKPOINT]);
});

sandboxTest('does not stand in the way of undo', async ({ ngkv, server }) => {
  await server.seed({ app: { title: 'Old' } });
  await ngkv('key set app title New');
  freePages(server, 100);
  expect((await ngkv('limits shrink')).code).toBe(0);
  expect((await ngkv('undo --yes')).code).toBe(0);
  expect((await server.dump()).app).toEqual({ title: 'Old' });
});

sandboxTest('JSON has the sizes, and is the same in Chinese', async ({ ngkv, server }) => {
  freePages(server, 100);
  const { json } = await ngkv('limits shrink --json');
  expect(json).toMatchObject({
    database: 'sqlite',
    bytes_before: 150 * PAGE,
    bytes_free: 100 * PAGE,
    bytes_after: 50 * PAGE,
    steps: [
      { op: 'incremental-vacuum', status: 'applied' },
      { op: 'checkpoint', status: 'applied' },
    ],
  });
  freePages(server, 200);
  expect((await ngkv('limits shrink --json', { env: { NGKV_LANG: 'zh' } })).json).toEqual(json);
});

test('needs the exec_sql permission, and no other', async ({ ngkv, server }) => {
  const without = await ngkv('limits shrink', { env: await withRight(server, { db: 'exec_sql' }) });
  expect([without.code, without.stderr]).toEqual([4, expect.stringContaining('exec_sql')]);
  const env = await withRight(server, { node_get: 'exec_sql' });
  expect((await ngkv('limits shrink', { env })).code).toBe(0);
});

sandboxTest('a full VACUUM needs confirmation', async ({ ngkv, server }) => {
  server.sandbox.file.autoVacuum = 0;
  freePages(server, 100);
  const proxy = await proxyTo(server);
  const refused = await ngkv('limits shrink', proxy);
  expect(refused.stderr).toMatch(/cannot store anything.* needs up to 400 KiB of free space/);
  expect([refused.code, writesOf(proxy)]).toEqual([6, []]);

  expect((await ngkv('limits shrink --allow vacuum', proxy)).stderr).toContain('Gave back 400 KiB');
  const again = await ngkv('limits shrink', proxy);
  expect([again.code, again.stderr]).toEqual([0, expect.stringContaining('no space to give back')]);
  expect(writesOf(proxy)).toEqual(['VACUUM', CHECKPOINT, CHECKPOINT]);
});

sandboxTest('a VACUUM may outlast --timeout, and is never sent twice', async ({ ngkv, server }) => {
  server.sandbox.file.autoVacuum = 0;
  freePages(server, 100);
  const lossy = await proxyTo(server, ({ body, response, forward }) =>
    body.includes('VACUUM') ? void response.destroy() : forward(),
  );
  expect((await ngkv('limits shrink --yes', lossy)).code).toBe(7);
  expect(writesOf(lossy)).toEqual(['VACUUM']);

  const slow = await proxyTo(server, async ({ body, forward }) => {
    if (body.includes('VACUUM')) await sleep(3500);
    return forward();
  });
  expect((await ngkv('limits shrink --yes --timeout 3s', slow)).code).toBe(0);
});

sandboxTest('a checkpoint that could not finish is no success', async ({ ngkv, server }) => {
  freePages(server, 100);
  const proxy = await proxyTo(server, async ({ forward }) =>
    (await forward()).replace('"busy":0', '"busy":1'),
  );
  const { code, stderr } = await ngkv('limits shrink', proxy);
  expect([code, stderr]).toEqual([7, expect.stringContaining('may not be smaller yet')]);
  expect(stderr).not.toContain('Gave back');
});

sandboxTest('PostgreSQL is sent no SQL, and gets a command', async ({ ngkv, server }) => {
  server.sandbox.file.type = 'postgres';
  const proxy = await proxyTo(server);
  const { code, stderr } = await ngkv('limits shrink --yes', proxy);
  expect([code, sqlOf(proxy)]).toEqual([0, []]);
  expect(stderr).toContain("psql -d DATABASE -c 'VACUUM FULL'");
});

function addOldRows({ sandbox }, uuid, table, count) {
  const times = Array.from({ length: count }, (_, n) => T0 - 10 * MINUTE - n);
  sandbox.monitoring.addRows(table, uuid, [...times, T0]);
}
const PURGE = 'limits purge --older-than 5m --yes --no-validate';

sandboxTest(
  'on a terminal, purge ends with totals and points to shrink',
  async ({ ngkv, server }) => {
    for (const uuid of [OSLO, TOKYO]) {
      addOldRows(server, uuid, 'summary', 10_000);
      addOldRows(server, uuid, 'task', 3);
    }
    const screen = await inTerminal(ngkv, PURGE).sees('limits shrink');
    expect(screen).toMatch(/total deleted\s+summary +20000\s+task +6\s+Deleted 20,?006 rows/i);
    expect(screen).toMatch(/1.4\sMiB of free space/);
  },
);

sandboxTest('purge does not point to a shrink that would not help', async ({ ngkv, server }) => {
  addOldRows(server, OSLO, 'task', 3);
  const terminal = inTerminal(ngkv, PURGE);
  expect(await terminal.exit()).toBe(0);
  expect(await terminal.sees('Deleted 3 rows')).not.toContain('ngkv limits shrink');
});

sandboxTest('in a pipe, purge has no totals and sends no SQL', async ({ ngkv, server }) => {
  addOldRows(server, OSLO, 'summary', 20_000);
  const proxy = await proxyTo(server);
  const { stdout } = await ngkv(PURGE, proxy);
  expect([stdout.trim().split('\n').length, sqlOf(proxy)]).toEqual([1, []]);
});

sandboxTest('deletes that together outlast the time-out all finish', async ({ ngkv, server }) => {
  for (let n = 0; n < 40; n++) addOldRows(server, uuidNumber(n), 'summary', 2);
  const proxy = await proxyTo(server, async ({ calls, forward }) => {
    await sleep(125 * calls.filter(({ method }) => method.includes('_delete')).length);
    return forward();
  });
  const { code } = await ngkv(`${PURGE} --timeout 4s`, proxy);
  expect([code, server.sandbox.monitoring.count('summary')]).toEqual([0, 40]);
});
