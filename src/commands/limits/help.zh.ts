import { translation } from '../../core/language';

export default translation('help', {
  'Show, set and enforce how long monitoring data is kept':
    '查看和设置监控数据的储存周期，并据此清理',
  'Show the global retention limits, or those in force for the selected agents':
    '查看全局储存周期，或所选节点实际生效的储存周期',
  'Set a retention limit, globally or for the selected agents': '设置全局或所选节点的储存周期',
  'Lowering a limit deletes data, so it needs confirmation. Without a limit, data is kept for ever, so setting the first limit counts as lowering it.':
    '缩短储存周期会删除数据，所以需要确认。未设置时数据永久保留，因此首次设置也算缩短。',
  'static, dynamic, summary, task, crontab-result, js-result, traffic-snapshot, or the full key':
    'static、dynamic、summary、task、crontab-result、js-result、traffic-snapshot，或完整的键名',
  'such as 15m, 7d or 1y; a bare number is milliseconds':
    '例如 15m、7d 或 1y；不带单位的数字按毫秒计',
  'Delete a retention limit, globally or for the selected agents':
    '删除全局或所选节点的储存周期设置',
  'Delete monitoring rows that are older than the retention limits': '清理超过储存周期的监控数据',
  'Give the disk space of deleted rows back to the system': '把已删除记录占用的磁盘空间还给系统',
  'No row is changed. It needs the super token, or the exec_sql permission. A SQLite database from before NodeGet 0.5.15 must be rewritten as a whole, which needs confirmation and gets 20 times the usual time-out. On PostgreSQL it changes nothing, and says what to run.':
    '不会改动任何记录。需要 SuperToken 或 exec_sql 权限。NodeGet 0.5.15 之前创建的 SQLite 数据库必须整个重写，这需要确认，超时时间是平时的 20 倍。对 PostgreSQL 不做任何更改，只给出要运行的命令。',
  'only these tables': '只清理这些数据表',
  'delete rows older than this, whatever the stored limits say':
    '清理早于这个时长的记录，不看已设置的储存周期',
  'also keep only the newest N rows per agent and table':
    '此外，每个节点在每张表中只保留最新的 N 条记录',
  'the limit to use where an agent has its own and there is a global one':
    '节点和全局都设置了储存周期时，以哪个为准',
  'Show and set the time between traffic snapshots': '查看和设置流量快照的间隔',
  'Show the interval in force': '查看当前生效的快照间隔',
  'Set the interval, in whole minutes': '设置快照间隔，须为整分钟',
  'Go back to the default of 15 minutes': '恢复为默认的 15 分钟',
  "This cannot be undone. It covers every agent, deleted ones too. Age is counted back from the agent's newest row that is not in the future, so an offline agent keeps its last rows. Where an agent's limit differs from the global one, the longer is used.":
    '此操作无法撤销。范围是所有节点，包括已删除的节点。储存周期从节点最新的一条记录（不含时间在未来的）往前算，所以离线节点会保留最后一段数据。节点与全局的储存周期不同时，以较长的为准。',
});
