import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, OSLO, SOME_TOKEN, test } from '../support';
import { NGKV_IN_SHELL } from '../support/cli';
import { inTerminal, KEY } from '../support/terminal';
import { editor } from './support';

const AGENT = {
  metadata_name: '007',
  metadata_region: 'uk',
  metadata_price: 5,
  metadata_theirs: [1],
  metadata_token: SOME_TOKEN,
  private_remark: 'first\n\n# second',
  private_rack: 'a',
  private_cores: 2,
};
const EDIT_AGENT = `agent meta edit ${OSLO} --editor`;
const EDIT_LIMIT = 'key edit global traffic_snapshot_interval';

const shown = (ngkv, n) => readFileSync(join(ngkv.home, `shown-${n}`), 'utf8');
const drafts = (ngkv) => readdirSync(ngkv.home).filter((name) => name.startsWith('ngkv-'));
const keptIn = (text) => /kept in (.*)/.exec(text)[1];

test.for([
  ['text', 'a', 'echo 123 > "$1"', '123'],
  ['lines', 'a\n', 'echo b >> "$1"', 'a\nb\n'],
  [
    'JSON',
    { n: 2n ** 63n - 1n, a: 1 },
    'edit "$1" s/1$/2/; edit "$1" s/1,/2,/',
    { n: 2n ** 63n - 1n, a: 2 },
  ],
  ['a new key', undefined, 'echo [1] > "$1"', [1]],
])('key edit keeps the kind of %s', async ([, before, command, after], { ngkv, server }) => {
  await server.seed({ app: before === undefined ? {} : { k: before } });
  expect((await ngkv('key edit app k', editor(ngkv, command))).code).toBe(0);
  expect(await server.dump()).toEqual({ app: { k: after } });
  expect(drafts(ngkv)).toEqual([]);
});

test('an untouched draft changes nothing', async ({ ngkv, server }) => {
  const store = { app: { bom: '\ufeffa', crlf: 'a\r\nb\r', nil: null }, [OSLO]: AGENT };
  await server.seed(store);
  const keys = ['app bom', 'app crlf', 'app nil', 'app absent', `${OSLO} metadata_region`];
  for (const command of [...keys.map((key) => `key edit ${key}`), EDIT_AGENT])
    expect(await ngkv(command, editor(ngkv, 'true'))).toMatchObject({
      code: 0,
      stderr: expect.stringContaining('No changes'),
    });
  expect(await server.dump()).toEqual(store);
});

test.for([
  [
    'sets and unsets',
    'edit "$1" "/^price:/d; s/^# tags:/tags: a,b/; s/007/008/"',
    { metadata_price: undefined, metadata_tags: ['a', 'b'], metadata_name: '008' },
  ],
  [
    'takes a field with no value as unset',
    'edit "$1" "s/^# order/order/; s/^price:.*/price:/"',
    { metadata_price: undefined },
  ],
  [
    'takes a # after a number as a comment',
    'echo "price_cycle: 90d #quarter" >> "$1"',
    { metadata_price_cycle: 90 },
  ],
  [
    'reads a price with its currency and cycle',
    'edit "$1" "s|^price:.*|price: ¥299/年|"',
    { metadata_price: 299, metadata_price_unit: '¥', metadata_price_cycle: 365 },
  ],
  [
    'reads words',
    'edit "$1" "s/^region.*/region: 香港/; s/^# price_cycle.*/price_cycle: 永久/; s/^# expire_time.*/expire_time: 长期/"',
    { metadata_region: 'HK', metadata_price_cycle: 36500, metadata_expire_time: '' },
  ],
  [
    "keeps the types of third parties' keys",
    'edit "$1" "s/^private_rack:.*/private_rack: 12/; s/^private_cores:.*/private_cores: 4/"',
    { private_rack: '12', private_cores: 4 },
  ],
  ['keeps the lines of a remark', 'edit "$1" s/second/2nd/', { private_remark: 'first\n\n# 2nd' }],
  ['takes an emptied draft as backing out', 'edit "$1" "/^[^#]/d"', {}],
])('--editor %s, and leaves the rest', async ([, command, changed], { ngkv, server }) => {
  await server.seed({ [OSLO]: AGENT });
  expect((await ngkv(EDIT_AGENT, editor(ngkv, command))).code).toBe(0);
  expect(await server.dump()).toEqual({ [OSLO]: { ...AGENT, ...changed } });
  expect(shown(ngkv, 0)).not.toContain(SOME_TOKEN);
});

