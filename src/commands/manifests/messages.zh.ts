import { translation } from '../../core/language';
import { someOf } from '../../core/words.zh';
import type { msg } from './messages';

export default translation<typeof msg>('apply', {
  // apply and diff
  nothingMatches: '这些文件中没有与 --only 匹配的内容。',
  howToMatch: '通配模式的格式是 NS 或 NS/KEY。节点请用 UUID 或 @名称 指定。',
  prunes: ({ count }) => `这会删除 ${count} 个文件中没有的键。`,
  notPruned: ({ namespaces }) =>
    `有 ${namespaces.length} 个命名空间没有出现在文件中，--prune 不会改动它们：${someOf(namespaces)}`,
  restoreRetired: '如需恢复它们的命名空间，请加上 --deleted。',
  retired: ({ agents }) => `这些节点已退役，仍会保持已删除状态：${someOf(agents)}`,
  maybeRetired: ({ agents }) =>
    `这些节点没有命名空间，而当前 Token 无法判断它们是否已退役：${someOf(agents)}。如果已退役，请从文件中删掉它们，或重新导出。`,
  envNotMasked: ({ paths }) =>
    `通过 !env 写入 ${someOf(paths)} 的值，之后的命令会照常显示和导出。以 _token 或 _secret 结尾的键才会一直被遮盖。`,
  cannotCompare: ({ count }) => `有 ${count} 个要比较的键，当前 Token 无权读取。`,
  notCompared: ({ paths }) =>
    `有 ${paths.length} 个机密键未比较，因为当前 Token 无权读取：${someOf(paths, 20)}`,
  updateToken: ({ command }) => `请用 SuperToken 为当前 Token 授予文件所需的权限：${command}`,
  createToken: ({ command }) => `请用 SuperToken 创建一个具有文件所需权限的 Token：${command}`,

  // validate
  valid: ({ keys, namespaces }) => `已检查 ${namespaces} 个命名空间的 ${keys} 个键，没有发现问题。`,

  // export
  notWorkbook: '这个命令导出的是 YAML 或 JSON 清单，不能导出工作簿。',
  forSpreadsheet: '如需导出表格：ngkv agent export -o fleet.xlsx',
  twoFormats: '--json 和 --format yaml 不能同时使用。',
  leaveOneOut: '请去掉其中一个。',
  seesOnlySome: '当前 Token 只能看到部分命名空间，可能还有其他的。',
  leftOutPrivate: ({ count, names }) =>
    `已略去 ${count} 个私有键（加上 --secrets 可包含）：${someOf(names)}`,
});
