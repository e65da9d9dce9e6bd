import { groupBy, unique } from '../../core/values/collections';
import { showName, someOf } from '../../core/values/text';
import { permissionParts, type Scope, type TokenLimit } from '../../server/permissions';

/** Agents' names by UUID, where they are known. */
export type Names = Readonly<Record<string, string>>;

/** What the rights of an area are rights to. An area that is not here goes by its own name. */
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
const PHRASES: Record<string, string> = {
  list_all_namespace: 'list namespaces',
  list_all_keys: 'list keys',
  list_all_agent_uuid: 'list agents',
  list_all_js_worker: 'list workers',
  exec_sql: 'run SQL',
  listen: 'wait for tasks',
  connect: 'open terminals',
};

const spaced = (name: string): string => name.replaceAll('_', ' ');

function placeOf(scope: Scope, names: Names): string {
  if (scope === 'global') return 'everywhere';
  const [[kind = '', name = ''] = []] = Object.entries(scope);
  if (kind === 'agent_uuid') return `for the agent ${showName(names[name] ?? name)}`;
  if (kind === 'kv_namespace') return `in ${showName(names[name] ?? name)}`;
  return `in the ${spaced(kind)} ${showName(name)}`;
}

function objectOf(area: string, patterns: string[]): string {
  const things = THINGS[area] ?? spaced(area);
  if (patterns.includes('*')) return area === 'kv' ? 'every key' : things;
  const named = patterns.map(showName).join(', ');
  return area === 'kv' ? named : `${things} (${named})`;
}

/** `in global: read and write title, theme; list keys` */
export function limitInWords({ scopes, permissions }: TokenLimit, names: Names = {}): string {
  const byAction = groupBy(
    permissions.map(permissionParts),
    ([area, action]) => `${area} ${action}`,
  );
  const rights = [...byAction.values()].map((parts) => {
    const [area = '', action = ''] = parts[0] ?? [];
    return { action, object: objectOf(area, unique(parts.map(([, , pattern]) => pattern))) };
  });
  const phrase = ({ action }: { action: string }): string | undefined => PHRASES[action];
  const sentences = [...groupBy(rights, (right) => phrase(right) ?? right.object)].map(
    ([object, alike]) =>
      alike.some(phrase)
        ? object
        : `${alike.map(({ action }) => spaced(action)).join(' and ')} ${object}`,
  );
  const where = someOf(scopes.map((scope) => placeOf(scope, names)));
  return `${where}: ${sentences.join('; ') || 'nothing'}`;
}

/** A sentence for each limit. The super token may do everything, whatever limits it lists. */
export function rightsInWords(limits: TokenLimit[], isSuper = false, names: Names = {}): string[] {
  if (isSuper) return ['everything (the super token)'];
  return limits.length > 0 ? limits.map((limit) => limitInWords(limit, names)) : ['nothing'];
}
