import { translation } from '../../core/language';
import { someOf } from '../../core/words.zh';
import type { msg } from './fields.messages';

export default translation<typeof msg>('agent-fields', {
  noMatch: '没有符合条件的节点。',
  noAgents: '还没有任何节点。添加一个：ngkv agent add NAME',
  partlyRead: ({ count }) => `有 ${count} 个节点的部分元数据，当前 Token 无权读取。`,
  deniedMetadata: ({ uuid }) => `当前 Token 无权读取 ${uuid} 的元数据。`,
  nothingToSet: '没有指定要设置的字段。',
  giveField: '请指定字段，例如 --name 或 --region。详见：ngkv agent set --help',
  nothingToUnset: '没有指定要清除的字段。',
  nameFields: '请用 --field 指定字段，例如 --field price。',
  nothingToCopy: ({ uuid }) => `${uuid} 没有可复制的元数据或储存周期。`,
  sameName: ({ uuid }) => `在删除或重命名 ${uuid} 之前，这两个节点会同名。`,
  giveOnePlace: '请指定且只指定一个位置：--before OTHER、--after OTHER、--first 或 --last。',
  orderChanged: '节点的排序刚被其他人修改，未写入任何内容。',
  alreadyThere: '该节点已在这个位置。',
  noTags: '没有可列出的标签。',
  locationAlready: ({ state }) => `自动定位已经是${state === 'on' ? '开启' : '关闭'}状态。`,
  wasDeleted: ({ uuids }) => `该节点已删除，只能用 UUID 指定：${uuids.join(', ')}`,
  formerName: ({ names }) => `这是 ${someOf(names)} 的曾用名。`,
});
