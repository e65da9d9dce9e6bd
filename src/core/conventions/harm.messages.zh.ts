import { translation } from '../language';
import type { msg } from './harm.messages';

export default translation<typeof msg>('harm', {
  unknown: '无法确定清理任务会如何处理这个值。',
  keepsGrowing: '清理任务不会按它删除任何记录，这张表会持续增长。',
  onlyWorkerReads: '清理任务会把它当作毫秒数，但 `limits purge` 不会。',
  erasesTable: '清理任务可能在一小时内清空整张表。',
  erasesAgent: '清理任务可能在一小时内删光该节点在这张表中的记录。',
  unenforced: '没有 Worker 执行这个储存周期，`limits purge` 也不会按它删除任何记录。',
  deletesOlder: 'Worker 会删除超过这个时长的记录。',
  misread: '读取它的程序可能会忽略它，或显示出错。',
});
