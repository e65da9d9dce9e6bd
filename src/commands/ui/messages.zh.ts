import { translation } from '../../core/language';
import { quote } from '../../core/values/text';
import { someOf } from '../../core/words.zh';
import type { msg } from './messages';

export default translation<typeof msg>('ui', {
  needsTerminal: '节点界面需要在终端中运行。',
  useList: '在脚本中请改用：ngkv agent list',
  readOnly: '只读',
  dryRun: '试运行',
  mayNotWrite: '当前 Token 无权修改节点，界面为只读。',
  marksHidden: '已标记的节点都不在筛选结果中。按 Esc 清除筛选。',
  marksLeftOut: ({ count }) => `有 ${count} 个已标记的节点不在筛选结果中，不会更改。`,
  nothingToUndo: '此界面中没有可撤销的更改。',
  reading: '正在读取…',
  retrying: ({ error }) => `正在重试。${error}`,

  editing: ({ names }) => `编辑 ${someOf(names, 3)}`,
  renewing: ({ names }) => `续费 ${someOf(names, 3)}`,
  tagging: ({ names, tag, removes }) =>
    `为 ${someOf(names, 3)} ${removes ? '移除' : '添加'}标签 ${quote(tag)}`,
  hiding: ({ names, hides }) => `${hides ? '隐藏' : '显示'} ${someOf(names, 3)}`,
  undoing: ({ change }) => `撤销：${change}`,
  done: ({ change }) => `已完成：${change}`,

  id: 'ID',
  change: '更改',
  partly: ({ change }) => `${change}（未全部应用）`,
  changed: ({ count, server }) => `在 ${server} 上做了 ${count} 次更改。`,
  howToUndo: ({ command }) => `撤销最后一次更改：${command}`,
});
