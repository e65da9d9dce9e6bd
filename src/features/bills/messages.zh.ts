import { translation } from '../../core/language';
import { quote } from '../../core/values/text';
import { someOf } from '../../core/words.zh';
import type { msg } from './messages';

export default translation<typeof msg>('bills', {
  noCost: '没有节点产生周期性费用。',
  moreDue: ({ count }) => `……另有 ${count} 个。查看全部：ngkv agent list --sort due`,
  countedPerTag: '有多个标签的节点会计入每个标签，但在合计中只算一次。',
  unpriced: ({ names }) =>
    `以下节点没有价格，未计入（ngkv agent list --missing price）：${someOf(names, 3)}`,
  priceZero: ({ count }) =>
    `有 ${count} 个节点的价格为 0；在控制面板的向导中不填价格时，存的就是 0。查看列表：ngkv agent list --where price=0`,
  lapsed: ({ names, days }) => `以下节点已过期 ${days} 天或更久，未计入：${someOf(names, 3)}`,
  ending: ({ names }) =>
    `以下节点已标记为不续费，到期前仍计入费用，但不列入待付账单：${someOf(names, 3)}`,
  ended: ({ names }) => `以下节点已标记为不续费且已过期，未计入：${someOf(names, 3)}`,
  invalid: ({ names }) =>
    `以下节点的价格或计费周期无效，未计入（详见 ngkv doctor）：${someOf(names, 3)}`,
  unreadable: ({ names }) => `当前 Token 无权读取以下节点的元数据，未计入：${someOf(names, 3)}`,
  brokenDates: ({ names }) =>
    `以下节点的到期时间不是有效日期，已略过（详见 ngkv doctor）：${someOf(names)}`,

  noRate: ({ codes, target }) => `缺少 ${codes.join('、')} 兑 ${target} 的汇率。`,
  giveRates: ({ target, options }) => `请用 ${options} 指定 1 单位折合多少 ${target}。`,
  rateNeedsTarget: '使用 --rate 时必须指定要换算成的货币。',
  addTarget: '例如加上 --in CNY。',
  badRate: ({ text }) => `--rate ${quote(text)} 无效：应写成“货币=汇率”，且汇率大于 0。`,
  rateExample: ({ target }) => `--rate HKD=0.92 表示 1 HKD 折合 0.92 ${target}。`,
  rateContradicts: ({ text, other }) => `--rate ${quote(text)} 与 ${other} 矛盾。`,

  toPay: ({ amount, unpriced }) =>
    unpriced.length === 0
      ? `应付：${amount || '无'}。`
      : `${amount && `应付：${amount}。`}以下节点的价格未知，未计入应付金额：${someOf(unpriced, 3)}。`,
  payTo: ({ provider, amount }) => `付给 ${provider}：${amount}`,
  payToUnknown: ({ amount }) => `未设置服务商：${amount}`,
  noPrice: '价格未知',
  silent: ({ names }) =>
    `以下节点已离线一周，或已没有上报记录，请确认是否还要续费：${someOf(names)}`,
  badExpiry: ({ value }) => `它的到期时间 ${value} 不是有效日期。`,
  badCycle: ({ value }) => `它的计费周期 ${value} 无效：应为正整数天数。`,
  setWith: ({ flag }) => `请用 \`ngkv agent set --${flag}\` 设置。`,
  tooLate: '新的到期时间会超过 9999 年。',
  letGo: ({ names }) =>
    `以下节点已标记为不续费，已跳过：${someOf(names)}。如仍要续费，请直接指定该节点。`,
  stillMarked: ({ names }) =>
    `以下节点是你直接指定的，因此照常续费，但不续费标记仍然保留：${someOf(names)}。取消标记：ngkv agent set AGENT --renew`,
  markUnknown: ({ names, key }) =>
    `当前 Token 无权读取 ${key}，以下节点即使标记了不续费也会续费：${someOf(names, 3)}`,
  paidOnce: ({ names }) => `以下节点是一次性付费，无需续费：${someOf(names)}`,
  neverExpiring: ({ names }) =>
    `以下节点永不到期，未续费：${someOf(names)}。如需开始计算到期时间，请指定该节点并加上 --from-today。`,
  notExpired: ({ names }) => `以下节点尚未过期，从原到期时间（而非今天）起续费：${someOf(names)}`,
  losingDay: ({ names, key }) =>
    `当前 Token 无权保存 ${key}，以下节点今后每月的到期日会提前：${someOf(names)}`,
  stillExpired: ({ names }) =>
    `以下节点续费后仍已过期：${someOf(names)}。如需从今天起算，请用 --from-today。`,
  nothingToRenew: '没有需要续费的节点。',
  undoFirst: ({ entry }) => `直接重新运行会让部分节点重复续费，请先运行 \`ngkv undo ${entry}\`。`,
  renewTheRest:
    '直接重新运行会让部分节点重复续费。本次操作没有历史记录，请核对到期时间，再按名称为其余节点续费。',
});
