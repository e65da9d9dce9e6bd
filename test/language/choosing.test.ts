import { cpSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '../support';
import { ROOT, start } from '../support/cli';

const SETTINGS = 'config/ngkv/settings.json';
const ZH = 'zh_CN.UTF-8';

function languageOf({ code, stdout }) {
  expect(code).toBe(0);
  return { Usage: 'en', 用法: 'zh' }[stdout.split(':')[0]];
}

test.for([
  ['en', undefined, {}],
  ['zh', undefined, { LANG: ZH }],
  ['zh', undefined, { LANG: 'zh_TW.utf8' }],
  ['en', undefined, { LANG: 'zh_CN.GBK' }],
  ['en', undefined, { LANG: 'de_DE.UTF-8' }],
  ['zh', undefined, { LC_MESSAGES: ZH }],
  ['en', undefined, { LC_MESSAGES: 'C', LANG: ZH }],
  ['zh', undefined, { LC_ALL: ZH, LC_MESSAGES: 'C' }],
  ['zh', undefined, { LC_ALL: '', NGKV_LANG: '', LANG: ZH }],
  ['zh', 'zh', { LC_ALL: 'C' }],
  ['en', 'en', { LC_ALL: ZH }],
  ['zh', 'auto', { LANG: ZH }],
  ['en', 'zh', { NGKV_LANG: 'en', LC_ALL: ZH }],
  ['zh', 'en', { NGKV_LANG: 'zh' }],
])('it speaks %s with the setting %s and %o', async ([language, saved, env], { ngkv }) => {
  if (saved) expect((await ngkv(`config set language ${saved}`)).code).toBe(0);
  expect(languageOf(await ngkv('--help', { env }))).toBe(language);
});

test('the language is saved outside `config`, shown, and unset', async ({ ngkv }) => {
  const saved = () => JSON.parse(readFileSync(join(ngkv.home, SETTINGS), 'utf8'));
  const rows = (await ngkv('config list')).stdout;
  expect(rows).toContain('\nlanguage\tauto\tdefault\t');
  expect((await ngkv('config get', { env: { NGKV_LANG: 'zh' } })).stdout).toBe(rows);

  expect((await ngkv('config set language zh_CN')).stderr).toBe('ngkv 已切换为中文。\n');
  expect(saved()).toEqual({ version: 1, contexts: [], config: {}, language: 'zh' });
  expect((await ngkv('config get language')).stdout).toBe('zh\n');
  expect(await ngkv('config set language fr')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('不能是 "fr"'),
  });
  await ngkv('config set history.max_records 5');
  expect((await ngkv('config list --json')).json.language).toBe('zh');

  await ngkv('config unset language');
  expect(saved()).toEqual({ version: 1, contexts: [], config: { 'history.max_records': 5 } });
});

test('setting the language says when NGKV_LANG overrides it', async ({ ngkv }) => {
  const { stderr } = await ngkv('config set language zh', { env: { NGKV_LANG: 'en' } });
  expect(stderr).toContain('NGKV_LANG is set');
});

test.for(['{"language": "zh', 'null', '', '{"language": {"toString": 1}}'])(
  'the settings `%s` do not stop --help',
  async (text, { ngkv }) => {
    ngkv.file(SETTINGS, text);
    expect(languageOf(await ngkv('--help', { env: { LANG: ZH } }))).toBe('zh');
  },
);

test.for([
  ['the setting', {}],
  ['the variable', { NGKV_LANG: 'zh' }],
])('a sandbox starts in the language of %s, and has its own', async ([, env], { ngkv }) => {
  if (!env.NGKV_LANG) await ngkv('config set language zh');
  const script = 'ngkv --help; ngkv config set language en; ngkv --help';
  const { stdout } = await ngkv(['sandbox', '--', 'sh', '-c', script], { env });
  expect(stdout).toMatch(/^用法:.*\nUsage:/s);
  expect(languageOf(await ngkv('--help', { env }))).toBe('zh');
});

test('an English run loads no Chinese text', async ({ ngkv, server }) => {
  for (const folder of ['bin', 'dist'])
    cpSync(join(ROOT, folder), join(ngkv.home, folder), { recursive: true });
  const dist = join(ngkv.home, 'dist');
  const chinese = readdirSync(dist).filter(
    (name) =>
      name.endsWith('.js') &&
      /显示此帮助|没有写入任何内容|缺少必填参数/.test(readFileSync(join(dist, name), 'utf8')),
  );
  expect(chinese).toHaveLength(1);
  rmSync(join(dist, chinese[0]));

  await server.seed({ app: {} });
  const exitOf = async (words, NGKV_LANG) => {
    const options = { cwd: ngkv.home, env: { ...ngkv.env, NGKV_LANG } };
    return (await start(process.execPath, ['bin/ngkv.js', ...words.split(' ')], options).done).code;
  };
  expect(await exitOf('--help', 'en')).toBe(0);
  expect(await exitOf('key set app a 1', 'en')).toBe(0);
  expect(await exitOf('key gte', 'en')).toBe(2);
  expect(await exitOf('--help', 'zh')).toBe(1);
});
