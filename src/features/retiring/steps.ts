import type { Message } from '../../core/language';
import { unique } from '../../core/values/collections';
import type { Json } from '../../core/values/json';
import { type Action, action } from '../../plan/steps';
import { agentsOfCron, withAgents } from '../../server/crons';
import type { Cron } from '../../server/server-facts';
import { deleteRowsOf, deleteTrafficOf, TABLES } from '../../server/tables';
import { type Agent, labelOf } from '../fleet/agent';
import { msg } from './messages';

// The steps that take an agent off a server, each made only if it is still to be done.

/** Takes the agents out of a cron, or gives their place to a successor. */
export function editCron(cron: Cron, agents: Agent[], successor?: Agent): Action[] {
  const uuids = agentsOfCron(cron);
  const held = new Set(uuids);
  const leaving = agents.filter(({ uuid }) => held.has(uuid));
  if (leaving.length === 0) return [];
  const gone = new Set<Json>(leaving.map(({ uuid }) => uuid));
  const remaining = unique(
    uuids.flatMap((uuid) => (gone.has(uuid) ? (successor?.uuid ?? []) : [uuid])),
  );
  const { name } = cron;
  const facts = { names: leaving.map(labelOf), cron: name };
  return [
    action({
      op: 'edit-cron',
      target: name,
      description: successor
        ? msg.replaceInCron({ ...facts, successor: labelOf(successor) })
        : msg.takeOutOfCron(facts),
      request: withAgents(cron, remaining),
      removes: true,
    }),
  ];
}

export function markDeleted(agent: Agent): Action {
  return action({
    op: 'delete-agent',
    target: agent.uuid,
    description: msg.markDeleted({ name: labelOf(agent) }),
    request: { method: 'agent-uuid_delete', params: { agent_uuid: agent.uuid } },
    removes: true,
  });
}

export function deleteRows(agent: Agent): Action[] {
  const name = labelOf(agent);
  const step = (table: string, description: Message, request: Action['request']): Action =>
    action({
      op: 'delete-rows',
      target: `${agent.uuid}/${table}`,
      description,
      request,
      removes: true,
    });
  return [
    ...TABLES.filter(({ perAgent }) => perAgent).map((table) =>
      step(
        table.name,
        msg.deleteRows({ name, table: table.name }),
        deleteRowsOf(table, agent.uuid),
      ),
    ),
    step('traffic-snapshot', msg.deleteTraffic({ name }), deleteTrafficOf(agent.uuid)),
  ];
}
