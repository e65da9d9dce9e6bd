import { translation } from '../../core/language';
import { someOf } from '../../core/words.zh';
import type { msg } from './edit.messages';

const OUTCOMES = {
  saved: '已保存',
  incomplete: '未全部保存',
  planned: '已生成计划',
  unchanged: '没有更改',
  skipped: '已跳过',
  left: '未处理',
};

export default translation<typeof msg>('agent-edit', {
  formNeedsTerminal: '表单只能在终端中使用。',
  useSet: '在脚本中请使用 `ngkv agent set`。',
  editorNeedsAgent: '--editor 需要指定要编辑的节点。',
  nameTheAgent: '请指定节点，或去掉 --editor，在全屏界面中选择。',
  editsMany: ({ count }) => `此操作会编辑 ${count} 个节点。`,
  addYes: '没有做任何更改。加上 --yes 确认，或用 --dry-run 先查看计划。',
  cannotRead: ({ uuid }) => `当前 Token 无权读取 ${uuid} 的全部字段。`,
  place: ({ number, count }) => `第 ${number} 个，共 ${count} 个`,
  editNext: ({ name, place }) => `编辑 ${name}（${place}）吗？`,
  heading: ({ name, place, server }) =>
    `正在编辑 ${server} 上的 ${name}${place ? `（${place}）` : ''}`,
  deletedMeanwhile: ({ name }) => `${name} 在此期间已被删除。`,
  skipped: ({ name }) => `已跳过 ${name}。`,
  noChanges: ({ name }) => `${name} 没有更改。`,
  saveAnyway: ({ command }) => `如果仍要保存你输入的内容：${command}`,
  outcome: ({ outcome, count }) => `${count} 个${OUTCOMES[outcome]}`,
  tally: ({ count, outcomes }) => `共 ${count} 个节点：${outcomes.join('，')}。`,
  stoppedAt: ({ name }) => `已在编辑 ${name} 时停止，它没有被更改。`,
  failedAt: ({ name, error }) => `编辑 ${name} 时出错：${error}`,
  savedBefore: ({ names }) => `此前已保存：${someOf(names)}。`,
});
