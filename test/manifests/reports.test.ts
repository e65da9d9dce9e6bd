import { expect, kvLimit, test } from '../support';
import { manifest } from './support';

const ZH = { NGKV_LANG: 'zh' };
const STORE = { app: { a: 1, old: 2, api_secret: 'correct horse battery' }, other: {} };

test.for(['diff -', 'apply - --dry-run', 'apply - --yes'])(
  '%s lists its notes in the JSON, in English whatever the language',
  async (command, { server, ngkv }) => {
    await server.seed(STORE);
    const stdin = manifest('global:', '  inited: true', 'app:', '  a: !env A');
    const run = await ngkv(`${command} --prune --json`, { stdin, env: { ...ZH, A: 'text' } });
    expect(run.json.risk_codes).toEqual(['prune']);
    expect(run.json.notes).toEqual([
      expect.stringContaining('Left out global/inited'),
      'The files do not name 1 namespace, which --prune leaves alone: other',
      ...(command.startsWith('apply') ? [expect.stringContaining('!env gives to app/a')] : []),
    ]);
    expect(run.stderr.match(/--prune 不会改动它们：other/g)).toHaveLength(1);
  },
);

test('a diff without drift lists the secrets that it did not compare', async ({ server, ngkv }) => {
  await server.seed(STORE);
  const env = await server.tokenWith([kvLimit('app', { read: 'a' })]);
  const stdin = manifest('app:', '  a: 1', '  api_secret: !env UNSET');
  const run = await ngkv('diff - --json', { stdin, env });
  expect(run.code).toBe(0);
  expect(run.json.notes).toEqual([expect.stringMatching(/^Did not compare .*app\/api_secret$/)]);
});

test.for([
  ['prune', 'apply - --prune'],
  ['delete-prefix', 'key del app --prefix ol'],
  ['expose-secret', 'key copy app api_secret other shown'],
])(
  '--allow %s approves %s, and another code does not',
  async ([code, command], { server, ngkv }) => {
    await server.seed(STORE);
    const stdin = manifest('app:', '  a: 1');
    expect((await ngkv(`${command} --allow undo`, { stdin })).code).toBe(6);
    expect(await server.dump()).toEqual(STORE);
    const run = await ngkv(`${command} --allow ${code} --json`, { stdin });
    expect([run.code, run.json.risk_codes]).toEqual([0, [code]]);
    expect(await server.dump()).not.toEqual(STORE);
  },
);

test.for([
  ['a:\n\tb: 1', '缩进不能使用制表符'],
  ['a: "open', '双引号没有闭合'],
  ['{"a": 1 "b": 2}', '两项之间缺少逗号'],
  ['a: !!str !!int 1', '解析器报告“duplication of a tag property”'],
])("the parser's complaint about %j is in a Chinese sentence", async ([stdin, words], { ngkv }) => {
  const run = await ngkv('diff -', { stdin, env: ZH });
  expect(run.code).toBe(2);
  expect(run.stderr).toMatch(/标准输入:\d+: 不是有效的 YAML 或 JSON：/);
  expect(run.stderr).toContain(words);
});
