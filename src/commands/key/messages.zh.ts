import { translation } from '../../core/language';
import { quote, showName } from '../../core/values/text';
import { durationInWords, someOf } from '../../core/words.zh';
import type { msg } from './messages';

export default translation<typeof msg>('key', {
  // Column titles
  namespace: '命名空间',
  key: '键',
  path: '路径',
  value: '值',

  // list
  noKeys: '没有键。',
  readsOnlySome: ({ namespace }) =>
    `当前 Token 只能读取 ${showName(namespace)} 的部分键，可能还有其他的。`,

  // del
  keysOrPrefix: '请指定键名或 --prefix，两者只能选一个。',
  pathTakesOne: '使用 --path 时只能指定一个键。',
  cannotReadPrefix: ({ path }) => `当前 Token 无权读取 ${path}，因此无法判断要删除哪些键。`,
  deletesByPrefix: ({ count, prefix }) => `这会删除 ${count} 个以 ${quote(prefix)} 开头的键。`,
  nothingToDelete: ({ namespace }) => `${showName(namespace)} 中没有要删除的内容。`,

  // edit
  howToCreate: '如需创建它，请加上 --create-ns。',
  emptyDraft: ({ command }) => `编辑后的内容为空，因此这个键保持不变。如需删除它：${command}`,

  // find
  nameNamespaces: '请指定要搜索的命名空间：ngkv key find TEXT global',
  partlySearched: ({ namespaces }) =>
    `这些命名空间中有部分键是当前 Token 无权读取的：${someOf(namespaces)}。`,
  seesOnlySome: '当前 Token 只能看到部分命名空间，其余的没有搜索。',
  skippedSecrets: ({ count }) => `有 ${count} 个机密值没有搜索；加上 --secrets 可一并搜索。`,
  noMatches: '没有匹配的内容。',

  // watch
  watching: ({ path, interval }) =>
    `正在监视 ${path}，每 ${durationInWords(interval)}检查一次。按 Ctrl-C 停止。`,
  sides: ({ sides }) => sides.join(' → '),
  stillWatching: '仍在继续监视。',
  op: ({ op }) => (op === 'set' ? '写入' : '删除'),
});
