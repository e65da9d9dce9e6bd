import { translation } from '../../core/language';

export default translation('help', {
  'List, create, copy, rename and delete namespaces': '列出、创建、复制、重命名和删除命名空间',
  'List namespaces and their kinds': '列出命名空间及其类型',
  'Create namespaces (needs the super token)': '创建命名空间（需要 SuperToken）',
  'the new namespaces': '新命名空间的名称',
  'skip a namespace that exists, and exit with 0': '跳过已存在的命名空间，退出码为 0',
  "Copy all of a namespace's keys to another": '把一个命名空间的所有键复制到另一个',
  'the destination, which is created if it is missing': '目标命名空间，不存在时自动创建',
  'merge into a destination that holds something else': '即使目标中已有其他内容，也合并进去',
  'Rename a namespace': '重命名命名空间',
  'Delete namespaces with all their keys': '删除命名空间及其中所有的键',
  'the namespaces': '命名空间，可以有多个',
  'If the destination has keys or values that the source does not, ngkv exits with 6. With --force, keys of the same names are replaced, and the others stay. The source is deleted only after the server has confirmed every copy.':
    '如果目标中有源命名空间所没有的键或值，则以退出码 6 结束。加上 --force 后，同名的键会被覆盖，其他键保留。主控确认全部复制成功后，才会删除源命名空间。',
  'If the destination has keys or values that the source does not, ngkv exits with 6. With --force, keys of the same names are replaced, and the others stay.':
    '如果目标中有源命名空间所没有的键或值，则以退出码 6 结束。加上 --force 后，同名的键会被覆盖，其他键保留。',
});
