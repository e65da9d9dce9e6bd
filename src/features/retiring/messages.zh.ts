import { translation } from '../../core/language';
import { quote, showName } from '../../core/values/text';
import { durationInWords, someOf } from '../../core/words.zh';
import type { msg } from './messages';

export default translation<typeof msg>('retiring', {
  needsSuperToken: '退役节点需要 SuperToken，因为其他 Token 无权查找和删除节点的 Token。',
  stillOnline: ({ names }) => `${someOf(names, 3)} 仍然在线，没有做任何更改。`,
  howToForce: '要退役在线的节点，请加上 --force。',
  heardFrom: ({ names, within }) =>
    `主控在最近 ${durationInWords(within)}内收到过 ${someOf(names, 3)} 的上报，没有做任何更改。`,
  checkClock:
    '请检查那台机器的时钟：时钟偏慢会让节点看起来像是离线。如果仍要退役，请去掉 --offline，直接指定该节点。',
  lastSeenUnknown: ({ names }) => `无法得知 ${someOf(names, 3)} 的最后上报时间，没有做任何更改。`,
  mayBeNew:
    '没有监控数据的节点可能只是刚刚添加。要退役它，请写出它的名称或 UUID；要跳过这类节点，请加上 --has last_seen。',
  successorDeleted: ({ uuid }) => `${uuid} 已被删除，不能用来接替其他节点。`,
  oldThenNew: '请先写旧节点，再写新节点：ngkv agent replace OLD NEW',
  changedMeanwhile: '在此期间有人更改了节点、定时任务或 Token，没有写入任何内容。',

  replaceInCron: ({ names, successor, cron }) =>
    `在定时任务 ${quote(cron)} 中把 ${someOf(names, 3)} 换成 ${showName(successor)}`,
  takeOutOfCron: ({ names, cron }) => `从定时任务 ${quote(cron)} 中移除 ${someOf(names, 3)}`,
  markDeleted: ({ name }) => `把 ${showName(name)} 标记为已删除`,
  deleteRows: ({ name, table }) => `删除 ${showName(name)} 的全部 ${table} 记录`,
  deleteTraffic: ({ name }) => `删除 ${showName(name)} 的全部流量快照`,

  retires: ({ count }) => `此操作会退役 ${count} 个节点。`,
  undoRestoresKeys: '撤销只能恢复键，无法恢复节点本身、它的 Token 和定时任务配置。',
  noUndo: '退役后无法撤销。',
  heardFromLeftOut: ({ names, within }) =>
    `主控在最近 ${durationInWords(within)}内收到过以下节点的上报，因此不会退役它们。请检查它们的时钟：${someOf(names)}`,
  sharedTokens: ({ names }) =>
    `节点只要用共用的 Token 上报就会重新出现，所以请到机器上停止 Agent。以下共用的 Token 不会被删除：${someOf(names)}`,
  notCopied: ({ keys }) =>
    `旧节点的以下键不会被复制，将随它的命名空间一起删除：${someOf(keys, Infinity)}`,

  nothingLeft: ({ server }) => `${server} 上没有需要退役的节点。`,
  runAgain: ({ command }) => `再运行一次即可完成：${command}`,
  mayBeBack: ({ names }) => `所有步骤都已完成，但无法确认 ${someOf(names, 3)} 是否又重新出现。`,
  listAgents: '查看现有的节点：ngkv agent list',
  cameBack: ({ names }) =>
    `${someOf(names, 3)} 退役后又用 SuperToken 或共用的 Token 上报，因此重新出现了。`,
  uninstallAndRetry: '请先卸载 Agent，再用 UUID 重新退役该节点。',
});
