import { expect, OSLO, test } from '../support';
import { keyed } from './support';

const CHINESE = { NGKV_LANG: 'zh' };
const FLEET = { [OSLO]: keyed({ name: 'oslo', price: 5 }) };

test("a sheet's problems and notes are in Chinese, each with its place", async ({
  server,
  ngkv,
}) => {
  await server.seed(FLEET);
  const stdin = 'name,price\noslo,-1\n合计,5';
  const { code, stderr } = await ngkv('agent import - --yes', { stdin, env: CHINESE });
  expect(code).toBe(2);
  expect(stderr).toContain('标准输入: 第 2 行，price 列: 价格 -1 在 Komari 中表示免费');
  expect(stderr).toContain('已跳过 1 个合计行：第 3 行（合计）。');
});

test("an export and an import's JSON are the same in both languages", async ({ server, ngkv }) => {
  await server.seed(FLEET);
  const stdin = JSON.stringify([{ name: 'oslo', weight: 3, region: '🇺🇳' }]);
  for (const [command, expected] of [
    ['agent export --no-baseline', 'uuid,name,'],
    ['agent import - --dry-run --json', 'is not a country'],
  ]) {
    const { stdout } = await ngkv(command, { stdin, env: CHINESE });
    expect(stdout).toContain(expected);
    expect(stdout).toBe((await ngkv(command, { stdin })).stdout);
  }
});
