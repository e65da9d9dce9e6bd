import { messages } from '../../core/language';
import { plural } from '../../core/values/text';

export const msg = messages('limits', {
  cannotRead: 'This token may not read these limits.',
  leftOut: ({ count }: { count: number }) =>
    `Left out ${plural(count, 'limit')} that this token may not read.`,
  globalUnread:
    "This token may not read all of global's limits, which some clean-up workers prefer.",
  globalSetsToo: ({ limit }: { limit: string }) =>
    `global sets ${limit} too. Current clean-up workers prefer an agent's limit, but the June 2026 one uses global's.`,
  conflict:
    "Where an agent's limit conflicts with global's, either may apply: current clean-up workers use the agent's, and the June 2026 one uses global's.",
  globalOnly: ({ key }: { key: string }) =>
    `${key} has no effect on an agent: it belongs in global only.`,
  dropSelection: 'Leave out the options that select agents.',

  namespaceTitle: 'namespace',
  nameTitle: 'name',
  storedTitle: 'stored',
  effectiveTitle: 'effective',
  sourceTitle: 'source',
  agent: 'agent',
  global: 'global',
  default: 'default',
  either: ({ one, other }: { one: string; other: string }) => `${one} or ${other}`,
});
