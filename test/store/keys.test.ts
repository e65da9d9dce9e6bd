import { describe, expect, proxyTo, test } from '../support';

const MARKER = '__nodeget_namespace_marker__';

describe('key get', () => {
  test('prints a string bare, anything else as JSON, and always JSON with --json', async ({
    ngkv,
    server,
  }) => {
    await server.seed({
      app: { text: 'two\nlines', object: { a: [1, null] }, big: 18446744073709551615n },
    });
    expect(await ngkv('key get app text')).toEqual({ code: 0, stdout: 'two\nlines\n', stderr: '' });
    expect((await ngkv('key get app text --json')).stdout).toBe('"two\\nlines"\n');
    expect((await ngkv('key get app object')).stdout).toBe('{"a":[1,null]}\n');
    expect((await ngkv('key get app big')).stdout).toBe('18446744073709551615\n');
  });

  test('tells a stored null from an absent key and a missing namespace', async ({
    ngkv,
    server,
  }) => {
    await server.seed({ app: { nothing: null, nothing_else: 1 } });
    expect(await ngkv('key get app nothing --default x')).toMatchObject({
      code: 0,
      stdout: 'null\n',
    });
    expect(await ngkv('key get app noth')).toMatchObject({ code: 3, stdout: '' });
    expect((await ngkv('key get none k --json')).error).toMatchObject({
      code: 'not-found',
      message: 'There is no namespace "none".',
    });
    expect(await ngkv('key get app absent --default 007')).toMatchObject({
      code: 0,
      stdout: '007\n',
    });
    expect(await ngkv(['key', 'get', 'none', 'k', '--default', ''])).toMatchObject({
      code: 0,
      stdout: '\n',
    });
  });

  test('takes one round trip, and two to tell null from absent; key set takes two', async ({
    ngkv,
    server,
  }) => {
    await server.seed({ app: { k: 1 } });
    for (const [command, trips] of [
      ['key get app k', 1],
      ['key get app absent', 2],
      ['key set app k 2', 2],
      ['key set app new 2', 2],
      ['key set app k 2', 1],
    ]) {
      const proxy = await proxyTo(server);
      await ngkv(command, proxy);
      expect(proxy.requests.length, command).toBe(trips);
    }
  });
});

