import { translation } from '../../core/language';
import { formatBytes } from '../../core/values/text';
import type { msg } from './messages';

export default translation<typeof msg>('shrink', {
  size: ({ bytes, freeBytes }) =>
    `数据库占用 ${formatBytes(bytes)}，其中 ${formatBytes(freeBytes)} 是空闲空间。`,
  giveBack: ({ bytes, part, parts }) =>
    `释放 ${formatBytes(bytes)} 空闲空间${parts > 1 ? `（第 ${part} 批，共 ${parts} 批）` : ''}`,
  rewrite: ({ bytes }) => `用 VACUUM 重写数据库，释放 ${formatBytes(bytes)} 空闲空间`,
  emptyLog: '清空预写日志（-wal 文件）',
  blocksServer: ({ bytes }) =>
    `这个数据库只有整个重写才能变小。重写期间主控无法写入，节点的上报可能丢失；磁盘上最多还需要 ${formatBytes(bytes)} 可用空间。`,

  shrunk: ({ server, before, after }) =>
    `已在 ${server} 上释放 ${formatBytes(before - after)}：数据库从 ${formatBytes(before)} 缩小到 ${formatBytes(after)}。`,
  noSmaller: ({ server, bytes }) =>
    `${server} 的数据库没有可释放的空间，目前占用 ${formatBytes(bytes)}。`,
  logEmptied: '预写日志已清空。',
  busy: ({ server }) => `${server} 的数据库正被使用，没能清空预写日志，文件可能还没有变小。`,
  tryLater: '请在主控较空闲时重新运行此命令。',
  unmeasured: ({ server }) => `${server} 的数据库已收缩，但主控没有返回它现在的大小。`,

  onlySqlite: ({ server, type }) =>
    `${server} 使用的是 ${type === 'postgres' ? 'PostgreSQL' : type}，而 ngkv 只能收缩 SQLite。没有做任何更改。`,
  onPostgres: ({ command }) =>
    `PostgreSQL 会自动重复利用已删除记录的空间。VACUUM FULL 可以把空间还给系统，但重写每张表时会锁住它，还需要能放下一份副本的磁盘空间。在数据库所在的机器上运行：${command}`,
});
