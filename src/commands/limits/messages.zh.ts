import { translation } from '../../core/language';
import type { msg } from './messages';

export default translation<typeof msg>('limits', {
  cannotRead: '当前 Token 无权读取这些储存周期。',
  leftOut: ({ count }) => `有 ${count} 个储存周期当前 Token 无权读取，没有列出。`,
  globalUnread: '当前 Token 无权读取 global 的全部储存周期，而有些清理 Worker 会优先采用它们。',
  globalSetsToo: ({ limit }) =>
    `global 也设置了 ${limit} 储存周期。新版清理 Worker 优先采用节点的设置，2026 年 6 月版则采用 global 的。`,
  conflict:
    '节点与 global 的储存周期冲突时，两者都有可能生效：新版清理 Worker 采用节点的，2026 年 6 月版采用 global 的。',
  globalOnly: ({ key }) => `${key} 只能设置在 global 中，对节点不起作用。`,
  dropSelection: '请去掉用于选择节点的选项。',

  namespaceTitle: '命名空间',
  nameTitle: '名称',
  storedTitle: '设置值',
  effectiveTitle: '生效值',
  sourceTitle: '来源',
  agent: '节点',
  global: 'global',
  default: '默认',
  either: ({ one, other }) => `${one}或 ${other}`,
});
