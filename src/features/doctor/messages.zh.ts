import { translation } from '../../core/language';
import { quote, showName } from '../../core/values/text';
import { someOf } from '../../core/words.zh';
import type { msg } from './messages';

export default translation<typeof msg>('doctor', {
  noMetadata: '该节点没有元数据，探针页面无法显示它的名称。',
  noName: '该节点没有名称，探针页面无法显示它的名称。',
  placeholderName: '该节点还没有自己的名称，探针页面显示的是控制面板根据 UUID 生成的名称。',
  duplicateName: ({ count, name }) =>
    `有 ${count} 个节点都叫 ${quote(name)}，命令无法靠名称区分它们。请给每个节点取不同的名称。`,
  offlineFor: ({ name, days }) => `${showName(name)} 已有 ${days} 天没有上报。`,
  noData: ({ name }) => `${showName(name)} 没有监控数据，无法得知它的最后上报时间。`,
  rentalEnds: ({ day }) => `它将于 ${day} 到期。`,
  retireIfGone: '如果离线节点的机器已经不用了，请退役该节点。',
  retireAndCancel: '如果离线节点的机器已经不用了，请退役该节点；它仍在计费，记得一并退订。',
  tokenSurvives:
    '该节点已被删除，但它的 Token 仍然有效。只要再上报一次，节点就会重新出现，请删除这个 Token。',

  mixedExpiries: ({ count }) => `这个到期时间存的是毫秒数，而另有 ${count} 个节点存的是文本。`,
  expiryInMs: '这个到期时间存的是毫秒数，而这个主控使用了控制面板。',
  storeAsDate: '探针页面会直接显示这串数字，在控制面板里续费还会损坏日期。请改存为 YYYY-MM-DD。',

  publicSecret:
    '这个值像是机密，而探针页面的任何访客都能读取 metadata_* 键。请把它移到私有键；它可能已经泄露，请同时更换。',
  secretInName:
    '名称里含有机密，有列出权限的人都能看到。请重命名；该机密可能已经泄露，请同时更换。',
  misspelt: ({ meant }) => `它可能是 ${meant} 的拼写错误。`,
  meantStays: ({ meant }) => `修复命令会删除拼错的键，${meant} 保持不变。`,
  unreadKey: '没有程序会读取这个键。',
  undecodable:
    '这个键存的数字太大，主控读不出来，导致按前缀读取该命名空间时都会失败。请重新设置它的值或删除它，这两种操作都无法撤销。',

  noLimit: ({ table }) => `${table} 表没有设置储存周期。`,
  keepsGrowing: '不设储存周期，记录就会永久保留，数据库会不断变大。',
  limitConflicts: ({ own, global }) => `节点的储存周期（${own}）与 global 的（${global}）冲突。`,
  workersDiffer:
    '2026 年 6 月版的清理 Worker 采用 global 的储存周期，之后的版本采用节点自己的。删除节点的储存周期即可保持一致。',

  ofDeletedAgent:
    '该节点已被删除，它的命名空间里的键不会显示在任何地方。请趁储存周期还在，先清理它的监控数据，再删除命名空间。',
  ofUnreportedAgent:
    '这个 UUID 的节点从未上报过，所以这些键暂时不会显示。如果它没有 Token（比如刚从备份恢复），请生成一个并交给 Agent；如果是 UUID 写错了，请用 `ngkv ns delete` 删除该命名空间。',
  notInstalled:
    '这个 UUID 的节点已有 Token，但从未上报过。如果 Agent 还没安装，无需处理；如果不会再安装，请让它退役。',
  ofInactiveAgent:
    '现有的节点里没有这个 UUID，所以这些键不会显示。当前 Token 无法判断该节点是已被删除还是尚未安装，请确认后再删除命名空间。',
  belongIn: ({ namespace }) => `这些键应当放在 ${namespace} 中。`,
  fixDrops: ({ keys }) => `修复命令会丢弃其中无效的、或在那里已经设置过的键：${someOf(keys)}。`,
  upperCaseUuid: '没有程序会读取 UUID 为大写的命名空间。',
  starInName: '下一版 NodeGet 无法读取名称中带 * 的命名空间，请在升级 NodeGet 之前重命名。',

  cannotList: '当前 Token 既不能列出命名空间，也不能列出节点，doctor 找不到要检查的内容。',
  allowListing: '请授予它列出 KV 命名空间的权限。',
  cannotRead: '当前 Token 无权读取 doctor 要检查的任何内容。',
  someNamespaces: '当前 Token 只能看到部分命名空间，其余的没有检查。',
  partlyRead: ({ count }) => `有 ${count} 个命名空间当前 Token 无权完整读取，只检查了可读的部分。`,

  error: '错误',
  warning: '警告',
  info: '提示',
  inPlaces: ({ count }) => `共 ${count} 处`,
  fix: '修复:',
  fixAll: '全部修复:',
  morePlaces: ({ count }) => `……另有 ${count} 处。查看全部：ngkv doctor | less`,
  summary: ({ server, errors, warnings, notes }) =>
    `${server}：${errors} 个错误，${warnings} 个警告，${notes} 条提示。`,
  fixable: ({ count }) => `其中 ${count} 个可以自动修复：ngkv doctor --fix`,
  nothingFixable: '没有可以自动修复的问题。',
});
