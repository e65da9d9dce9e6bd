import { translation } from '../../core/language';
import { showName } from '../../core/values/text';
import { someOf } from '../../core/words.zh';
import type { msg } from './permissions.messages';

const THINGS: Record<string, string> = {
  monitoring_uuid: '节点',
  static_monitoring: '静态监控数据',
  dynamic_monitoring: '动态监控数据',
  dynamic_monitoring_summary: '动态监控摘要',
  task: '任务',
  crontab: '定时任务',
  crontab_result: '定时任务结果',
  js_worker: 'Worker',
  js_result: 'Worker 结果',
  terminal: '终端',
  db: '数据库',
};
const ACTIONS: Record<string, string> = {
  read: '读取',
  write: '写入',
  delete: '删除',
  create: '创建',
  update: '修改',
  list: '列出',
};
const PHRASES: Record<string, string> = {
  list_all_namespace: '列出命名空间',
  list_all_keys: '列出键',
  list_all_agent_uuid: '列出节点',
  list_all_js_worker: '列出 Worker',
  exec_sql: '执行 SQL',
  listen: '接收任务',
  connect: '打开终端',
};

export default translation<typeof msg>('token-permissions', {
  everything: '所有操作（SuperToken）',
  nothing: '没有任何权限',
  limit: ({ scopes, permissions }) => `${someOf(scopes)}：${permissions.join('；')}`,
  everywhere: '全局',
  forAgent: ({ name }) => `节点 ${name}`,
  inNamespace: ({ name }) => `命名空间 ${name}`,
  inOther: ({ kind, name }) => `${THINGS[kind] ?? kind} ${name}`,
  phrase: ({ action }) => PHRASES[action] ?? action,
  permission: ({ area, actions, patterns }) => {
    const things = THINGS[area] ?? ` ${area}`;
    const named = patterns.map(showName).join('、');
    const [all, some] = area === 'kv' ? ['所有键', ` ${named}`] : [things, `${things}（${named}）`];
    const verbs = actions.map((action) => ACTIONS[action] ?? action).join('、');
    return verbs + (patterns.includes('*') ? all : some).replace(/^\w/, ' $&');
  },
});
