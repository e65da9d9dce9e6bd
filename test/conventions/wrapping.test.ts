import { expect, test } from 'vitest';
import { wrapAt } from '../../src/core/values/wrap';

const WIDTHS = Array.from({ length: 50 }, (_, i) => 32 + i);
const squeezed = (text) => text.replace(/\s/g, '');

test.for([
  ['请指定时区（如 --time-zone Asia/Shanghai），或写成“年-月-日”……', '--time-zone Asia/Shanghai'],
  [
    '要永久保留记录，请删除这个键（ngkv limits unset）。然后看《手册》【保留】。',
    'ngkv limits unset',
  ],
  ['没有 Worker 执行这个储存周期，`limits purge` 也不会按"它"删除记录, 真的.', '`limits purge`'],
  ['To store it as text, use the option --type string (or see the manual).', '--type string'],
])('%s wraps well at every width', ([line, whole]) => {
  for (const width of WIDTHS) {
    const wrapped = wrapAt(width, line);
    expect(squeezed(wrapped)).toBe(squeezed(line));
    expect(wrapped).toContain(whole);
    expect(wrapped).not.toMatch(/^[，。、；：！？）”》】…,.)]|[（“《【]$/m);
  }
});

test('a command that is wider than the line is broken between its words', () => {
  expect(wrapAt(20, '运行 ngkv agent set oslo --region JP 即可')).toBe(
    '运行 ngkv agent set\noslo --region JP\n即可',
  );
});
