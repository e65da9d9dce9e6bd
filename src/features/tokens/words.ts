import type { Message } from '../../core/language';
import { groupBy, unique } from '../../core/values/collections';
import { showName } from '../../core/values/text';
import { permissionParts, type Scope, type TokenLimit } from '../../server/permissions';
import { msg, PHRASES } from './permissions.messages';

/** Agents' names by UUID, where they are known. */
export type Names = Readonly<Record<string, string>>;

function placeOf(scope: Scope, names: Names): Message {
  if (scope === 'global') return msg.everywhere;
  const [[kind = '', name = ''] = []] = Object.entries(scope);
  const known = { name: showName(names[name] ?? name) };
  if (kind === 'agent_uuid') return msg.forAgent(known);
  if (kind === 'kv_namespace') return msg.inNamespace(known);
  return msg.inOther({ kind, name: showName(name) });
}

/** `in global: read and write title, theme; list keys` */
export function limitInWords({ scopes, permissions }: TokenLimit, names: Names = {}): Message {
  const byAction = groupBy(
    permissions.map(permissionParts),
    ([area, action]) => `${area} ${action}`,
  );
  const granted = [...byAction.values()].map((parts) => {
    const [area = '', action = ''] = parts[0] ?? [];
    const patterns = unique(parts.map(([, , pattern]) => pattern));
    return { area, action, patterns: patterns.includes('*') ? ['*'] : patterns };
  });
  // Actions on the same things are named together.
  const groups = groupBy(granted, ({ area, action, patterns }) =>
    action in PHRASES ? action : JSON.stringify([area, patterns]),
  );
  const allowed = [...groups.values()].map((alike) => {
    const { area = '', action = '', patterns = [] } = alike[0] ?? {};
    const actions = alike.map((each) => each.action);
    return action in PHRASES ? msg.phrase({ action }) : msg.permission({ area, actions, patterns });
  });
  return msg.limit({
    scopes: scopes.map((scope) => placeOf(scope, names)),
    permissions: allowed.length > 0 ? allowed : [msg.nothing],
  });
}

/** A sentence for each limit. The super token may do everything, whatever limits it lists. */
export function permissionsInWords(
  limits: TokenLimit[],
  isSuper = false,
  names: Names = {},
): Message[] {
  if (isSuper) return [msg.everything];
  return limits.length > 0 ? limits.map((limit) => limitInWords(limit, names)) : [msg.nothing];
}
