import { translation } from '../../core/language';
import type { msg } from './messages';

export default translation<typeof msg>('tracking', {
  unusable: ({ path, why }) => `无法使用 ${path}。${why}`,
  deleteIt: '删除这个文件即可重新记录基线。',
  cannotReadAnyKey: '当前 Token 无权读取任何要跟踪的键。',
  nothingMatches: '没有与 --only 匹配的命名空间。',
  listNamespaces: '查看命名空间列表：ngkv ns list',
});
