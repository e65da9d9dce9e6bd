import { translation } from '../../core/language';
import { quote } from '../../core/values/text';
import type { msg } from './messages';

const MUST_BE_MAP = '必须由 `名称: 值` 形式的行组成，冒号要用半角，后面跟一个空格。';

export default translation<typeof msg>('manifests', {
  // Files
  includesTooMuch: '!file 和 !env 引入的内容超过了 256 MiB 的上限。',
  emptyFile: '文件是空的。',
  noFiles: ({ folder }) => `${folder} 中没有 .yaml、.yml 或 .json 文件。`,
  onlyComments: ({ paths }) => `${paths.join('、')} 中的文件只有注释。`,
  overlayInBase: ({ file }) => `${file} 既是叠加清单，又在基础清单之中。`,
  moveOverlays: '请把叠加清单单独放在一个目录里，不要放在基础清单的目录之下。',

  // Sections
  notMap: ({ section }) => `${section ? `${section} ` : '清单'}${MUST_BE_MAP}`,
  namespaceNotMap: ({ namespace }) => `命名空间 ${quote(namespace)} ${MUST_BE_MAP}`,
  needsVersion: ({ version }) => `清单缺少 \`version: ${version}\`。`,
  otherVersion: ({ version }) => `当前的 ngkv 只能读取版本为 ${version} 的清单。`,
  needsNamespaces: '清单缺少 `namespaces` 部分。',
  noSuchSection: ({ section }) => `清单不支持名为 ${quote(section)} 的部分。`,
  whereNamespacesGo: '命名空间要缩进后写在 `namespaces` 下面。',
  notStrings: ({ section }) => `${section} 必须是字符串列表。`,
  pruneNotMap: 'prune 必须是由 `only` 和 `exclude` 组成的对象。',
  notInPrune: ({ member }) => `prune 下只能写 \`only\` 和 \`exclude\`，不能写 ${quote(member)}。`,
  notUuids: 'deleted_agents 必须是 UUID 列表。',
  deleteTakesLists: '`delete` 下的每个命名空间都要给出键名列表，例如 ["old_key"]。',
  deletesNoNamespace: ({ command }) =>
    `!delete 只能删除键，不能删除命名空间。如需删除命名空间：${command}`,

  // Servers
  notAnAddress:
    'server 必须是直接写出的地址，例如 https://nodeget.example.com。不能用 UUID，因为主控的副本有相同的 UUID。',
  twoServers: ({ origin }) => `这里指定的主控与 ${origin} 不同，这些文件不能一起使用。`,
  otherServer: ({ named, server }) => `这个文件只能用于 ${named}，而当前的主控是 ${server}。`,
  chooseServer: '请用 --context 或 --url 选择那个主控，或改用当前主控的文件。',

  // Keys
  alsoDeleted: ({ origin }) => `这里为它设置了值，但 ${origin} 处又要删除它。`,
  nearMiss: ({ meant }) =>
    `它像是 ${meant} 的拼写错误。如果名称没错，请把它移到 \`verbatim\` 部分。`,
  isSavedPlan: ({ file }) =>
    `${file} 是保存的计划，不是清单。只有 \`ngkv apply\` 接受它，而且不能同时给出其他文件。`,
  unsetVariable: ({ name }) => `环境变量 ${name} 未设置或为空。`,
  invalidVariable: '!env 给出的值不符合这个键的要求。',
  keyTwice: ({ origin }) => `这个键出现了两次，且与 ${origin} 处的值不同。`,
  bootstrapMark: ({ path }) =>
    `已跳过 ${path}，因为主控一旦有这个键就不会再执行初始化。如需包含它，请明确指定：--only ${path}`,
  cannotPrune: ({ path }) => `当前 Token 无权读取 ${path}，因此无法判断哪些键是多余的。`,

  // Agents
  namesRetired: ({ count }) => `文件中有 ${count} 个已退役的节点，没有做任何更改。`,
  updateFiles: '请从文件中删掉这些节点，或重新导出。',
  atNameUnchecked: ({ command }) =>
    `清单中必须用 UUID 指定节点，可用 \`${command}\` 查看。如果命名空间确实叫这个名字，请把它移到 \`verbatim\` 部分。`,
  atName: ({ command }) =>
    `清单中必须用 UUID 指定节点，可用 \`${command}\` 查看。如果命名空间确实叫这个名字，请加上 --no-validate。`,

  // Exporting
  seesOnlySome: '当前 Token 只能看到部分命名空间，因此无法导出整个键值存储。',
  nameNamespaces: '请指定要导出的命名空间：ngkv export global',
  cannotExport: '当前 Token 无权读取要导出的全部内容，请用 --only 缩小范围。',
  nothingMatches: '没有与 --only 匹配的内容，未导出任何内容。',
  listNamespaces: '查看命名空间列表：ngkv ns list',
});
