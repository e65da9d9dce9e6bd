import { stripVTControlCharacters } from 'node:util';
import widthOf from 'fast-string-width';
import { ROOT } from '../../src/commands/root';
import { expect, test } from '../support';
import { inTerminal } from '../support/terminal';

const CHINESE = { env: { NGKV_LANG: 'zh' } };
const HAN = /\p{Script=Han}/u;
/** Three words in a row, of which none is an option or a placeholder. */
const ENGLISH = /(?<![\w-])[a-z]+ [a-z]+ [a-z]+/i;

function paths(command, above = []) {
  return [
    above,
    ...(command.commands ?? []).flatMap((child) => paths(child, [...above, child.name])),
  ];
}

function expectTidy(page: string, columns: number) {
  const [usage, ...lines] = page.slice(0, page.search(/^(通用选项|示例)/m)).split('\n');
  expect(usage).toMatch(/^用法: ngkv/);
  const starts = new Set();
  for (const line of lines) {
    expect(widthOf(line), line).toBeLessThanOrEqual(columns);
    expect(line).not.toMatch(ENGLISH);
    expect(line).not.toMatch(/^ *[，。、；：）]|（$/);
    const [head] = /^ {2}\S.*? {2,}|^ {3,}/.exec(line) ?? [];
    if (head) starts.add(widthOf(head));
  }
  expect(starts.size).toBe(1);
  // Only the list of the settings' names has nothing to translate.
  for (const item of lines.join('\n').split(/\n(?! {3})/))
    if (item && !item.includes('history.max_records')) expect(item).toMatch(HAN);
}

test.for(paths(ROOT).map((path) => [...path, '--help'].join(' ')))(
  '`%s` is Chinese, aligned and 80 columns wide',
  async (words, { ngkv }) => {
    expectTidy((await ngkv(words, CHINESE)).stdout, 80);
  },
);

test('Chinese help fits a narrow terminal', async ({ ngkv }) => {
  const terminal = inTerminal(ngkv, 'key set --help', { cols: 56, ...CHINESE });
  await terminal.sees('示例');
  expectTidy(stripVTControlCharacters(terminal.raw()).replaceAll('\r', ''), 56);
});

test('the English help says in one Chinese line how to switch', async ({ ngkv }) => {
  const lines = (await ngkv('--help')).stdout.split('\n').filter((line) => HAN.test(line));
  expect(lines).toEqual(['切换为中文：ngkv config set language zh']);
});

test.for([
  ['agnet', '没有 "agnet" 这个命令。\n.*你是不是想输入 agent？'],
  ['key get a b --nope', '没有 --nope 这个选项。\n.*查看帮助：ngkv key get --help'],
  ['key get a', '缺少必填参数 <key>。'],
  ['key get a b c', 'ngkv key get 的参数太多了。'],
  ['key get a b --path', '--path 需要一个值。'],
  ['agent set --name a --name-from-host', '--name-from-host 不能和 --name 一起使用。'],
  ['key set a b c --type x', '--type 只能是 string、json 之一'],
  ['key', '用法: ngkv key.*还需要一个子命令'],
])('`%s` is refused in Chinese, and in English JSON', async ([words, says], { ngkv }) => {
  expect(await ngkv(words, CHINESE)).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(new RegExp(says, 's')),
  });
  const json = `--json ${words}`;
  expect((await ngkv(json, CHINESE)).error).toEqual((await ngkv(json)).error);
});

test.for([
  ['key g', 'get\t输出一个键的值'],
  ['key set --dry', '--dry-run\t试运行'],
  ['agent set --region JP', 'JP\t日本'],
  ['agent list --where tag', 'tag=\t节点的某一个标签'],
])('completing `%s` describes the offer in Chinese', async ([line, offer], { ngkv }) => {
  expect((await ngkv(['__complete', 'fish', `ngkv ${line}`], CHINESE)).stdout).toContain(offer);
});
