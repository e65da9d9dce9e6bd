import { translation } from '../../core/language';
import { formatBytes } from '../../core/values/text';
import type { msg } from './status.messages';

export default translation<typeof msg>('status', {
  server: '主控',
  version: '版本',
  unknown: '未知',
  latency: '延迟',
  token: 'Token',
  expires: '到期时间',
  permission: '权限',
  allTables: '所有数据表',
  totalSize: ({ bytes }) => `${formatBytes(bytes)}（不含索引和空闲页，SQLite 的文件会更大）`,
  table: ({ name }) => `数据表 ${name}`,
});
