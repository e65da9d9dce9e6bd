import { unique } from '../../core/values/collections';
import { isObject, type Json } from '../../core/values/json';
import { quote, showName, someOf } from '../../core/values/text';
import { type Action, action } from '../../plan/steps';
import type { Cron } from '../../server/server-facts';
import { deleteRowsOf, deleteTrafficOf, TABLES } from '../../server/tables';
import type { Agent } from '../fleet/agent';
import { labelOf } from '../fleet/agent';

// The steps that take an agent off a server, each made only if it is still to be done.

/** A cron's agents and its task; `undefined` for one that runs on the server. */
function partsOf({ cron_type: type }: Cron): [uuids: Json[], task: Json] | undefined {
  const [uuids, task] = isObject(type) && Array.isArray(type.agent) ? type.agent : [];
  return Array.isArray(uuids) && task !== undefined ? [uuids, task] : undefined;
}

/** Takes the agents out of a cron, or gives their place to a successor. */
export function editCron(cron: Cron, agents: Agent[], successor?: Agent): Action[] {
  const [uuids = [], task = null] = partsOf(cron) ?? [];
  const held = new Set(uuids);
  const leaving = agents.filter(({ uuid }) => held.has(uuid));
  if (leaving.length === 0) return [];
  const gone = new Set<Json>(leaving.map(({ uuid }) => uuid));
  const remaining = unique(
    uuids.flatMap((uuid) => (gone.has(uuid) ? (successor?.uuid ?? []) : [uuid])),
  );
  const { name, cron_expression = '' } = cron;
  const who = someOf(leaving.map(labelOf), 3);
  return [
    action({
      op: 'edit-cron',
      target: name,
      description: successor
        ? `give ${showName(labelOf(successor))} the place of ${who} in the cron ${quote(name)}`
        : `take ${who} out of the cron ${quote(name)}`,
      request: {
        method: 'crontab_edit',
        params: { name, cron_expression, cron_type: { agent: [remaining, task] } },
      },
      removes: true,
    }),
  ];
}

export function markDeleted(agent: Agent): Action {
  return action({
    op: 'delete-agent',
    target: agent.uuid,
    description: `mark ${showName(labelOf(agent))} as deleted`,
    request: { method: 'agent-uuid_delete', params: { agent_uuid: agent.uuid } },
    removes: true,
  });
}

export function deleteRows(agent: Agent): Action[] {
  const name = showName(labelOf(agent));
  const step = (table: string, words: string, request: Action['request']): Action =>
    action({
      op: 'delete-rows',
      target: `${agent.uuid}/${table}`,
      description: words,
      request,
      removes: true,
    });
  return [
    ...TABLES.filter(({ perAgent }) => perAgent).map((table) =>
      step(
        table.name,
        `delete every ${table.name} row of ${name}`,
        deleteRowsOf(table, agent.uuid),
      ),
    ),
    step(
      'traffic-snapshot',
      `delete any traffic snapshots of ${name}`,
      deleteTrafficOf(agent.uuid),
    ),
  ];
}
