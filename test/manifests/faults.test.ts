import { truncateSync } from 'node:fs';
import { join } from 'node:path';
import { expect, OSLO, sandboxTest, test } from '../support';
import { manifest } from './support';

test('every fault is reported at once with its file and line, and nothing is written', async ({
  server,
  ngkv,
}) => {
  const global = [
    'database_limit_task: 30',
    'database_limit_js_result: 6M',
    'a: !env UNSET',
    'b: !file gone',
    'c: 1',
  ];
  const agent = [
    `${OSLO}:`,
    '  metadata_region: UK',
    '  d: 1',
    '  d: 2',
    '  e*: 1',
    '  f: 18446744073709551616',
  ];
  ngkv.file(
    'a.yaml',
    manifest('global:', ...global.map((line) => `  ${line}`), ...agent, 'list: [1]'),
  );
  ngkv.file('b.json', '{"version": 1,\n"namespaces": {"global": {\n"c": 2}}}');
  ngkv.file('c.yaml', 'a: [\n');
  const run = await ngkv('apply a.yaml b.json c.yaml --yes --json');
  expect(run.code).toBe(2);
  const places = [4, 5, 6, 7, 10, 12, 13, 14, 15].map((line) => `a.yaml:${line}`);
  expect(run.error.details.map((line) => line.split(': ')[0]).sort()).toEqual(
    [...places, 'b.json:3', 'c.yaml:2'].sort(),
  );
  expect(run.error.message).toContain('with another value at a.yaml:8');
  expect(await server.dump()).toEqual({});
});

const bomb = Array.from(
  { length: 12 },
  (_, i) => `x-${i + 1}: &a${i + 1} [${Array(9).fill(`*a${i}`)}]`,
);

sandboxTest.for([
  ['', 'm:1: The file is empty'],
  ['# later\n---\n', 'm:1: The file is empty'],
  ['- a', 'm:1: A manifest must be a map'],
  ['namespaces: {}', 'needs `version: 1`'],
  ['version: 2\nnamespaces: {}', 'version 1 only'],
  ['version: 1\nnamespace: {}', 'Did you mean namespaces?'],
  [manifest('a: {k: !evn X}'), 'm:3: a/k: The value starts with !'],
  [manifest('a:', '  password: !hunter2'), 'm:4: a/password: The value starts with !'],
  [manifest('a: {k: !!int 010}'), 'line 3 is not a valid !!int'],
  [manifest('a: {k: !!float .inf}'), 'line 3 is not a valid !!float'],
  [manifest('a: {k: !!seq {}}'), 'the tag is not known'],
  [manifest('a:', '  k: !evn X').replaceAll('\n', '\r'), 'm:4: a/k'],
  [manifest('a: {k: !env toString}'), 'toString is unset or empty'],
  [manifest('a: {k: {x: 1, x: 2}}'), 'given again on line 3'],
  [manifest('a:', '  k: *ops'), 'm:4: An alias'],
  [manifest('a:', '  k: {{ template }}'), 'm:4: A key must be plain text'],
  ['{"version": 1, "namespaces": {"a": {"k": NaN}}}', 'a/k: Line 1 has a value that is not JSON'],
  ['{"version": 1, "namespaces": {"a": {"k": [1 2]}}}', 'a/k: Line 1 has a value that is not JSON'],
  ['{"version": 1, "namespaces": {"a": {"k": 1}', 'Not valid YAML or JSON'],
  ['// note\n{\n"version": 1}', 'JSON has no comments'],
  [`\`\`\`yaml\n${manifest('a:')}\`\`\``, 'remove the ``` lines'],
  [manifest('a:', '  j: 1', '  k：你好', '  l: 2'), 'full-width colon'],
  ['version:\u00a01\nnamespaces:\n', 'no-break'],
  [Buffer.from(manifest('a: {k: é}'), 'latin1'), 'm:3: These bytes are not UTF-8'],
  [manifest(`a: {k: ${'['.repeat(127)}${']'.repeat(127)}}`), 'deeper than 126'],
  [manifest(`a: {k: ${'['.repeat(100_000)}`), 'deeper than 126'],
  [
    `x-0: &a0 1\n${bomb.join('\n')}\n${manifest('a: {k: *a12}')}`,
    'Aliases expand to more than the limit',
  ],
])('refusal %#: $1', async ([text, said], { ngkv }) => {
  const run = await ngkv(`apply ${ngkv.file('m', text)}`);
  expect(run).toMatchObject({ code: 2, stdout: '', stderr: expect.stringContaining(said) });
});

sandboxTest.for([
  ['apply', 256],
  ['agent import', 64],
])('%s refuses a file over %i MiB', async ([command, size], { ngkv }) => {
  truncateSync(join(ngkv.home, ngkv.file('big', '')), size * 2 ** 20 + 1);
  expect(await ngkv(`${command} big`)).toMatchObject({
    code: 2,
    stderr: expect.stringContaining(`${size} MiB`),
  });
});

sandboxTest('a manifest with too many values is refused before it is parsed', async ({ ngkv }) => {
  const run = await ngkv(`diff ${ngkv.file('m', manifest(`a: {k: [${'1,'.repeat(4_000_001)}]}`))}`);
  expect(run).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('4 million lines and commas'),
  });
});

sandboxTest('faults in the files are reported with no server', async ({ ngkv }) => {
  const run = await ngkv('diff -', { stdin: manifest('a: 1'), env: { NODEGET_URL: undefined } });
  expect(run).toMatchObject({ code: 2, stderr: expect.stringContaining('standard input:3') });
});
