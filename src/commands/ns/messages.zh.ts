import { translation } from '../../core/language';
import type { msg } from './messages';

const KINDS = { server: '主控', agent: '节点', frontend: '主题', token: 'Token', other: '其他' };

export default translation<typeof msg>('ns', {
  // Column titles and cells
  name: '名称',
  kind: '类型',
  agent: '节点',
  ofKind: ({ kind }) => KINDS[kind],

  none: '没有可列出的命名空间。创建一个：ngkv ns create global',
  finishCreating: '请加上 --if-absent 再运行一次，以完成剩余部分。',
  finishDeleting: '请对剩下的命名空间再运行一次，以完成删除。',
});
