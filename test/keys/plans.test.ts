import { expect, test } from '../support';
import { inTerminal } from '../support/terminal';

const endpoint = 'https://example.invalid/some/long/path/that/goes/on';
const config = { title: 'a', retries: 3, mode: 'x', endpoint, burst: 10, alerts: true };

/** The lines of the plan under the namespace's heading. */
async function planFor(ngkv, value) {
  const file = ngkv.file('value.json', JSON.stringify(value));
  const { stdout } = await ngkv(`key set app config --file ${file} --dry-run`);
  return stdout.split('\n\n')[0].split('\n').slice(1);
}

test('one changed member shows as that member, in any order', async ({ ngkv, server }) => {
  await server.seed({ app: { config } });
  expect(await planFor(ngkv, { ...config, retries: 5 })).toEqual([
    '  ~ config:',
    '    - /retries: 3',
    '    + /retries: 5',
  ]);
  const { mode: _, ...rest } = config;
  expect(await planFor(ngkv, { 'z/z': null, ...rest })).toEqual([
    '  ~ config:',
    '    - /mode: "x"',
    '    + /z~1z: null',
  ]);
});

test('watch and history name the member too', async ({ ngkv, server }) => {
  await server.seed({ app: { config } });
  const terminal = inTerminal(ngkv, 'key watch app --interval 50ms');
  await terminal.sees('Watching');
  await ngkv('key set app config --path /retries 5');
  await terminal.sees('config: /retries 3 → 5');
  expect(await inTerminal(ngkv, 'history', { cols: 140 }).sees('app')).toContain(
    'config /retries 3 → 5',
  );
});

test('members are followed into objects, arrays and long texts', async ({ ngkv, server }) => {
  const place = Number('114.17469787597657');
  await server.seed({ app: { config: { hosts: [config], page: 'a\nb', place } } });
  expect(await planFor(ngkv, { place, page: 'a\nc', hosts: [{ ...config, burst: '10' }] })).toEqual(
    [
      '  ~ config:',
      '    - /hosts/0/burst: 10',
      '    + /hosts/0/burst: "10"',
      '    ~ /page: 3 B',
      '        a',
      '      - b',
      '      + c',
    ],
  );
});

test('an item added to a list of objects leaves the others unmarked', async ({ ngkv, server }) => {
  await server.seed({ app: { config: [config] } });
  const lines = await planFor(ngkv, ['first', config]);
  expect(lines.filter((line) => /^ +[-+]/.test(line))).toEqual(['      +   "first",']);
});

test('--prune names the namespaces that the files do not cover', async ({ ngkv, server }) => {
  await server.seed({ app: { a: 1 }, stray: { b: 2 }, 'other ': {} });
  const file = ngkv.file('backup.yaml', (await ngkv('export app')).stdout);
  for (const words of [`apply ${file} --prune --yes`, `diff ${file} --prune`])
    expect((await ngkv(words)).stderr).toMatch(/note: .* 2 namespaces, .*: "other ", stray\n/);
  for (const words of [`apply ${file}`, `apply ${file} --prune --only app`])
    expect((await ngkv(words)).stderr).not.toContain('stray');
});

test('lines that differ only in trailing spaces say so', async ({ ngkv, server }) => {
  await server.seed({ app: { config: { page: 'a \nb\nc\u3000\n' } } });
  expect((await planFor(ngkv, { page: 'a \nb  \nc\n ' })).slice(2)).toEqual([
    '        a',
    '      - b',
    '      - c (1 trailing space)',
    '      -',
    '      + b (2 trailing spaces)',
    '      + c',
    '      + (1 trailing space)',
  ]);
});