describe('key set', () => {
  test('reports what it changed, and does not write an unchanged value', async ({
    ngkv,
    server,
  }) => {
    await server.seed({ app: { nothing: null } });
    const change = { op: 'set', namespace: 'app', status: 'applied' };
    expect((await ngkv('key set app k 1 --json')).json.changes).toEqual([
      { ...change, key: 'k', after: 1 },
    ]);
    expect((await ngkv('key set app nothing 2 --json')).json.changes).toEqual([
      { ...change, key: 'nothing', before: null, after: 2 },
    ]);
    expect((await ngkv('key set app k 1 --json')).json.changes).toEqual([]);
    expect((await ngkv('key set app absent null --json')).json.changes).toEqual([
      { ...change, key: 'absent', after: null },
    ]);
  });

  test('counts a decimal that the server changed in its last digit as unchanged', async ({
    ngkv,
    server,
  }) => {
    await server.seed({ app: {} });
    await ngkv('key set app k 114.17469787597657 --type json');
    expect(
      (await ngkv('key set app k 114.17469787597657 --type json --json')).json.changes,
    ).toEqual([]);
    await ngkv('key set app n 9007199254740992');
    expect((await ngkv('key set app n 9007199254740993 --json')).json.changes).toHaveLength(1);
  });

  test('a dry run names the server and changes nothing', async ({ ngkv, server }) => {
    await server.seed({ global: { database_limit_task: 604800000 } });
    const { code, stdout } = await ngkv('key set global database_limit_task 1d --dry-run');
    expect([code, stdout]).toEqual([
      0,
      `global\n  ~ database_limit_task: 7 days → 1 day\n\nPlan for ${server.url}: 0 to add, 1 to change, 0 to delete.\n`,
    ]);
    expect(await server.dump()).toEqual({ global: { database_limit_task: 604800000 } });
  });

  test('creates a namespace only when told to', async ({ ngkv, server }) => {
    expect(await ngkv('key set app k v')).toMatchObject({
      code: 3,
      stderr: expect.stringContaining('--create-ns'),
    });
    expect(
      (await ngkv('key set app k v --create-ns --json')).json.changes.map(({ op }) => op),
    ).toEqual(['create-namespace', 'set']);
    expect(await server.dump()).toEqual({ app: { k: 'v' } });
  });

  test('--if-absent and --if-value', async ({ ngkv, server }) => {
    await server.seed({ app: { nothing: null, k: 1 }, global: { database_limit_task: 86400000 } });
    const codes = [];
    for (const words of [
      'app nothing 1 --if-absent',
      'app new 1 --if-absent',
      'app k 2 --if-value 5',
      'app k 3 --if-value 1',
      'app none 1 --if-value null',
      'global database_limit_task 7d --if-value 1d',
    ]) {
      codes.push((await ngkv(`key set ${words}`)).code);
    }
    expect(codes).toEqual([0, 0, 6, 0, 6, 0]);
    expect(await server.dump()).toEqual({
      app: { nothing: null, new: 1, k: 3 },
      global: { database_limit_task: 604800000 },
    });
  });

  test('reads a file exactly, and standard input less one line ending', async ({
    ngkv,
    server,
  }) => {
    await server.seed({ app: {} });
    await ngkv(`key set app file --file ${ngkv.file('a.txt', '\ufeffline\r\n')}`);
    await ngkv(
      `key set app wide --file ${ngkv.file('b.json', Buffer.from('\ufeff{"名": 1}\r\n', 'utf16le'))}`,
    );
    await ngkv('key set app piped --file -', { stdin: 'two\n\n' });
    await ngkv('key set app number --file -', { stdin: '42\r\n' });
    const binary = await ngkv(
      `key set app bad --file ${ngkv.file('c.bin', Buffer.from([0x61, 0xff]))}`,
    );
    expect(binary).toMatchObject({ code: 2, stderr: expect.stringContaining('--encoding') });
    expect(await server.dump()).toEqual({
      app: { file: 'line\r\n', wide: { 名: 1 }, piped: 'two\n', number: 42 },
    });
  });

  test('refuses, before sending, what the server cannot store', async ({ ngkv, server }) => {
    await server.seed({ app: {} });
    const nested = (depth) => '['.repeat(depth) + ']'.repeat(depth);
    for (const value of [
      nested(127),
      nested(100_000),
      'x'.repeat(10 * 2 ** 20 + 1),
      '18446744073709551616',
      '[-9223372036854775809]',
      '[1e400]',
      '[1.7976931348623157e308]',
      '["\\ud83d"]',
    ]) {
      expect(
        (await ngkv('key set app k --file - --no-validate', { stdin: value })).code,
        value.slice(0, 30),
      ).toBe(2);
    }
    expect((await ngkv(`key set app k ${nested(126)}`)).code).toBe(0);
    expect(await server.dump()).toEqual({ app: { k: JSON.parse(nested(126)) } });
  });
});

describe('key list', () => {
  test('sorts, filters by prefix and hides the marker', async ({ ngkv, server }) => {
    await server.seed({ app: { b: 'x\ty', a: { n: 1 }, B: '', ab: null } });
    expect((await ngkv('key list app')).stdout).toBe('B\na\nab\nb\n');
    expect((await ngkv('key ls app a --json')).json).toEqual(['a', 'ab']);
    expect((await ngkv('key list app --all --json')).json).toContain(MARKER);
    expect((await ngkv('key list app --values')).stdout).toBe(
      'B\t-\na\t{"n":1}\nab\tnull\nb\tx\\ty\n',
    );
    expect((await ngkv('key list app a --values --json')).json).toEqual({ a: { n: 1 }, ab: null });
    expect([
      (await ngkv('key list none')).code,
      (await ngkv('key list none --values')).code,
    ]).toEqual([3, 3]);
  });

  test('shows control characters escaped', async ({ ngkv, server }) => {
    await server.seed({ app: { 'k\x1b[2J': 'v\x9b\r\u202e' } });
    expect((await ngkv('key list app --values')).stdout).toBe('k\\u001b[2J\tv\\u009b\\r\\u202e\n');
    expect((await ngkv('key del app --prefix k --dry-run')).stdout).toContain(
      '- k\\u001b[2J: "v\\u009b\\r\\u202e"',
    );
  });
});

