import { translation } from '../../core/language';
import { quote, showName } from '../../core/values/text';
import { someOf } from '../../core/words.zh';
import type { msg } from './messages';

export default translation<typeof msg>('history', {
  stillRunning: ({ id, command }) => `${id} 仍在写入（${command}），没有做任何更改。`,
  waitForRun: '请等那条命令结束，或按 Ctrl-C 中止它。',
  otherAddress: ({ id, recorded, current }) =>
    `${id} 是通过 ${recorded} 写入的。它与 ${current} 的 UUID 相同，可能是同一个主控，也可能是副本。没有做任何更改。`,
  useThatAddress: ({ command }) => `请通过那个地址撤销。如果两个地址指向同一个主控：${command}`,
  newestUnusable: ({ id, why }) => `历史记录 ${id} 可能是你最近的一次写入，但无法使用。${why}`,
  newestIrreversible: ({ id, command }) => `最近一次写入是 ${id}（${command}），它无法撤销。`,
  undoOlder: ({ older, command }) => `如需撤销更早的那次写入（${older}）：${command}`,
  noOlder: '没有更早的写入可以撤销。',
  seeHistory: '查看历史记录：ngkv history',
  nothingToUndo: ({ server }) => `${server} 上没有可以撤销的写入。`,
  notSwept: ({ reason }) => `未能删除过期的历史记录：${reason}。`,
  skipped: ({ id, why, path }) => `已跳过历史记录 ${id}（${path}）。${why}`,
  noSuchEntry: ({ id }) => `没有 ID 为 ${quote(id)} 的历史记录。`,
  listThem: '查看列表：ngkv history（加 --agent NAME 只看一个节点的记录）',

  oldValueNotKept: ({ path }) => `${path} 保持不变，因为没有保存它的旧值。`,
  oldValueHidden: ({ path }) => `${path} 保持不变，因为写入时使用的 Token 读不到它的旧值。`,
  partlyRestored: ({ namespace, lost }) =>
    `${showName(namespace)} 只能恢复当时读到并保存了值的键${lost ? `，无法恢复 ${someOf(lost, 20)}` : ''}。`,
  cannotReadNamespace: ({ namespace }) =>
    `当前 Token 无权读取 ${showName(namespace)} 的所有键，因此无法判断是否该删除它。`,
  namespaceStays: ({ namespace }) => `${showName(namespace)} 会保留，因为其中已写入了其他键。`,

  field: ({ label }) => label,
  limit: ({ name }) => `${name} 储存周期`,
  namespaceCreated: '已创建',
  namespaceDeleted: '已删除',
  keyDeleted: ({ name }) => `${name} 已删除`,
  memberChanged: ({ name, member }) => `${name} ${member}`,
  keySet: ({ name, from, to }) => `${name} ${from === undefined ? '' : `${from} `}→ ${to}`,
  noKeys: '没有更改任何键',
  andMoreChanges: ({ first, count }) => `${first}，另有 ${count} 项更改`,
  andMoreSteps: ({ first, count }) => `${first}，另有 ${count} 个步骤`,
  outcomeUnknown: ({ step }) => `${step}（结果未确定）`,
  createdToken: ({ target }) => `创建了 Token ${target}`,
  changedToken: ({ target }) => `修改了 Token ${target}`,
  rotatedToken: ({ target }) => `更换了 Token ${target} 的 Secret`,
  changedPassword: ({ target }) => `作废了 Token ${target} 的密码`,
  deletedToken: ({ target }) => `删除了 Token ${target}`,
  enabledCron: ({ target }) => `启用了定时任务 ${target}`,
  disabledCron: ({ target }) => `停用了定时任务 ${target}`,
  changedCron: ({ target }) => `修改了定时任务 ${target}`,
  deletedAgent: ({ target }) => `已把节点 ${target} 标记为删除`,
  deletedRows: ({ target }) => `清理了数据：${target}`,
});
