import { translation } from '../../core/language';
import { quote } from '../../core/values/text';
import type { msg } from './messages';

export default translation<typeof msg>('local', {
  noServer: '还没有指定主控。',
  howToSetServer:
    '请用 `ngkv context add NAME --url URL` 保存一个连接配置，或设置 NODEGET_URL 和 NODEGET_TOKEN。没有主控也可以试用：ngkv sandbox --demo',
  noSuchContext: ({ name }) => `连接配置 ${quote(name)} 不存在。`,
  listContexts: '查看所有连接配置：ngkv context list',
  noContextsInSandbox: '在沙盒中无法使用已保存的连接配置。',
  urlIgnored: '沙盒中会忽略 NODEGET_URL。要连接其他主控，请使用 --url。',
  emptyVariable: ({ variable }) => `环境变量 ${variable} 的值为空。`,
  setOrUnset: ({ context }) => `请给它赋值；或者 unset 它，以使用连接配置 ${context}。`,

  noToken: '还没有指定 Token。',
  howToSetToken:
    '请设置 NODEGET_TOKEN 或 NODEGET_TOKEN_FILE，或使用 --token-file，或用 `ngkv context add` 保存一个。',
  emptyToken: 'Token 为空。',
  notAToken: '这不是 NodeGet 的 Token。',
  tokenForms: 'Token 只有一行，格式是 KEY:SECRET 或 USERNAME|PASSWORD。',
  tokenAsPath: '无法读取 Token 文件：给出的文件名看起来就是 Token 本身。',
  giveTokenPath: '请给出存放 Token 的文件路径，或设置 NODEGET_TOKEN。',
  tokenIgnored: ({ context }) =>
    `连接配置 ${context} 已保存了 Token，因此没有使用 NODEGET_TOKEN。要改用其他 Token，请使用 --token-file。`,
  noCertificate: ({ path }) => `${path} 中没有证书。`,
  givePem: '--ca-file 需要含有 BEGIN CERTIFICATE 行的 PEM 文件。',

  noHome: 'HOME 为空，或者是相对路径。',
  setHome: ({ variable }) => `请把 HOME 或 ${variable} 设为绝对路径。`,
  cannotWrite: ({ path, reason }) => `无法写入 ${path}：${reason}。`,
  checkFolder: '原有内容没有改动。请检查目录和剩余空间，或换一个文件。',
  moveSettings: '请把 XDG_CONFIG_HOME 设为可写的目录。',
  settingsUnreadable: ({ path, reason }) => `无法读取设置文件 ${path}：${reason}。`,
  settingsNotJson: ({ path }) => `设置文件 ${path} 不是有效的 JSON。`,
  settingsTooNew: ({ path }) => `设置文件 ${path} 由更新版本的 ngkv 写入，当前版本无法使用。`,
  settingsDamaged: ({ path }) => `设置文件 ${path} 已损坏。`,
  repairSettings: '请修复该文件，或把它移走后重新设置。',
});
