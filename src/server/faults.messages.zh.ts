import { translation } from '../core/language';
import type { msg } from './faults.messages';

const andWait = (seconds: number): string => (seconds > 0 ? `，要求等待 ${seconds} 秒` : '');
const unreachable =
  (why: string) =>
  ({ url }: { url: string }) =>
    `无法连接 ${url}：${why}。`;

export default translation<typeof msg>('faults', {
  timedOut: ({ url, ms }) =>
    `请求超时：${url} 在 ${ms < 1000 ? `${ms} 毫秒` : `${ms / 1000} 秒`}内没有响应。`,
  allowMoreTime: '请检查主控和网络，或用 --timeout 延长等待时间，例如 --timeout 2m。',
  misshapen: ({ url, method }) => `${url} 对 ${method} 的响应不符合 NodeGet 的格式。`,
  checkUrl: '请确认 URL 是主控的地址，也就是节点连接的地址，而不是控制面板的地址。',
  rejected: ({ url, said }) => `${url} 拒绝了请求：${said}。`,
  unanswered: ({ url }) => `${url} 没有响应部分调用。`,
  redirects: ({ url, status, target }) =>
    `${url} 重定向到了${target ? ` ${target}` : '另一个地址'}（HTTP ${status}）。`,
  useTarget: '为避免 Token 被发往别处，ngkv 不跟随重定向。如果那就是你的主控，请改用它的 URL。',
  busy: ({ url, status, wait }) => `${url} 过于繁忙（HTTP ${status}）${andWait(wait)}。`,
  raiseRateLimit: '请稍后再试，或调大主控的 jsonrpc_max_connections，或放宽反向代理的限流。',
  unavailable: ({ url, status, wait }) => `${url} 暂时不可用（HTTP ${status}）${andWait(wait)}。`,
  checkBehindProxy: '请确认反向代理后面的 NodeGet 正在运行。',
  turnedAway: ({ url, status }) => `${url} 拒绝访问（HTTP ${status}）。`,
  giveProxyLogin: ({ scheme }) =>
    `请按 ${scheme}://USER:PASSWORD@HOST:PORT 的形式提供代理的用户名和密码。`,
  passGateway: 'NodeGet 前面有代理或访问网关。请放行本机，或改用其他地址。',
  failed: ({ url, status }) => `${url} 出错（HTTP ${status}）。`,
  expectsTls: ({ url }) => `${url} 要求使用 TLS（HTTP 400）。`,
  useHttps: '请使用以 https:// 开头的 URL。',
  notJsonRpc: ({ url, status, body }) =>
    `${url} 返回的是${
      { empty: '空内容', page: '网页（可能是登录页）', other: '其他内容' }[body]
    }，不是 NodeGet 的 JSON-RPC 响应（HTTP ${status}）。`,
  tryRpcPath: '可以试试路径 /nodeget/rpc。',

  unreachable: ({ url, reason }) => `无法连接 ${url}：${reason}。`,
  refused: unreachable('连接被拒绝'),
  checkRunning: '请确认主控正在运行，且地址和端口正确。',
  unknownHost: unreachable('域名解析失败'),
  checkDns: '请检查域名和本机的 DNS。',
  noRoute: unreachable('网络不可达'),
  checkNetwork: '请检查网络和防火墙。',
  noSocket: unreachable('套接字文件不存在'),
  checkSocket: '请检查路径，以及主控配置中的 enable_unix_socket。',
  socketDenied: unreachable('没有权限'),
  changeUser: '请改用有权打开该套接字的用户运行。',
  expiredCertificate: unreachable('证书已过期或尚未生效'),
  renewCertificate: '请更新证书，或检查本机时间。',
  wrongName: unreachable('证书与域名不匹配'),
  useIssuedName: '请使用证书上的域名，或用 --ca-file 指定主控自己的证书。',
  selfSigned: unreachable('证书是自签名的'),
  untrusted: unreachable('证书不是由受信任的机构签发的'),
  howToTrust:
    '请用 --ca-file 指定该证书或其 CA 证书；也可以在终端中运行 `ngkv context add`（已添加过则加上 --force）来固定该证书。',
  invalidCertificate: ({ url, code }) => `无法连接 ${url}：证书无效（${code}）。`,
  noTls: unreachable('对方不支持 TLS'),
  useHttp: '不写协议的 URL 默认使用 https；要用明文 HTTP，请写明 http://。',
  noHttp: unreachable('对方使用的不是 HTTP 协议'),
  checkPort: '请检查端口，以及 URL 是否应以 https:// 开头。',
  proxyRefused: ({ url, reason }) => `无法连接 ${url}：代理拒绝了请求（${reason}）。`,
  checkProxy: ({ variable, host, port }) =>
    `${variable} 指定了代理 ${host}:${port}。请检查该代理，或把主控加入 NO_PROXY。`,
  broke: ({ url }) => `还没收到响应，与 ${url} 的连接就断开了。`,
  mayBeTooLarge: '可能是请求过大。',
  checkScheme: '请查看主控的日志，并确认 URL 应以 http:// 还是 https:// 开头。',
});
