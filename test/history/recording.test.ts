import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { expect, proxyTo, test } from '../support';
import { inTerminal } from '../support/terminal';
import { entryPaths, folderOf, history, recordedKeys } from './disk';

test('lists writes newest first, and shows one', async ({ ngkv, server }) => {
  await server.seed({ app: { a: 'old' } });
  await ngkv('key set app a new\u001b[2J');
  await ngkv('ns delete app --yes');
  const [deleted, set] = await history(ngkv);
  expect(set).toMatchObject({
    server: server.url,
    command: 'ngkv key set app a …',
    changes: [
      {
        op: 'set',
        namespace: 'app',
        key: 'a',
        before: 'old',
        after: 'new\u001b[2J',
        status: 'applied',
      },
    ],
  });
  const summaries = ['app: deleted', 'app: a "old" → "new\\u001b[2J"'];
  expect((await ngkv('history')).stdout).toBe(
    [deleted, set]
      .map(
        ({ id, time, command }, i) =>
          `${id}\t${time}\t${server.url}\t${command}\t1\t-\t${summaries[i]}\n`,
      )
      .join(''),
  );
  expect((await ngkv(`history ${set.id} --json`)).json).toEqual([set]);
  const { stdout } = await ngkv(`history ${deleted.id}`);
  expect(stdout).toMatch(/the whole namespace, with 1 key\n {2}- a: "new/);
  expect(stdout).not.toContain('\u001b');
});

test('records nothing for a dry run, an idle or refused write, or with --no-history', async ({
  ngkv,
  server,
}) => {
  await server.seed({ app: { a: 0 } });
  for (const command of [
    'key set app a 1 --dry-run',
    'key set app a 0',
    'ns delete app',
    'key set app a 2 --no-history',
  ])
    await ngkv(command);
  expect([await server.dump(), await history(ngkv)]).toEqual([{ app: { a: 2 } }, []]);
});

test('records before it sends, at no cost in requests', async ({ ngkv, server }) => {
  await server.seed({ app: { a: 'old' } });
  let onDisk = [];
  const { env, requests } = await proxyTo(server, ({ calls, forward }) => {
    if (calls[0].method === 'kv_set_value')
      onDisk = entryPaths(ngkv).map((path) => JSON.parse(readFileSync(path)));
    return forward();
  });
  await ngkv('key set app a new', { env });
  expect(onDisk).toMatchObject([{ version: 1, changes: [{ before: 'old', after: 'new' }] }]);
  expect(requests).toHaveLength(2);
});

test('runs in parallel lose no entry', async ({ ngkv, server }) => {
  await server.seed({ app: {} });
  const keys = [...'abcdefghij'];
  const runs = await Promise.all(keys.map((key) => ngkv(`key set app ${key} 1`)));
  expect(runs.filter(({ code, stderr }) => code !== 0 || stderr.includes('note:'))).toEqual([]);
  expect((await recordedKeys(ngkv)).sort()).toEqual(keys);
});

test('entries and their folders are owner-only', async ({ ngkv }) => {
  await ngkv('ns create app');
  const paths = [dirname(folderOf(ngkv)), folderOf(ngkv), ...entryPaths(ngkv)];
  expect(paths.map((path) => statSync(path).mode & 0o777)).toEqual([0o700, 0o700, 0o600]);
});

test('the list skips a damaged entry, and plain undo stops at it', async ({ ngkv, server }) => {
  await server.seed({ app: {} });
  await ngkv('key set app a 1');
  await ngkv('key set app b 1');
  const [, older] = await history(ngkv);
  const [, path] = entryPaths(ngkv);
  const text = readFileSync(path, 'utf8');
  for (const [damaged, why] of [
    [text.replace('"version":1', '"version":2'), 'from a newer ngkv'],
    [text.slice(0, -20), 'damaged'],
    [text.replace('"after":1,', ''), 'damaged'],
    [text.replace('"planned"', '"plonned"'), 'damaged'],
    [text.replace('"changes":[', '"changes":[null,'), 'damaged'],
    ['', 'damaged'],
  ]) {
    writeFileSync(path, damaged);
    const listed = await ngkv('history --json');
    expect([listed.code, listed.json.length]).toEqual([0, 1]);
    expect(listed.stderr).toContain(`(${path}). It is ${why}.`);
    const { code, stderr } = await ngkv('undo --yes');
    expect([code, stderr]).toEqual([6, expect.stringContaining(`ngkv undo ${older.id}\n`)]);
  }
  expect(await server.dump()).toEqual({ app: { a: 1, b: 1 } });
  expect(await ngkv(`undo ${older.id} --yes`)).toMatchObject({
    code: 0,
    stderr: expect.stringContaining(path),
  });
  expect(await server.dump()).toEqual({ app: { b: 1 } });
});

test('an unwritable history stops only the changes that need confirmation', async ({
  ngkv,
  server,
}) => {
  await server.seed({ app: {} });
  ngkv.file('state', 'a file where the folder should be');
  expect(await ngkv('key set app a 1')).toMatchObject({
    code: 0,
    stderr: expect.stringContaining('cannot be undone'),
  });
  expect(await ngkv('ns delete app --yes')).toMatchObject({
    code: 6,
    stderr: expect.stringContaining('--no-history'),
  });
  expect(await server.dump()).toEqual({ app: { a: 1 } });
  expect((await ngkv('ns delete app --yes --no-history')).code).toBe(0);
  expect(await server.dump()).toEqual({});
});

test('a write of many changes is listed by its command, without its options', async ({ ngkv }) => {
  await ngkv('agent add lima --region PE --price $30/yr --expires +1y --server-ws wss://a.example');
  expect(await inTerminal(ngkv, 'history').sees('changes')).toMatch(/agent add lima: \d+ changes/);
});
