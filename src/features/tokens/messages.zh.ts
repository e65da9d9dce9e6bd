import { translation } from '../../core/language';
import { showName } from '../../core/values/text';
import { someOf } from '../../core/words.zh';
import type { msg } from './messages';

export default translation<typeof msg>('tokens', {
  uninstall: ({ command }) => `如需卸载 Agent，请在它所在的机器上运行：${command}`,
  uninstallFirst: '请先卸载 Agent。Token 删除后，仍在运行的 Agent 可能每秒重连数千次。',
  onlySuper: '只有 SuperToken 能查看或修改 Token。',
  noSuchToken: '没有哪个 Token 使用这个 Key 或名称。',
  listThem: '查看列表：ngkv token list',
  isSuper: '这是 SuperToken，ngkv 不会改动它。',
  unnameableKey: '键名为空或含有 * 时，无法单独授予这个键的权限。',
  noNamespace: '这些文件里没有任何命名空间，生成的 Token 将没有任何权限。',

  createStep: ({ name }) => `创建 Token ${name}`,
  updateStep: ({ name }) => `修改 Token ${name} 的权限`,
  rotateStep: ({ name }) => `更换 Token ${name} 的 Secret`,
  passwordStep: ({ name }) => `把 Token ${name} 的密码换成不会保存的随机密码`,
  deleteStep: ({ name }) => `删除 Token ${name}`,

  stopsEveryAgent: '所有用它连接的节点都将无法上报。',
  stopsAgents: ({ names }) => `有 ${names.length} 个节点将无法上报：${someOf(names)}。`,
  stopsDeployedThemes: '控制面板用它部署的所有主题，其探针页面都将无法使用。',
  stopsAnyTheme: '使用它的主题或探针页面都将无法使用。',
  stopsExtension: ({ name }) => `控制面板的扩展 ${showName(name)} 将无法使用。`,
});
