import { METADATA_PREFIX } from '../../core/conventions/catalogue';
import type { Row } from '../../core/view';
import type { Agent } from '../../features/fleet/agent';
import { keyCell } from '../../features/fleet/cells';
import {
  type AgentColumn,
  COLUMNS,
  COST,
  cellOf,
  DUE,
  keyColumns,
  UUID,
} from '../../features/fleet/columns';
import { msg as fleetMsg } from '../../features/fleet/messages';
import { agentAsJson, cellContext } from '../../features/fleet/view';
import { deniedRead } from '../../server/read-errors';
import type { Handler } from '../define';
import { selectAgents } from '../selecting';
import { msg } from './fields.messages';
import type * as commands from './get';

const REPORTED = COLUMNS.filter((column) => !column.key && !column.isDerived && column !== UUID);

export const get: Handler<typeof commands.get> = async (session, input) => {
  const selection = { agent: [input.agent], deleted: input.deleted };
  const { fleet, agents } = await selectAgents(session, selection, { reports: ['seen'] });
  const agent = agents[0] as Agent;
  if (!fleet.snapshot.mayReadUnder(agent.uuid, METADATA_PREFIX))
    throw deniedRead(msg.deniedMetadata({ uuid: agent.uuid }));
  const context = cellContext(agents, fleet.now);
  const rowOf = (column: AgentColumn): Row => [
    fleetMsg.columnTitle({ name: column.name }),
    cellOf(column, agent, context),
  ];
  const rows = [
    rowOf(UUID),
    ...keyColumns(agents).map(
      ({ name, key }): Row => [fleetMsg.columnTitle({ name }), keyCell(key, agent, context)],
    ),
    ...[...REPORTED, COST, DUE].map(rowOf),
  ];
  return {
    json: () => agentAsJson(agent, fleet.now, { withPrivate: true }),
    parts: () => [{ columns: [{ title: '' }, { title: '', least: 36 }], rows }],
  };
};
