import { cpSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '../support';
import { ROOT, start } from '../support/cli';

test('a translation that is missing, left over or given twice fails the check', async ({
  ngkv,
}) => {
  for (const name of ['src', 'scripts', 'package.json', 'tsconfig.json'])
    cpSync(join(ROOT, name), join(ngkv.home, name), { recursive: true });
  symlinkSync(join(ROOT, 'node_modules'), join(ngkv.home, 'node_modules'));
  const check = () =>
    start(process.execPath, ['--import', 'tsx', 'scripts/check-translations.ts'], {
      cwd: ngkv.home,
    }).done;
  const edit = (file, text, replacement) =>
    ngkv.file(file, readFileSync(join(ngkv.home, file), 'utf8').replace(text, replacement));
  expect(await check()).toMatchObject({ code: 0, stderr: '' });

  edit('src/commands/agent/list.ts', "'reverse the order'", "'turn it round'");
  edit('src/commands/key/help.zh.ts', "'help', {", "'help', { 'List agents': '节点',");
  edit('src/cli/messages.zh.ts', /.*givenTwice.*/, '');
  const { code, stderr } = await check();
  expect([code, stderr.trim().split('\n').sort()]).toEqual([
    1,
    [
      'There are two translations of help.List agents',
      'There is no Chinese for cli.givenTwice',
      'There is no Chinese for help.turn it round',
      'There is no English for help.reverse the order',
      "Translate each string of a command's definition in the help.zh.ts beside it.",
    ],
  ]);
});
