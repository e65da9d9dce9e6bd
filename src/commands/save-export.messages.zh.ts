import { translation } from '../core/language';
import { someOf } from '../core/words.zh';
import type { msg } from './save-export.messages';

export default translation<typeof msg>('saveExport', {
  wroteKeys: ({ file, keys, namespaces }) =>
    `已将 ${namespaces} 个命名空间中的 ${keys} 个键写入 ${file}。`,
  fileAfterOption: '要写入文件，请在文件名前加 -o。',
  wroteAgents: ({ file, agents }) => `已将 ${agents} 个节点写入 ${file}。`,
  wroteEvents: ({ file, events }) => `已将 ${events} 个日程写入 ${file}。`,
  keptCopy: ({ copy }) => `原来的内容保存在 ${copy}`,
  leftOutSecrets: ({ paths }) =>
    `已略去 ${paths.length} 个机密值（加上 --secrets 可包含）：${someOf(paths, 5)}`,

  // Replacing a file
  notAnExport: ({ file }) => `${file} 不是 ngkv 导出的同类文件。`,
  wouldLose: ({ file, losses }) => `${file} 中有本次导出所没有的内容：${losses.join('；')}。`,
  lostAgents: ({ missing, all }) => `${all} 个节点中的 ${missing} 个`,
  lostKeys: ({ missing, all }) => `${all} 个键中的 ${missing} 个`,
  lostSecrets: ({ count }) => `${count} 个机密或私有键（参见 --secrets）`,
  mayBeWrongServer: '主控可能已被清空，或者连错了主控。',
  cannotCopy: ({ file, reason }) => `无法为 ${file} 保留副本：${reason}。`,
  moveAway: '请把这个文件移走，或换一个文件名。',
  wouldReplace: '本次导出会覆盖这个文件。',
  howToReplace: '请换一个文件名，或加上 --yes 覆盖它。',
  replace: ({ file }) => `要覆盖 ${file} 吗？`,
});
