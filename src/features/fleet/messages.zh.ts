import { translation } from '../../core/language';
import { quote } from '../../core/values/text';
import { someOf } from '../../core/words.zh';
import type { msg } from './messages';

const TITLES = new Map(
  Object.entries({
    uuid: 'UUID',
    name: '名称',
    tag: '标签',
    tags: '标签',
    region: '地区',
    hidden: '隐藏',
    order: '排序',
    price: '价格',
    price_unit: '货币',
    price_cycle: '计费周期',
    expire_time: '到期时间',
    expires: '到期时间',
    provider: '服务商',
    remark: '备注',
    no_renew: '不续费',
    latitude: '纬度',
    longitude: '经度',
    virtualization: '虚拟化',
    state: '状态',
    hostname: '主机名',
    os: '系统',
    last_seen: '最后上报',
    seen: '最后上报',
    online: '在线',
    cost: '费用',
    due: '距到期',
    note: '说明',
    agents: '节点数',
    currency: '货币',
    monthly: '每月',
    yearly: '每年',
  }),
);

const STATES = {
  active: '正常',
  deleted: '已删除',
  unreported: '从未上报',
  inactive: '已删除或从未上报',
  unknown: '未知',
};

const UNITS = { d: '天', h: '小时', m: '分钟' };
const SOURCES = { seen: '节点的最后上报时间', system: '节点的主机名和系统', metadata: '元数据' };

const HOST_NAME_DELAY = 'Agent 启动五分钟后才会首次上报主机名。';

