import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, OSLO, SOME_TOKEN, test } from '../support';
import { NGKV_IN_SHELL } from '../support/cli';
import { inTerminal, KEY } from '../support/terminal';

const AGENT = {
  metadata_name: '007',
  metadata_region: 'uk',
  metadata_price: 5,
  metadata_theirs: [1],
  metadata_token: SOME_TOKEN,
};
const EDIT_AGENT = `agent meta edit ${OSLO} --editor`;
const EDIT_LIMIT = 'key edit global traffic_snapshot_interval';

/** An editor that runs the next of these commands on the draft, `$1`, each time it opens; the last one repeats. */
function editor(ngkv, ...commands) {
  const cases = commands.map(
    (command, i) => `${i === commands.length - 1 ? '*' : i}) ${command} ;;`,
  );
  ngkv.file('opened', '0');
  ngkv.file(
    'my editor',
    `#!/bin/sh
n=$(cat opened); echo $((n + 1)) > opened; cp "$1" shown-$n
edit() { sed "$2" "$1" > edited && cat edited > "$1"; }
case $n in\n${cases.join('\n')}\nesac`,
    0o755,
  );
  return { env: { EDITOR: "'./my editor'" } };
}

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
