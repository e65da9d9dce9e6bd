import { translation } from '../../core/language';
import type { msg } from './rotate.messages';

export default translation<typeof msg>('token-rotate', {
  rollSuperOnServer:
    '主控的 Worker 也在使用它。请在主控所在的机器上运行 `nodeget-server roll-super-token`，再把新 Token 填入各个 Worker 和控制面板。',
  isAgents: '这是节点专用的 Token。Secret 变更后，Agent 会停止上报，并不停地重连主控。',
  reissue: ({ command }) => `请先停止 Agent，再为它重新生成 Token 和安装命令：${command}`,
  isShared: '节点可以用这个 Token 上报。Secret 变更后，Agent 会停止上报，并不停地重连主控。',
  reissueEach: ({ command }) =>
    `请用 \`ngkv agent reissue\` 给这些节点各自生成 Token，再删除这一个：${command}`,
  isThemes:
    '这是主题的 Token。所有访客都能看到它，更换 Secret 起不到保护作用，还会让探针页面无法使用。',
  replaceThemes: ({ command }) =>
    `如需替换，请先在控制面板中给主题换一个 Token，再删除这一个：${command}`,
  rotates: ({ name }) =>
    `此操作会让 Token ${name} 现有的 Secret 和密码（如果有）失效。使用它的程序在换上新 Secret 之前都会失败。`,
  secretLost: ({ command }) =>
    `Secret 可能已经更换，但新的 Secret 已丢失。请再生成一个：${command}`,
  secretKept: ({ command }) => `旧的 Secret 仍然有效。请重试：${command}`,
  unprinted: '旧的 Secret 已失效，但无法把新的写到标准输出。Token 的 Key 和权限保持不变。',
  redirectAndRotate: ({ command }) =>
    `请把输出改到可写入的文件或程序，再生成一个 Secret：${command}`,
  rotated: ({ key }) => `Key 为 ${key} 的 Token 已更换 Secret。请立即保存，它不会再次显示。`,
});
