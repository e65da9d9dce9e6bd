import type { JsonObject } from '../values/json';

/** A table of monitoring rows, and the calls that read and delete them. */
export interface Table {
  /** The name of its retention limit. */
  name: string;
  query: { method: string; parameter: string; fields?: string[] };
  deleteMethod: string;
  timeField: string;
  /** Its rows belong to agents. */
  perAgent: boolean;
  /** Its name in a token's permissions. */
  area: string;
}

function agentTable(
  name: string,
  area: string,
  query: Table['query'],
  deleteMethod: string,
): Table {
  return { name, area, query, deleteMethod, timeField: 'timestamp', perAgent: true };
}

function resultTable(name: string, timeField: string): Table {
  const query = { method: `${name}_query`, parameter: 'query' };
  return {
    name,
    area: name.replace('-', '_'),
    query,
    deleteMethod: `${name}_delete`,
    timeField,
    perAgent: false,
  };
}

export const TABLES: readonly Table[] = [
  agentTable(
    'static',
    'static_monitoring',
    { method: 'agent_query_static', parameter: 'static_data_query', fields: [] },
    'agent_delete_static',
  ),
  agentTable(
    'dynamic',
    'dynamic_monitoring',
    { method: 'agent_query_dynamic', parameter: 'dynamic_data_query', fields: [] },
    'agent_delete_dynamic',
  ),
  // With no fields this one returns them all, so it is asked for a small one.
  agentTable(
    'summary',
    'dynamic_monitoring_summary',
    { method: 'agent_query_dynamic_summary', parameter: 'query', fields: ['uptime'] },
    'agent_delete_dynamic_summary',
  ),
  agentTable('task', 'task', { method: 'task_query', parameter: 'task_data_query' }, 'task_delete'),
  resultTable('crontab-result', 'run_time'),
  resultTable('js-result', 'start_time'),
];

/** The server cuts longer answers without a word, and a huge limit crashes it. */
export const MAX_ROWS = 10_000;

/** One agent's rows in a table, or all the rows of a table that has no agents. */
export interface Rows {
  table: Table;
  uuid?: string;
}

function owner({ table, uuid }: Rows): JsonObject[] {
  if (table.perAgent !== Boolean(uuid))
    throw new Error(`the ${table.name} table and the agent ${uuid} do not go together`);
  return uuid ? [{ uuid }] : [];
}

/** The newest rows from `from` to `to`, both included. The lower bound also keeps out rows that have no time. */
export function newestRows(
  rows: Rows,
  from: number,
  to: number,
  count: number,
): { method: string; params: JsonObject } {
  const { query, timeField } = rows.table;
  const condition = [
    ...owner(rows),
    { [`${timeField}_from`]: from },
    { [`${timeField}_to`]: to },
    { limit: Math.min(count, MAX_ROWS) },
  ];
  return {
    method: query.method,
    params: { [query.parameter]: { ...(query.fields && { fields: query.fields }), condition } },
  };
}

/**
 * The only delete of monitoring rows that ngkv builds. Without its conditions a delete empties the table for every
 * agent, and with a limit it removes the newest rows; so it has the agent and the time bound, and nothing else.
 */
export function deleteRowsBefore(
  rows: Rows,
  keepFrom: number,
): { method: string; params: JsonObject } {
  if (!Number.isSafeInteger(keepFrom))
    throw new Error(`a delete needs a time bound, not ${keepFrom}`);
  const { deleteMethod, timeField, perAgent } = rows.table;
  const condition = [...owner(rows), { [`${timeField}_to`]: keepFrom - 1 }];
  return {
    method: deleteMethod,
    params: perAgent ? { conditions: condition } : { query: { condition } },
  };
}
