import { translation } from '../../core/language';
import { someOf } from '../../core/words.zh';
import type { msg } from './messages';

export default translation<typeof msg>('saved-plans', {
  unchecked: ({ paths }) =>
    `此操作会写入 ${paths.length} 个键，而计划里没有它们的现值，之后若有人改动也无法察觉：${someOf(paths)}。`,
  secretName: '它的名称里含有机密，不能写进保存的计划。',
  notFromEnv:
    '新值是机密值或私有值，不能写进保存的计划。请在清单中改用 !env 提供，或用 --exclude 排除这个键。',
  notAPlan: ({ file }) => `${file} 已存在，而且不是保存的计划，所以没有覆盖它。`,
  nameAnother: '请换一个文件名，或先删除那个文件。',
  saved: ({ file, command }) => `计划已保存到 ${file}。按这份计划原样执行：${command}`,

  newerPlan: ({ file }) => `${file} 里的计划是更新版本的 ngkv 生成的。`,
  damaged: ({ file, member }) => `${file} 里的计划已损坏：字段 ${member} 无效。`,
  keyTwice: ({ file, path }) => `${file} 里的计划已损坏：它对 ${path} 做了两次更改。`,
  planAgain: '请用 `ngkv plan` 重新生成计划，并重新审核。',
  fixedChanges: ({ flag }) => `保存的计划只能原样执行，不能再加 ${flag}。`,
  giveToPlan: ({ flag }) => `请在运行 \`ngkv plan\` 时加上 ${flag}。`,
  unsetVariable: ({ name }) => `计划要从环境变量 ${name} 读取这个值，但它未设置或为空。`,
  invalidVariable: '!env 提供的值不符合这个键的格式。',
  otherAddress: ({ planned, server }) =>
    `这份计划是为 ${planned} 生成的，而当前连接的是 ${server}。`,
  otherUuid: ({ server }) => `${server} 上现在的主控不是生成计划时的那一个：UUID 不同。`,
  cannotCheck: ({ count }) =>
    `当前 Token 无权读取计划中的 ${count} 个键，无法确认它们之后没有被改过。`,
  changedSince: ({ count }) => `生成计划之后，有 ${count} 个键被改过。`,
  otherRisks: ({ codes }) =>
    `现在执行会带来计划里没有记录的风险（${codes.join('、')}），这些风险还没有人审核过。`,

  heading: ({ server }) => `${server} 的变更计划`,
  summary: ({ tally }) => `${tally}。`,
  noChanges: '没有更改。',
  risks: '风险',
  changes: '更改',
  notes: '注意',
  cut: ({ count }) =>
    `为了放进一条评论，这里省略了 ${count} 行。运行不带 \`--format\` 的 \`ngkv plan\` 可查看全部内容。`,
});
