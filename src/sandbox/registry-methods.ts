import type { JsonObject } from '../core/values/json';
import { denied, type Method, uuidOf } from './calls';
import type { Tokens } from './tokens';

type Right = [area: string, action: string];

const LIST: Right = ['monitoring_uuid', 'list'];

/** `agents` says whether each registered agent is deleted. */
export function registryMethods(
  agents: Map<string, boolean>,
  tokens: Tokens,
): Record<string, Method> {
  function visible(params: JsonObject, rights: Right[], refusal: string): [string, boolean][] {
    const caller = tokens.caller(params);
    if (!rights.some((right) => caller.mayAnywhere(...right)))
      throw denied(`Permission Denied: ${refusal}`);
    return [...agents].filter(([uuid]) =>
      rights.some((right) => caller.may(...right, { agent_uuid: uuid })),
    );
  }

  return {
    'nodeget-server_list_all_agent_uuid': (params) => {
      const found = visible(
        params,
        [['node_get', 'list_all_agent_uuid'], LIST],
        'Insufficient NodeGet ListAllAgentUuid permissions',
      );
      return { uuids: found.flatMap(([uuid, isDeleted]) => (isDeleted ? [] : uuid)) };
    },
    'agent-uuid_list_all_with_agent_mode': (params) =>
      visible(params, [LIST], 'Missing MonitoringUuid::List permission').map(
        ([uuid, soft_delete]) => ({ uuid, soft_delete }),
      ),
    'agent-uuid_delete': (params) => {
      const uuid = uuidOf(params.agent_uuid);
      if (!tokens.caller(params).may('monitoring_uuid', 'delete'))
        throw denied('Permission Denied: Missing MonitoringUuid::Delete permission');
      if (!agents.has(uuid)) return { success: false, message: 'Agent UUID not found' };
      agents.set(uuid, true);
      return { success: true, message: 'Agent UUID soft-deleted' };
    },
  };
}
