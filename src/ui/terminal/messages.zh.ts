import { translation } from '../../core/language';
import type { msg } from './messages';

export default translation<typeof msg>('prompts', {
  yes: '是',
  no: '否',
  toggle: ({ isOn }) => (isOn ? '是' : '否'),
  was: ({ value }) => `原为 ${value}`,
  moreAbove: ({ count }) => `上面还有 ${count} 项`,
  moreBelow: ({ count }) => `下面还有 ${count} 项`,
  formKeys: ({ isOneOfMany }) =>
    `↑↓ 移动 · Enter 继续 · Esc 还原 · Ctrl-S 预览 · ${isOneOfMany ? 'Ctrl-X 跳过 · Ctrl-C 停止' : 'Ctrl-C 取消'}`,
  nothingMatches: '没有匹配项。',
});
