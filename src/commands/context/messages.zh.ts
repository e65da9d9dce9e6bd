import { translation } from '../../core/language';
import { quote } from '../../core/values/text';
import type { msg } from './messages';

export default translation<typeof msg>('context', {
  needsUrl: '添加连接配置需要 --url。',
  invalidName: '连接配置的名称只能包含文字、数字和 _ . @ -',
  exists: ({ name }) => `连接配置 ${quote(name)} 已存在。`,
  askToken: 'Token（留空则不保存）',
  untrusted: ({ url }) => `${url} 的证书不受本机信任。`,
  certificate: ({ names, until }) =>
    `证书${names ? `签发给 ${names}` : '上没有名称'}，有效期至 ${until}。它的 SHA-256 指纹是：`,
  compare: '请在主控上运行此命令核对：openssl x509 -noout -fingerprint -sha256 -in FILE',
  askToPin: '要固定此证书，让这个连接配置只信任它吗？',
  nothingSaved: '没有保存任何内容。',
  askToSave: '仍要保存这个连接配置吗？',
  saved: ({ name, url }) => `已保存 ${name}（${url}）。`,
  savedWithoutToken: ({ name, url }) =>
    `已保存 ${name}（${url}）。其中没有 Token，因此会使用 NODEGET_TOKEN。`,
  isCurrent: '它是当前连接配置，可以试试：ngkv status',
  switchTo: ({ command }) => `切换到它：${command}`,
  nowUsing: ({ name, url }) => `已切换到 ${name}（${url}）。`,
  removed: ({ name }) => `已删除 ${name}。`,
  noneCurrent: '现在没有当前连接配置。',
  overridden: ({ variable }) => `已设置 ${variable}，它优先于当前连接配置。`,
  none: '还没有保存任何连接配置。添加一个：ngkv context add NAME --url URL',
  nameTitle: '名称',
  tokenTitle: 'Token',
  currentTitle: '当前',
  hasToken: '已保存',
});
