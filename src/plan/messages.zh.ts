import { translation } from '../core/language';
import { quote } from '../core/values/text';
import { someOf } from '../core/words.zh';
import type { msg } from './messages';

const VERBS = {
  set: '写入',
  delete: '删除',
  'create-namespace': '创建命名空间',
  'delete-namespace': '删除命名空间',
};
const EMPTY = {
  file: '空文件',
  argument: '空参数',
  field: '空参数',
  null: '来自文件或管道的 null 值',
};
const STATUSES = {
  planned: '待执行',
  applied: '已完成',
  failed: '已失败',
  skipped: '已跳过',
  unknown: '未确定',
};

export default translation<typeof msg>('plan', {
  reading: '正在读取',
  secretName: '名称里含有机密，而有列出权限的人都能看到名称。',
  starInKey: '键名不能包含 *。',
  howToCreate: '请用 `ngkv ns list` 核对名称，或加上 --create-ns 创建它。',
  undecodable: '它存的数字太大，主控读不出来，所以这次更改无法撤销。',
  locationCron: ({ cron }) =>
    `定时任务 ${cron} 已启用，每小时都会覆盖在线节点的地区和经纬度。如需关闭：ngkv agent auto-location off`,
  ownLimits: ({ limit, agents, command }) =>
    `有 ${agents.length} 个节点单独设置了 ${limit} 储存周期，新版清理 Worker 会优先采用：${someOf(agents)}。如需让它们跟随 global：${command}`,

  deletesNamespaces: ({ count }) => `此操作会删除 ${count} 个命名空间。`,
  createsNearMiss: ({ name, meant }) =>
    `此操作会新建 ${name}，它像是 ${meant} 的拼写错误，NodeGet 不会读取它。`,
  deletesLastKey: ({ namespace }) =>
    `此操作会删除 ${namespace} 的最后一个键，命名空间也会随之消失。`,
  replacesWithEmpty: ({ path, source }) => `此操作会用${EMPTY[source]}覆盖 ${path}。`,
  changesAgents: ({ count }) => `此操作会更改 ${count} 个节点。`,
  mayLowerLimit: ({ limit }) => `此操作可能会缩短 ${limit} 储存周期，当前 Token 读不到它现在的值。`,
  lowersLimit: ({ limit, from, to, isOnlyPurged }) =>
    `此操作会缩短 ${limit} 储存周期${from ? `（${from} → ${to}）` : ''}，更早的数据${isOnlyPurged ? '会在运行 `limits purge` 时' : '将'}被删除。`,
  moreRisks: ({ count }) => `另有 ${count} 项风险。`,

  needsConfirmation: '执行前需要确认，或加上 --yes。',
  howToApprove: ({ codes }) =>
    `加上 --allow ${codes} 只批准这类风险，加上 --yes 批准所有风险，或用 --dry-run 先查看计划。`,
  goAhead: ({ server }) => `确定在 ${server} 上执行吗？`,
  save: ({ server }) => `保存到 ${server} 吗？`,
  mayNotDo: ({ op, path }) => `当前 Token 无权${VERBS[op]} ${path}。`,
  mayNotDoSome: ({ count, total }) => `${total} 项更改中，有 ${count} 项当前 Token 无权执行。`,
  deniedStep: ({ op, path }) => `${VERBS[op]} ${path}`,
  stepDenied: '当前 Token 没有这项权限。',
  onlySuperCreates: '只有 SuperToken 能创建命名空间。查看当前 Token 的权限：ngkv status',
  seePermissions: '查看它的权限：ngkv status',

  planFor: ({ server, tally }) => `${server} 的变更计划：${tally}。`,
  tally: (f) =>
    [
      f.added + f.changed + f.deleted &&
        `新增 ${f.added} 项，修改 ${f.changed} 项，删除 ${f.deleted} 项`,
      f.created && `创建 ${f.created} 个命名空间`,
      f.dropped && `删除 ${f.dropped} 个命名空间`,
      f.actions && `${f.actions} 个步骤（!）无法撤销`,
    ]
      .filter(Boolean)
      .join('；'),
  moreSteps: ({ count, tally }) =>
    `……另有 ${count} 项（合计：${tally}），用 --dry-run 可列出全部。`,
  newNamespace: '新建命名空间',
  wholeNamespace: ({ count, isLeast }) => `整个命名空间，${isLeast ? '至少' : '共'} ${count} 个键`,
  sides: ({ name, sides }) => `${name}: ${sides.join(' → ')}`.trimEnd(),
  memberChange: ({ name, sides, hasOthers }) =>
    `${name} ${sides.join(' → ')}${hasOthers ? ' 及其他字段' : ''}`,
  notKept: '（未保留）',
  presentUnknown: '（将写入；现值未知）',
  unreadable: '（无法读取）',
  andMore: '其余省略',
  atLine: ({ line }) => `第 ${line} 行`,
  fromFirstDifference: '从第一处不同开始',
  moreLines: ({ count }) => `……另有 ${count} 行`,
  trailingSpaces: ({ count }) => `（行尾有 ${count} 个空格）`,

  waitingForLock: '另一个 ngkv 进程正在写入，等它完成后继续。',
  writing: '正在写入',
  noChanges: ({ server }) => `${server} 上没有需要更改的内容。`,
  applied: ({ count, server }) => `已在 ${server} 上完成 ${count} 项更改。`,
  changedMeanwhileHeading: '这段时间里发生的更改：',
  keyChangedMeanwhile: ({ path }) => `${path} 刚被别人改过，所以没有写入任何内容。`,
  keysChangedMeanwhile: ({ count }) => `有 ${count} 个键刚被别人改过，所以没有写入任何内容。`,
  lookAndRetry: '请先查看新的值，再重试。',
  lookFirst: '请先查看新的值。',
  notSentAgain: ({ path }) => `${path} 刚被别人改过，所以没有重发。`,
  notDeleted: ({ path }) => `${path} 刚被别人改过，所以没有删除。`,
  cannotCheck: ({ path }) =>
    `写入 ${path} 后没有收到回应，而当前 Token 无权读取这个键，无法确认是否写入成功。`,
  couldReplaceNewer: '重发可能覆盖更新的值，所以没有重发。',
  lostLock: '本进程曾被挂起，写锁已被另一个 ngkv 进程接管。',
  seeOtherRun: '那个进程可能改过同样的键。查看它做了什么：ngkv history',
  namespaceExists: ({ namespace }) => `命名空间 ${quote(namespace)} 已存在。`,
  addIfAbsent: '加上 --if-absent 可保持原样。',
  declined: '主控拒绝了这个请求。',
  interrupted: '已中断。',
  notRecorded: ({ reason }) => `无法写入历史记录（${reason}），所以这次更改无法撤销。`,
  cannotRecord: ({ reason }) => `无法写入历史记录（${reason}），没有做任何更改。`,
  howToRecord: '请把 XDG_STATE_HOME 设为可写的目录，或加上 --no-history 继续（之后无法撤销）。',
  notTracked: ({ reason }) => `下次运行 track 时，可能会把这次写入当成别人的更改（${reason}）。`,
  notTidied: ({ reason }) => `无法清除过旧的历史记录：${reason}。`,
  keyStep: ({ op, path }) => `${VERBS[op]} ${path}`,
  stepOutcome: ({ status, step, error }) =>
    `${STATUSES[status]} ${step}${error ? `：${error}` : ''}`,
  notAllDone: (counts) =>
    `没有全部完成：${(['applied', 'failed', 'unknown', 'skipped'] as const)
      .flatMap((status) => (counts[status] > 0 ? `${counts[status]} 项${STATUSES[status]}` : []))
      .join('，')}。`,
  runAgain: '再运行一次这条命令即可完成。',
  fixAndRunAgain: '排除原因后，再运行一次这条命令即可完成。',
});