describe('key del', () => {
  test('deletes named keys, absent ones too, under any of its names', async ({ ngkv, server }) => {
    await server.seed({ app: { a: 1, b: null, c: 3, d: 4 } });
    expect((await ngkv('key del app a b absent --json')).json.changes).toEqual([
      { op: 'delete', namespace: 'app', key: 'a', before: 1, status: 'applied' },
      { op: 'delete', namespace: 'app', key: 'b', before: null, status: 'applied' },
    ]);
    expect([
      (await ngkv('key rm app c')).code,
      (await ngkv('key delete app d')).code,
      (await ngkv('key del none k')).code,
    ]).toEqual([0, 0, 3]);
    expect(await server.dump()).toEqual({ app: {} });
  });

  test('by prefix needs confirmation, and spares the marker', async ({ ngkv, server }) => {
    await server.seed({ app: { _a: 1, _b: 2 } });
    expect((await ngkv('key del app --prefix _')).code).toBe(6);
    expect(await server.dump()).toEqual({ app: { _a: 1, _b: 2 } });
    expect((await ngkv('key del app --prefix _ -y')).code).toBe(0);
    expect(await server.dump()).toEqual({ app: {} });
  });

  test("of a namespace's last key needs confirmation", async ({ ngkv, server }) => {
    await server.seed({ app: { a: 1, b: 2 }, empty: {} });
    const codes = [];
    for (const words of [
      `empty ${MARKER}`,
      `app ${MARKER}`,
      'app a b',
      'app a',
      'app b',
      'app b --yes',
    ])
      codes.push((await ngkv(`key del ${words}`)).code);
    expect(codes).toEqual([6, 0, 6, 0, 6, 0]);
    expect(await server.dump()).toEqual({ empty: {} });
  });
});

test('key watch prints a line per change, with secrets masked', async ({ ngkv, server }) => {
  await server.seed({ app: { gone: 1, same: 1 } });
  const { child, seen, done } = ngkv.start('key watch app --interval 50ms --json');
  const patiently = { timeout: 30_000 };
  await expect.poll(() => seen.stderr, patiently).toContain('Watching');
  await server.seed({ app: { api_key: 'hunter2' } });
  await expect.poll(() => seen.stdout, patiently).toContain('api_key');
  await server.call('kv_delete_key', { namespace: 'app', key: 'gone' });
  await expect.poll(() => seen.stdout, patiently).toContain('gone');
  child.kill('SIGINT');
  const { code, stdout } = await done;
  expect(code).toBe(130);
  expect(
    stdout
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line)),
  ).toMatchObject([
    { op: 'set', key: 'api_key', after: '(secret)' },
    { op: 'delete', key: 'gone', before: 1 },
  ]);
});

test('a few keys are read on their own, not with all their neighbours', async ({
  ngkv,
  server,
}) => {
  await server.seed({ app: { neighbour: 'bulky' } });
  const replies = [];
  const proxy = await proxyTo(
    server,
    async ({ forward }) => replies[replies.push(await forward()) - 1],
  );
  expect((await ngkv('key del app a b c d e', proxy)).code).toBe(0);
  expect(replies.join()).not.toContain('bulky');
});

test('the round trips of a command share one connection', async ({ ngkv, server }) => {
  await server.seed({ app: {} });
  const sockets = new Set();
  const proxy = await proxyTo(
    server,
    ({ request, forward }) => sockets.add(request.socket) && forward(),
  );
  await ngkv('key set frontend_new k 1 --create-ns', proxy);
  expect([proxy.requests.length, sockets.size]).toEqual([3, 1]);
});