export default translation<typeof msg>('fleet', {
  columnTitle: ({ name }) => TITLES.get(name) ?? name,
  state: ({ state }) => STATES[state],
  hidden: '隐藏',
  online: '在线',
  neverSeen: '无数据',
  ago: ({ count, unit }) => `${count} ${UNITS[unit]}前`,
  justNow: '1 分钟内',
  priceOnce: ({ amount }) => `${amount} 一次性`,
  pricePer: ({ amount, days }) => `${amount}/${days} 天`,
  lastDay: ({ day }) => `${day} 不续费`,
  noGroup: '（无）',

  uuidColumn: '节点的 UUID',
  costColumn: '价格和计费周期；用作数字时为每月费用',
  dueColumn: '距到期的天数',
  hostnameColumn: '节点上报的主机名',
  osColumn: '操作系统',
  lastSeenColumn: '最后一次上报的时间',
  onlineColumn: '一分钟内是否上报过',
  idColumn: 'UUID 的开头部分',
  noteColumn: '是否隐藏，以及 active 以外的状态',

  reading: '正在读取节点',
  noSuchAgent: ({ name }) => `找不到节点 ${quote(name)}。`,
  noSuchUuid: ({ uuid, seesAll }) =>
    `${seesAll ? '' : '在当前 Token 可见的范围内'}找不到节点 ${uuid}。`,
  toPrepare: '如需在节点首次上报前预先配置：ngkv agent set UUID --name NAME --create-ns',
  ambiguousName: ({ name, count }) => `${quote(name)} 对应 ${count} 个节点，无法确定是哪一个。`,
  nameByUuid: '请用 UUID 指定。',
  isHostName: ({ names }) => `这是 ${someOf(names)} 的主机名。`,
  didYouMean: ({ names }) => `你是不是想输入 ${someOf(names)}？`,
  listAgents: '查看列表：ngkv agent list（加 --deleted 可显示已删除的节点）',
  mayNotList: '当前 Token 无权列出节点。',
  useFullUuids: '请用完整的 UUID 指定节点，或授予当前 Token 列出节点或 KV 命名空间的权限。',
  deniedNames: ({ name }) =>
    `当前 Token 无权读取部分节点的名称，能读取的名称中没有 ${quote(name)}。请改用 UUID。`,

  noSuchField: ({ name }) => `没有 ${quote(name)} 这个字段。`,
  fieldsAre: ({ names }) => `可用的字段：${names.join('、')}。`,
  notACondition: ({ text }) => `--where 的格式是 FIELD=VALUE，而不是 ${quote(text)}。`,
  noValue: ({ text }) => `--where ${quote(text)} 缺少值。是不是有 shell 变量未设置？`,
  useMissingOrHas: ({ name }) => `要按字段有无来选择，请用 --missing ${name} 或 --has ${name}。`,
  takesOneOf: ({ name, choices }) => `--where ${name} 的值只能是 ${choices.join('、')} 之一。`,
  emptyItem: ({ text }) => `--where ${quote(text)} 中有一项是空的。`,
  excludesNobody: ({ text }) => `--where ${quote(text)} 排除不了任何节点。`,
  nearMiss: ({ text, isNegated, guess }) =>
    `--where ${quote(text)} 没有${isNegated ? '排除' : '匹配到'}任何节点。你是不是想输入 ${quote(guess)}？`,
  notComparable: ({ operator, name }) => `${operator} 只能比较数字和日期，不能用于 ${name}。`,
  badBound: ({ start, isDate, text }) =>
    `--where ${start} 后面应是${isDate ? '日期（YYYY-MM-DD）' : '数字'}，而不是 ${quote(text)}。`,
  needsCurrency: ({ text, codes }) =>
    `--where ${quote(text)} 需要写明货币：这些节点的费用分别以 ${codes.join('、')} 计价。`,
  cannotCompareCosts: ({ codes, target }) =>
    `缺少 ${codes.join('、')} 兑 ${target} 的汇率，无法比较这些节点的费用。`,
  leaveOutWith: ({ option }) => `可以用 ${option} 排除它们。`,
  sortedApart: ({ codes }) => `缺少 ${codes.join('、')} 的汇率，这些货币的费用各自单独排序。`,
  needsSelection: '使用 --deleted 或 --allow-empty 时必须选择节点。',
  addSelection:
    '请加上 --agent、--all、--where 或 --due。只选已删除的节点：--deleted --where state=deleted',
  noneSelected: '没有选择任何节点。',
  howToSelect: '请指定节点，或使用 --all、--where、--due。',
  noneMatches: '没有符合条件的节点。',
  allowEmpty: '如果这不算失败，请加上 --allow-empty。',
  deniedSelection: ({ what }) => `筛选条件需要用到${SOURCES[what]}，但当前 Token 无权读取。`,
  leftOut: ({ count }) => `已略过 ${count} 个节点，因为当前 Token 无权读取它们的元数据。`,

  expiryBack: ({ names }) =>
    `这会把以下节点的到期时间提前，可能抹掉已记录的续费：${someOf(names, 5)}。`,
  expiryFormDenied: ({ path }) => `当前 Token 无权读取 ${path}，无法判断应存为日期还是毫秒时间戳。`,
  chooseExpiryForm: '请加上 --expire-format date（控制面板使用的格式）或 --expire-format ms。',

  brokenTags: ({ names }) =>
    `以下节点的标签不是字符串列表，已跳过（详见 ngkv doctor）：${someOf(names)}`,
  notOneTag: ({ text }) => `${quote(text)} 不能用作标签：标签不能为空，也不能包含逗号。`,
  tagsNotList: ({ value }) => `它的标签 ${value} 不是列表。`,
  replaceTags: '请用 --tags 整体覆盖。',
  noSuchTag: ({ tag }) => `所选节点都没有标签 ${quote(tag)}。`,
  listTags: '查看列表：ngkv agent tag list',

  deniedHostNames: '当前 Token 无权读取节点的主机名。',
  noHostName: ({ names }) =>
    `以下节点没有上报主机名，名称保持不变：${someOf(names)}。${HOST_NAME_DELAY}`,
  noHostNameYet: ({ names }) => `${HOST_NAME_DELAY}以下节点还没有上报主机名：${someOf(names, 3)}。`,
  sharedHostName: ({ names }) =>
    `以下主机名会导致节点重名，已跳过：${someOf(names)}。请手动命名：ngkv agent edit --missing name`,

  sameAgent: '来源和目标是同一个节点。',
  deniedCopy: ({ uuid }) => `当前 Token 无权读取 ${uuid} 的全部元数据和储存周期。`,
  notAnotherAgent: ({ name }) => `${quote(name)} 必须是列表中的另一个节点。`,
  orderNotNumber: ({ names }) => `以下节点的排序值不是数字，无法确定列表顺序：${someOf(names)}。`,
  fixOrder: '请用 `ngkv doctor --fix` 或 `ngkv agent set AGENT --order N` 修复。',
  ordersTooLarge: '该位置前后的排序值太大，中间无法再插入新值。',
  useSmallerOrders: '请把相邻节点的排序值改小：ngkv agent set AGENT --order N',

  noCron: ({ cron }) => `此主控上没有定时任务 ${cron}。`,
  runBootstrap: '运行 NodeGet 的初始化脚本（Bootstrap）即可创建。',
  locationOn: '自动定位会在一小时内覆盖所有在线节点的地区和经纬度。',
  locationOff: '控制面板添加节点时，仍会查询一次该节点的位置。',
  cronDenied: ({ cron, permission }) =>
    `当前 Token 无权${permission === 'read' ? '查看' : '启停'}定时任务 ${cron}。`,
  cronPermission: ({ permission }) =>
    `它需要作用域 "global" 下的 {"crontab": "${permission}"} 权限。`,
  switchCron: ({ cron, enable }) => `${enable ? '启用' : '停用'}定时任务 ${cron}`,
});
