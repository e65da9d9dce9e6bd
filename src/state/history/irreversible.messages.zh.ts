import { translation } from '../../core/language';
import { someOf } from '../../core/words.zh';
import type { msg } from './irreversible.messages';

export default translation<typeof msg>('irreversible', {
  staysRetired: ({ names }) =>
    `撤销后，${someOf(names, 3)} 仍处于已删除状态，没有 Token，也不在任何定时任务中。要恢复节点，请给它一个新的 Token 并启动 Agent，首次上报后即可恢复。`,
  staysAdded: ({ uuid }) =>
    `撤销不会删除新节点的 Token，也不会把它移出定时任务。如需一并移除：ngkv agent retire ${uuid}`,
  unknown: '这次写入无法完全撤销，当前版本的 ngkv 无法说明哪些部分会保留。',
});
