import { translation } from '../../core/language';

export default translation('help', {
  'Export the store as a manifest, a YAML or JSON file that apply reads':
    '把键值存储导出为清单（供 apply 读取的 YAML 或 JSON）',
  'only these namespaces': '只导出这些命名空间',
  "the format (default: by the file's ending, or else YAML)":
    '格式（默认看文件扩展名，否则为 YAML）',
  "include secret values, and agents' private keys": '包含机密值和节点的私有键',
  'include the keys in which other programs keep their state': '包含其他程序用来保存运行状态的键',
  'Show what apply would change, and exit with 8 if there is anything':
    '查看 apply 将做哪些更改；有差异时退出码为 8',
  'YAML or JSON manifests, folders of them, or - for standard input':
    'YAML 或 JSON 清单，或存放清单的目录；- 表示标准输入',
  'in the namespaces that the files name, also delete keys that the files lack':
    '在清单涉及的命名空间中，同时删除清单里没有的键',
  'allow the namespaces of retired agents to be created again': '允许重新创建已退役节点的命名空间',
  'Make the store match manifests': '应用清单，使键值存储与之一致',
  "Print the manifest's JSON Schema, for editors": '输出清单的 JSON Schema，供编辑器使用',
  "It creates missing namespaces. --prune never deletes a secret, an agent's private keys, or another program's state or settings.":
    '缺少的命名空间会自动创建。--prune 不会删除机密值、节点的私有键，以及其他程序的状态或设置。',
});
