import type { JsonObject } from '../core/values/json';
import type { MethodName, Request } from './methods';

export type RowQuery = Extract<
  MethodName,
  `agent_query_${string}` | `${'task' | `${string}-result`}_query`
>;
export type RowDelete = Extract<
  MethodName,
  `agent_delete_${'static' | `dynamic${string}`}` | `${'task' | `${string}-result`}_delete`
>;

/** A table of monitoring rows, and the calls that read and delete them. */
export interface Table {
  /** The name of its retention limit. */
  name: string;
  query: { method: RowQuery; parameter: string; fields?: string[] };
  deleteMethod: RowDelete;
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
  deleteMethod: RowDelete,
): Table {
  return { name, area, query, deleteMethod, timeField: 'timestamp', perAgent: true };
}

function resultTable(name: 'crontab-result' | 'js-result', timeField: string): Table {
  const query = { method: `${name}_query`, parameter: 'query' } as const;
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

/** A span of time, both ends included. */
export interface Span {
  from: number;
  to: number;
}

function within({ timeField }: Table, { from, to }: Span): JsonObject[] {
  return [{ [`${timeField}_from`]: from }, { [`${timeField}_to`]: to }];
}

function queryRows(
  rows: Rows,
  bounds: JsonObject[],
  count: number,
  fields = rows.table.query.fields,
): Request<RowQuery> {
  const { method, parameter } = rows.table.query;
  const condition = [...owner(rows), ...bounds, { limit: Math.min(count, MAX_ROWS) }];
  return {
    method,
    params: { [parameter]: { ...(fields && { fields }), condition } },
  } as Request<RowQuery>;
}

/** The newest rows of a span. Its lower bound also keeps out rows that have no time. */
export function newestRows(
  rows: Rows,
  span: Span,
  count: number,
  fields?: string[],
): Request<RowQuery> {
  return queryRows(rows, within(rows.table, span), count, fields);
}

/** One report that was stored since then by the server's clock, whatever time the agent gave it. */
export function rowStoredSince(rows: Rows, since: number): Request<RowQuery> {
  return queryRows(rows, [{ storage_time_from: since }], 1);
}

// These are the only deletes of monitoring rows that ngkv builds. Without its conditions a delete
// empties the table for every agent, and with a limit it removes the newest rows.

function deleteRows(rows: Rows, bounds: JsonObject[]): Request<RowDelete> {
  const condition = [...owner(rows), ...bounds];
  if (condition.length === 0) throw new Error('a delete needs an agent or a time bound');
  const params = rows.table.perAgent ? { conditions: condition } : { query: { condition } };
  return { method: rows.table.deleteMethod, params } as Request<RowDelete>;
}

/** The rows up to a time, or only those from `from` on. */
export function deleteRowsUpTo(
  rows: Rows,
  { from, to }: { from?: number; to: number },
): Request<RowDelete> {
  if (!Number.isSafeInteger(to)) throw new Error(`a delete needs a time bound, not ${to}`);
  const upTo = [{ [`${rows.table.timeField}_to`]: to }];
  return deleteRows(rows, from === undefined ? upTo : within(rows.table, { from, to }));
}

/** Every row of one agent, unfinished tasks included. */
export function deleteRowsOf(table: Table, uuid: string): Request<RowDelete> {
  return deleteRows({ table, uuid }, []);
}

/** Every traffic snapshot of one agent. */
export function deleteTrafficOf(uuid: string): Request<'agent_delete_traffic_snapshot'> {
  const params = { uuid, end_time: Number.MAX_SAFE_INTEGER };
  return { method: 'agent_delete_traffic_snapshot', params };
}