test.for([
  ['an invalid value', 'region: XX'],
  ['an unknown field', 'regoin: JP'],
  ['text that a # cuts', 'virtualization: box #4'],
  ['a contradiction', 'price: $5/yr\\nprice_cycle: monthly'],
  ['broken YAML', 'region: ['],
  ['bytes that are no text', 'region: \\377'],
])('--editor opens again on %s, with what was typed', async ([, line], { ngkv, server }) => {
  await server.seed({ [OSLO]: {} });
  const options = editor(
    ngkv,
    `printf 'name: kept\\n${line}\\n' > "$1"`,
    `head -1 "$1" > edited; cat edited > "$1"`,
  );
  expect((await ngkv(EDIT_AGENT, options)).code).toBe(0);
  expect(await server.dump()).toEqual({ [OSLO]: { metadata_name: 'kept' } });
});

test.for([
  ['stays invalid', 'echo 90s > "$1"', 2, /^90s\n$/, 60_000],
  ['is invalid in ever new ways', 'echo x >> "$1"', 2, /\nx\nx\n$/, 60_000],
  ['comes from an editor that fails', 'echo 5m > "$1"; exit 1', 130, /^5m\n$/, 60_000],
  [
    'someone else has overtaken',
    `echo 5m > "$1"; ${NGKV_IN_SHELL} snapshot-interval set 2m`,
    6,
    /^5m\n$/,
    120_000,
  ],
])(
  'a draft that %s is not saved, but kept',
  async ([, command, code, typed, value], { ngkv, server }) => {
    await server.seed({ global: { traffic_snapshot_interval: 60_000 } });
    const result = await ngkv(EDIT_LIMIT, editor(ngkv, command));
    expect(result.code).toBe(code);
    expect(readFileSync(keptIn(result.stderr), 'utf8')).toMatch(typed);
    expect(statSync(keptIn(result.stderr)).mode & 0o077).toBe(0);
    expect(await server.dump()).toEqual({ global: { traffic_snapshot_interval: value } });
  },
);

test.for([
  [KEY.enter, 0, { traffic_snapshot_interval: 300_000 }],
  [`n${KEY.enter}`, 130, {}],
])(
  'in a terminal the fault is shown before the editor opens again (%j)',
  async ([keys, code, global], { ngkv, server }) => {
    await server.seed({ global: {} });
    const terminal = inTerminal(
      ngkv,
      EDIT_LIMIT,
      editor(ngkv, 'test -t 0 && test -t 1 && echo 90s > "$1"', 'echo 5m > "$1"'),
    );
    await terminal.sees(/not valid[\s\S]*Edit again/);
    terminal.type(keys);
    expect(await terminal.exit()).toBe(code);
    expect(await server.dump()).toEqual({ global });
    expect(drafts(ngkv)).toHaveLength(code === 0 ? 0 : 1);
  },
);

test.for([undefined, 'no-such-editor'])(
  'the editor %s is a usage error',
  async (EDITOR, { ngkv, server }) => {
    await server.seed({ global: {} });
    expect(await ngkv(EDIT_LIMIT, { env: { EDITOR } })).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('VISUAL or EDITOR'),
    });
    expect(drafts(ngkv)).toEqual([]);
  },
);

