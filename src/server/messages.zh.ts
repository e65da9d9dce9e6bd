import { translation } from '../core/language';
import { quote, showName, showPath } from '../core/values/text';
import type { msg } from './messages';

export default translation<typeof msg>('server', {
  invalidUrl: '主控的 URL 无效。',
  urlForms: '请使用 https://HOST[:PORT]、http://、wss://、ws:// 或 unix:/PATH 的形式。',
  loginInUrl: '主控的 URL 中不能包含用户名或密码。',
  putTokenInVariable: '请把 Token 放在 NODEGET_TOKEN 中。',
  invalidProxy: ({ variable }) => `${variable} 不是 ngkv 能使用的代理地址。`,
  proxyForms: '请写成 http://[USER:PASSWORD@]HOST:PORT 或 socks5h://…，密码需经过 URL 编码。',

  deniedNamespace: ({ namespace }) => `当前 Token 无权读取命名空间 ${quote(namespace)}。`,
  deniedNamespaces: '当前 Token 无权读取这些命名空间。',
  deniedKey: ({ namespace, key }) =>
    `这条命令需要读取 ${showPath(namespace, key)}，但当前 Token 没有权限。`,
  mayNotRead: ({ path }) => `当前 Token 无权读取 ${path}。`,
  mayNotList: '当前 Token 无权列出命名空间。',
  seePermissions: '查看当前 Token 的权限：ngkv status',
  noSuchNamespace: ({ namespace }) => `命名空间 ${quote(namespace)} 不存在。`,
  listNamespaces: '查看所有命名空间：ngkv ns list',
  noSuchKey: ({ namespace, key }) => `${showName(namespace)} 中没有键 ${quote(key)}。`,
  listKeys: ({ command }) => `查看所有键：${command}`,
  undecodable: ({ namespace, key }) =>
    `${showPath(namespace, key)} 中的数字过大，主控无法从数据库中读出。`,
  replaceOrDelete: ({ command }) => `请改成别的值，或删除它：${command}`,

  badToken: '主控不接受当前 Token。',
  tokenForms: 'Token 的格式是 KEY:SECRET 或 USERNAME|PASSWORD；含冒号的密码无法使用。',
  badSavedToken: ({ context }) => `主控不接受连接配置 ${context} 中保存的 Token。`,
  replaceSavedToken: ({ command }) => `已保存的 Token 优先于 NODEGET_TOKEN。更换它：${command}`,
  tokenExpired: ({ when }) => `当前 Token 已于 ${when} 过期。`,
  tokenNotYetValid: ({ when }) => `当前 Token 要到 ${when} 才生效。`,
  makeNewToken: 'Token 的有效期无法修改。请在控制面板中新建一个，或运行 `ngkv token create`。',

  notFound: ({ said }) => `主控找不到要操作的对象：${said}。`,
  createNamespace: '请用 SuperToken 新建命名空间：ngkv ns create',
  databaseLocked: '主控的数据库被锁定。',
  waitForDatabase: '请等主控处理完其他操作后再试。',
  unstorable: ({ said }) => `数据库无法存储此内容：${said}。`,
  postgresLimits: 'PostgreSQL 不接受 \\u0000，命名空间与键的总长度也不能超过约 2700 字节。',
  notAllowed: ({ said }) => `没有权限：${said}。`,
  badInput: ({ said }) => `主控拒绝了输入：${said}。`,
  requestTooLarge: ({ url }) =>
    url ? `请求过大，${url} 拒绝接收（HTTP 413）。` : '请求过大，主控拒绝接收。',
  sizeLimits:
    '反向代理的上限通常是 1 MiB（nginx 的 client_max_body_size）；主控的上限由 max_request_body_size 决定。',
  replyTooLarge: '响应的大小超过了主控允许的上限。',
  raiseReplyLimit: '请调大主控配置中的 max_response_body_size。',
  noSuchMethod: '主控缺少 ngkv 需要的方法。',
  upgradeServer: '请确认主控运行的是较新版本的 NodeGet。',
  failed: ({ said }) => `主控出错：${said}。`,
  checkLog: '请查看主控的日志，然后重试。',
});
