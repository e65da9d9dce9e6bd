import { translation } from '../../core/language';
import { formatBytes, showName } from '../../core/values/text';
import { durationInWords, someOf } from '../../core/words.zh';
import type { msg } from './messages';

export default translation<typeof msg>('purge', {
  notPerAgent: '这些表不属于任何节点。',
  mayNotJsResult: ({ action }) =>
    `当前 Token 无权${action === 'read' ? '读取' : '删除'}全部 Worker 的 js-result 记录。`,
  leaveTableOut: '要清理其他的表，请用 --only 指定。',
  limitChanged: ({ label }) => `在此期间有人更改了 ${label}的储存周期，没有写入任何内容。`,
  invalidLimits: ({ count }) => `有 ${count} 个储存周期无效，对应的记录没有删除。`,
  fixLimits: '请用 `ngkv limits set` 设置有效的储存周期，然后重新清理。',

  findingCutoffs: '正在计算清理范围',
  risk: '此操作会永久删除监控数据，无法撤销。',
  wholeTable: ({ table }) => `${table} 表`,
  ofAgent: ({ table, name }) => `${showName(name)} 的 ${table} 表`,
  keep: ({ window, maxRecords }) =>
    [window !== undefined && durationInWords(window), maxRecords && `${maxRecords} 条`]
      .filter(Boolean)
      .join('，最多 '),
  cutoff: ({ label, time, keep }) => `${label}：删除 ${time} 之前的记录（保留 ${keep}）`,
  cutoffOfMany: ({ table, count, time, keep }) =>
    `${count} 个节点的 ${table} 表：删除较早的记录，最晚删到 ${time}（保留 ${keep}）`,

  noLimit: '没有储存周期',
  noRows: '没有记录',
  withinLimit: '所有记录都在储存周期内',

  mayMissAgents: '当前 Token 无法列出全部节点（包括已删除的），可能会有遗漏。',
  longerKept: ({ labels }) =>
    `节点与 global 的储存周期不同，以下各表按较长的保留：${someOf(labels, 5)}。如需指定，请加上 --prefer agent 或 --prefer global。`,
  inexact: ({ labels }) =>
    `${someOf(labels, 5)}：时间相同的记录太多，主控一次查询数不完，所以留下的记录可能多于 --max-records。`,
  staticKept: ({ labels }) =>
    `${someOf(labels, 5)}：当前 Token 无权读取 cpu、system 和 gpu 的全部内容，所以凡是可能代表机器现状的记录都会保留。创建有此权限的 Token：ngkv token create --role purge`,

  tableTitle: '表',
  agentTitle: '节点',
  keepTitle: '保留',
  keepFromTitle: '保留起点',
  deletedTitle: '已删除',
  totalTitle: '合计删除',
  statusTitle: '状态',
  planned: '待执行',
  applied: '已完成',
  failed: '已失败',
  skipped: '已跳过',
  unknown: '未确定',
  nothingToPurge: ({ server }) => `${server} 上没有超出储存周期的记录，无需清理。`,
  wouldDelete: ({ server }) => `实际执行时会永久删除 ${server} 上较早的记录，无法撤销。`,
  deleted: ({ count, server }) =>
    count === 0
      ? `${server} 上没有需要删除的记录。`
      : `已在 ${server} 上删除 ${count} 条记录，无法撤销。SQLite 文件不一定会变小，但腾出的空间会被重复利用。`,
  canShrink: ({ bytes }) =>
    `数据库文件中现有 ${formatBytes(bytes)} 空闲空间。把它还给系统：ngkv limits shrink`,
});
