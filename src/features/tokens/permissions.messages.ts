import { messages } from '../../core/language';
import { showName, someOf } from '../../core/values/text';

/** What the permissions of an area apply to. An area that is not here goes by its own name. */
const THINGS: Record<string, string> = {
  kv: 'keys',
  monitoring_uuid: 'agents',
  static_monitoring: 'static reports',
  dynamic_monitoring: 'dynamic reports',
  dynamic_monitoring_summary: 'summaries',
  task: 'tasks',
  crontab: 'crons',
  crontab_result: 'cron results',
  js_worker: 'workers',
  js_result: 'worker results',
  terminal: 'terminals',
  db: 'databases',
};
/** Actions that say what they apply to. */
export const PHRASES: Record<string, string> = {
  list_all_namespace: 'list namespaces',
  list_all_keys: 'list keys',
  list_all_agent_uuid: 'list agents',
  list_all_js_worker: 'list workers',
  exec_sql: 'run SQL',
  listen: 'wait for tasks',
  connect: 'open terminals',
};

const spaced = (name: string): string => name.replaceAll('_', ' ');

export const msg = messages('token-permissions', {
  everything: 'everything (the super token)',
  nothing: 'nothing',
  limit: ({ scopes, permissions }: { scopes: string[]; permissions: string[] }) =>
    `${someOf(scopes)}: ${permissions.join('; ')}`,
  everywhere: 'everywhere',
  forAgent: ({ name }: { name: string }) => `for the agent ${name}`,
  inNamespace: ({ name }: { name: string }) => `in ${name}`,
  inOther: ({ kind, name }: { kind: string; name: string }) => `in the ${spaced(kind)} ${name}`,
  phrase: ({ action }: { action: string }) => PHRASES[action] ?? action,
  permission: ({
    area,
    actions,
    patterns,
  }: {
    area: string;
    actions: string[];
    patterns: string[];
  }) => {
    const things = THINGS[area] ?? spaced(area);
    const named = patterns.map(showName).join(', ');
    const [all, some] = area === 'kv' ? ['every key', named] : [things, `${things} (${named})`];
    return `${actions.map(spaced).join(' and ')} ${patterns.includes('*') ? all : some}`;
  },
});
