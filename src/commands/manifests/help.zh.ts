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
  'Make the store match manifests, or carry out a saved plan':
    '应用清单，使键值存储与之一致；或执行保存的计划',
  'Show what apply would change, and save that plan for review':
    '查看 apply 将做哪些更改，并保存这份计划以供审核',
  'A saved plan holds no secret and no private value, so it can be a CI artifact. `ngkv apply PLAN` makes exactly its changes, or none if a key has changed since.':
    '保存的计划不含机密值和私有值，可以作为 CI 产物。用 apply 执行它时，只做计划里的更改；如果之后有键被改过，就什么都不做。',
  'a manifest whose keys replace those of the files before it':
    '叠加这个清单，用它的键覆盖前面文件中的同名键',
  'Check manifests without a server, and exit with 2 if anything is wrong':
    '不连接主控，检查清单；有问题时退出码为 2',
  "It needs no token and no !env variable, so it suits a pre-commit hook or a fork's pull request.":
    '不需要 Token，也不需要 !env 的环境变量，适合用在 pre-commit 钩子或来自 fork 的 Pull Request 中。',
  'save the plan to this file': '把计划保存到这个文件',
  'how to print the plan': '计划的输出格式',
  "Print the manifest's JSON Schema, for editors": '输出清单的 JSON Schema，供编辑器使用',
  "It creates missing namespaces. --prune never deletes a secret, an agent's private keys, or another program's state or settings.":
    '缺少的命名空间会自动创建。--prune 不会删除机密值、节点的私有键，以及其他程序的状态或设置。',
});
