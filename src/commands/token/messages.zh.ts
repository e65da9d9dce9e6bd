import { translation } from '../../core/language';
import { quote } from '../../core/values/text';
import type { msg } from './messages';

export default translation<typeof msg>('token-commands', {
  noPurpose: '请说明这个 Token 的用途。',
  givePurpose: '请加上 --for FILE，或用 --role 指定 reminders、purge 或 track。',
  noManifests: '请用 --for FILE 指定清单。',
  badName: 'Token 名称须为 1 到 100 个字符，不能包含 : 或 |，首尾不能有空格。',
  expiresTooLate: '--expires 指定的时长太长。',
  leaveOutExpiry: '如需永不过期的 Token，去掉这个选项即可。',
  nameTaken: ({ name }) => `已有名为 ${quote(name)} 的 Token。`,
  chooseAnotherName: '请换一个名称，或使用 `ngkv token update`。',
  willAllow: ({ until }) => `它的权限${until ? `（有效期至 ${until}）` : ''}：`,
  secretLost: ({ name, command }) =>
    `Token 可能已经创建，但没有收到它的 Secret。请在 \`ngkv token list\` 中查找 ${name}，删除后再重新创建：${command}`,
  noneMade: '没有创建 Token。',
  made: ({ key }) => `已创建 Token，Key 为 ${key}。请立即保存，之后无法再次查看。`,
  readsSecrets:
    '此操作会让只读 Token 能读取清单中各命名空间里的机密，因为 --prune 需要读取所有键。',
  canReadSecrets: ({ path }) => `这个 Token 能读取 ${path} 等机密，请同样妥善保管。`,

  unprintedAndDeleted: '无法把新的 Secret 写到标准输出，因此已删除刚创建的 Token。',
  redirectAndRetry: '请把输出改到可写入的文件或程序，然后重新运行。',
  unprintedAndLeft: '无法把新的 Secret 写到标准输出，刚创建的 Token 也没能删除。',
  deleteUnheld: '没有人持有这个 Token，请用上面的命令删除它。',

  deletes: '此操作会永久删除一个 Token。',
  allowsNow: '它目前的权限：',
  namespaceStays: ({ command }) => `它的命名空间会保留。如需一并删除：${command}`,
  seeWhetherGone: '查看它是否已删除：ngkv token list',

  updates: ({ name }) => `此操作会修改 Token ${name} 的权限。`,
  hasOtherPermissions: ({ name }) =>
    `Token ${name} 除了指定命名空间的键之外还有其他权限，更新后会失去这些权限。`,
  makeSeparateToken: '请用 `ngkv token create --for FILE` 为这些清单单独创建一个 Token。',
  noMorePruning: '这个 Token 将无法再删除多余的键。如需保留这项权限，请加上 --prune。',
  upToDate: ({ name }) => `Token ${name} 的权限已经符合要求，无需修改。`,
  changedMeanwhile: ({ name }) => `Token ${name} 刚被其他人修改过，没有写入任何内容。`,

  validFrom: ({ time }) => `${time} 起生效`,
  validUntil: ({ time }) => `有效期至 ${time}`,
  expired: ({ time }) => `已于 ${time} 过期`,
  folded: ({ count }) => `另有 ${count} 个节点专用的 Token，加上 --all 可以列出。`,
});