test('the draft shows a cycle of once and a day, and reads times by --time-zone', async ({
  ngkv,
  server,
}) => {
  await server.seed({
    [OSLO]: { metadata_price_cycle: 36500, metadata_expire_time: Date.UTC(2031, 0, 1) },
  });
  const options = editor(ngkv, 'edit "$1" "s/^expire_time.*/expire_time: 2032-01-01T20:00:00Z/"');
  expect((await ngkv(`${EDIT_AGENT} --time-zone Asia/Shanghai`, options)).code).toBe(0);
  expect(shown(ngkv, 0)).toMatch(/^price_cycle: once\nexpire_time: "?2031-01-01/m);
  expect(await server.dump()).toEqual({
    [OSLO]: { metadata_price_cycle: 36500, metadata_expire_time: Date.UTC(2032, 0, 2) },
  });
});

test("the draft refuses another type for a third party's key", async ({ ngkv, server }) => {
  await server.seed({ [OSLO]: AGENT });
  const result = await ngkv(
    EDIT_AGENT,
    editor(ngkv, 'edit "$1" "s/^private_cores.*/private_cores: many/"'),
  );
  expect(result).toMatchObject({ code: 2, stderr: expect.stringContaining('must be a number') });
  expect(await server.dump()).toEqual({ [OSLO]: AGENT });
});

test.for([
  ['an object', { a: 1 }, '', 0, { a: 1 }],
  ['a number, even under --yes,', 5, ' --yes', 0, 5],
  ['text', 'a', '', 6, 'a'],
  ['text, under --yes,', 'a', ' --yes', 0, ''],
])(
  'emptying the draft of %s wipes nothing unasked',
  async ([, before, flag, code, after], { ngkv, server }) => {
    await server.seed({ app: { k: before } });
    const result = await ngkv(`key edit app k${flag}`, editor(ngkv, 'echo > "$1"'));
    expect(result.code).toBe(code);
    expect(result.stderr.includes('ngkv key del app k')).toBe(typeof before !== 'string');
    expect(await server.dump()).toEqual({ app: { k: after } });
    expect(drafts(ngkv)).toEqual([]);
  },
);

const draftIn = (ngkv) => join(ngkv.home, drafts(ngkv)[0], 'draft.txt');

test('an editor that returns at once is waited for, after a mistake too', async ({
  ngkv,
  server,
}) => {
  await server.seed({ global: {} });
  const terminal = inTerminal(ngkv, EDIT_LIMIT, editor(ngkv, 'true'));
  await terminal.sees(/code --wait[\s\S]*press Enter/);
  writeFileSync(draftIn(ngkv), '90s\n');
  terminal.type(KEY.enter);
  await terminal.sees('Edit again');
  terminal.type(KEY.enter);
  await terminal.sees(/Edit again[\s\S]*press Enter/);
  writeFileSync(draftIn(ngkv), '5m\n');
  terminal.type(KEY.enter);
  expect(await terminal.exit()).toBe(0);
  expect(await server.dump()).toEqual({ global: { traffic_snapshot_interval: 300_000 } });
  expect(drafts(ngkv)).toEqual([]);
});

test.for([
  [KEY.enter, 0],
  [KEY.ctrlC, 130],
])(
  'its draft is kept while nothing was saved there (%j)',
  async ([key, code], { ngkv, server }) => {
    await server.seed({ global: {} });
    const terminal = inTerminal(ngkv, EDIT_LIMIT, { ...editor(ngkv, 'true'), cols: 200 });
    await terminal.sees('press Enter');
    terminal.type(key);
    expect(await terminal.exit()).toBe(code);
    expect(keptIn(terminal.screen())).toBe(draftIn(ngkv));
  },
);

test('without a terminal, such an editor gets a hint and keeps its draft', async ({
  ngkv,
  server,
}) => {
  await server.seed({ global: {} });
  const { stderr } = await ngkv(EDIT_LIMIT, editor(ngkv, 'true'));
  expect(stderr).toContain('code --wait');
  expect(keptIn(stderr)).toBe(draftIn(ngkv));
});
