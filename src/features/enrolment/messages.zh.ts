import { translation } from '../../core/language';
import { quote, showName } from '../../core/values/text';
import { someOf } from '../../core/words.zh';
import type { AddressSource, msg } from './messages';

const ADDRESS: Record<AddressSource, string> = {
  option: '--server-ws 指定的地址',
  stored: 'global/agent_config_ws_url 中的地址',
  connection: 'ngkv 连接主控所用的地址',
};

export default translation<typeof msg>('enrolment', {
  badAddress: ({ source }) =>
    `${ADDRESS[source]}无法供 Agent 连接，格式应类似 wss://nodeget.example.com。`,
  localAddress: ({ source }) => `${ADDRESS[source]}是回环地址或套接字，其他机器无法访问。`,
  addressHasQuery: 'ngkv 连接主控所用的地址带有查询参数，其中可能有机密，所以不会把它交给 Agent。',
  giveAddress:
    '请用 --server-ws 指定 Agent 连接的地址，或把它保存下来：ngkv key set global agent_config_ws_url wss://HOST',
  onlyOnServer: ({ url }) => `${url} 是回环地址，只适用于和主控在同一台机器上的 Agent。`,
  damagedByInstaller: ({ flag, character }) =>
    `${flag} 的值含有 ${quote(character)}，安装脚本把它写入 Agent 配置文件时可能会写错。`,
  useConfig: '可以加上 --format config，直接输出配置文件。',
  noServerUuid: '主控没有返回自己的 UUID，而 Agent 缺少它就不会上报。',
  connectsTo: ({ url }) => `Agent 连接的地址是 ${url}`,

  emptyName: '新节点的名称是空的。',
  nameIsUuid: '请给新节点取一个名称，UUID 由 ngkv 生成。',
  reissueByUuid: ({ command }) => `如果机器已经在用这个 UUID：${command}`,
  nameTaken: ({ name }) => `已有名为 ${quote(name)} 的节点。`,
  renameOrReissue: ({ command }) => `请换一个名称，或为该节点重新生成 Token 和安装命令：${command}`,
  addToCron: ({ name, cron }) => `把 ${showName(name)} 加入定时任务 ${showName(cron)}`,
  partlyAdded: ({ command }) =>
    `该节点还没有可用的 Token。请先移除已创建的部分，再重新添加：${command}`,
  reissueUnprinted: ({ command }) =>
    `节点本身已添加。请把输出改到可写入的文件或程序，再重新生成 Token：${command}`,

  tokenNameTaken: ({ name }) =>
    `已有名为 ${quote(name)} 的 Token，但它不是该节点专用的，所以 ngkv 不会替换它。`,
  inspectToken: '请查看它的权限，确认无人使用后再删除：ngkv token list --all',
  endsTokens: ({ names }) =>
    `此操作会删除 ${names.length} 个节点现有的 Token：${someOf(names)}。仍在使用已删除 Token 的 Agent 会停止上报，还可能每秒重连数千次，所以请先停止 Agent。`,
  revives: ({ names }) => `已退役的节点一旦上报就会恢复：${someOf(names)}`,
  noneSelected: '没有选中任何节点，未创建 Token。',
  reissueRest: ({ command }) => `已输出的 Token 请保存好。生成其余的 Token：${command}`,
  lostAndDeleted: ({ names }) =>
    `没有收到主控的回复，所以 ngkv 已删除可能以这些名称创建的 Token：${someOf(names)}`,
  lostAndLeft: ({ names }) =>
    `没有收到主控的回复，所以可能留下了无人持有的 Token：${someOf(names)}。\`ngkv agent reissue\` 会替换它们，\`ngkv agent retire\` 会删除它们。`,

  runCommand: ({ count }) =>
    `请在${count === 1 ? '该机器上以 root 身份运行这条' : '每台机器上以 root 身份运行对应的'}命令。其中的 Token 不会再次显示。`,
  saveConfig: ({ count }) =>
    `请在${count === 1 ? '该机器上把这些内容' : '每台机器上把对应的部分'}保存为 /etc/nodeget-agent.toml，然后启动 Agent。其中的 Token 不会再次显示。`,
});
