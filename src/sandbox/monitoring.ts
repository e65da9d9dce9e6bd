import { CODE } from '../nodeget/replies';
import { MAX_ROWS, TABLES, type Table } from '../nodeget/tables';
import { entryOf } from '../values/collections';
import { isObject, type Json, type JsonObject } from '../values/json';
import { denied, invalidParams, list, type Method, object, Refusal, text } from './calls';
import type { Caller, Tokens } from './tokens';

interface Row {
  uuid: string;
  time: number | null;
}

interface Conditions {
  uuid?: string;
  from?: number;
  to?: number;
  limit?: number;
}

const TASK_TYPES =
  'ping tcp_ping http_ping http_request web_shell execute read_config edit_config ip version dns'.split(
    ' ',
  );
/** How many rows a query with no limit gets from the tables of tasks and results. */
const DEFAULT_RESULTS = 1000;

/** A right to any one field opens a table of measurements; the others need a right to every kind of row. */
function mayUse(
  caller: Caller,
  { name, area, query }: Table,
  action: string,
  uuid?: string,
): boolean {
  const scope = uuid ? { agent_uuid: uuid } : 'global';
  if (query.fields) return caller.maySome(area, action, scope);
  return (name === 'task' ? TASK_TYPES : ['*']).every((kind) =>
    caller.may(area, action, scope, kind),
  );
}

function parseConditions({ timeField, perAgent }: Table, given: Json[]): Conditions {
  const conditions: Conditions = {};
  for (const condition of given) {
    const [[name, value] = [], extra] =
      condition === 'last'
        ? [['limit', 1] as const]
        : isObject(condition)
          ? Object.entries(condition)
          : [];
    const isInteger = !extra && Number.isSafeInteger(value);
    if (name === 'uuid' && perAgent && !extra && typeof value === 'string')
      conditions.uuid = value.toLowerCase();
    else if (name === `${timeField}_from` && isInteger)
      conditions.from = Math.max(conditions.from ?? -Infinity, value as number);
    else if (name === `${timeField}_to` && isInteger)
      conditions.to = Math.min(conditions.to ?? Infinity, value as number);
    else if (name === 'limit' && isInteger) conditions.limit = value as number;
    else throw invalidParams('unknown condition');
  }
  return conditions;
}

/** The registry of agents and the six tables. A row is only its agent and its time, which is all that ngkv reads. */
export class Monitoring {
  /** Whether each registered agent is deleted. */
  readonly agents = new Map<string, boolean>();
  private readonly rows = new Map(TABLES.map(({ name }) => [name, new Map<string, Row[]>()]));

  constructor(private readonly tokens: Tokens) {}

  private table(name: string): Map<string, Row[]> {
    const table = this.rows.get(name);
    if (!table) throw new Error(`there is no table ${name}`);
    return table;
  }

  /** Registers the agent too, as a first report does. */
  addRows(table: string, uuid: string, times: (number | null)[]): void {
    if (!this.agents.has(uuid)) this.agents.set(uuid, false);
    const rows = entryOf(this.table(table), uuid, () => []);
    for (const time of times) rows.push({ uuid, time });
  }

  times(table: string, uuid: string): (number | null)[] {
    return (this.table(table).get(uuid) ?? []).map(({ time }) => time);
  }

  count(table: string): number {
    return [...this.table(table).values()].reduce((sum, rows) => sum + rows.length, 0);
  }

  private matching(
    table: Table,
    params: JsonObject,
    action: 'read' | 'delete',
    given: Json[],
  ): Row[] {
    const { uuid, from, to, limit } = parseConditions(table, given);
    if (!mayUse(this.tokens.caller(params), table, action, uuid)) {
      if (table.name === 'js-result') return [];
      throw denied(
        `Permission Denied: Missing ${table.area} ${action} permission for requested scope`,
      );
    }
    const isMonitoring = table.query.fields !== undefined;
    if (uuid && isMonitoring && !this.agents.has(uuid))
      throw new Refusal(CODE.notFound, `Not found in database: Unknown agent UUID: ${uuid}`);

    const all = uuid
      ? (this.table(table.name).get(uuid) ?? [])
      : [...this.table(table.name).values()].flat();
    const isBounded = from !== undefined || to !== undefined;
    const rows = all.filter(({ time }) =>
      time === null ? !isBounded : time >= (from ?? time) && time <= (to ?? time),
    );
    if (limit === undefined && action === 'delete') return rows;
    // As SQLite orders them: no time comes before any time.
    rows.sort((a, b) => (a.time ?? -Number.MAX_VALUE) - (b.time ?? -Number.MAX_VALUE));
    if (limit !== undefined || !table.perAgent) rows.reverse();
    const count = limit ?? (isMonitoring ? MAX_ROWS : DEFAULT_RESULTS);
    return rows.slice(0, table.name === 'task' ? count : Math.min(count, MAX_ROWS));
  }

  private query(table: Table, params: JsonObject): Json {
    const query = object(params, table.query.parameter);
    if (table.query.fields) list(query, 'fields');
    const rows = this.matching(table, params, 'read', list(query, 'condition'));
    return rows.map(({ uuid, time }) => ({
      [table.timeField]: time,
      ...(table.perAgent && { uuid }),
    }));
  }

  private delete(table: Table, params: JsonObject): Json {
    const conditions = table.perAgent
      ? list(params, 'conditions')
      : list(object(params, 'query'), 'condition');
    const doomed = new Set(this.matching(table, params, 'delete', conditions));
    const rows = this.table(table.name);
    for (const uuid of new Set([...doomed].map((row) => row.uuid)))
      rows.set(
        uuid,
        (rows.get(uuid) ?? []).filter((row) => !doomed.has(row)),
      );
    return { success: true, deleted: doomed.size, condition_count: conditions.length };
  }

  private visible(
    params: JsonObject,
    rights: [area: string, action: string][],
    refusal: string,
  ): [string, boolean][] {
    const { may, info } = this.tokens.caller(params);
    const mayList = (scope: Parameters<typeof may>[2]): boolean =>
      rights.some((right) => may(...right, scope));
    if (!['global' as const, ...info.token_limit.flatMap(({ scopes }) => scopes)].some(mayList))
      throw denied(`Permission Denied: ${refusal}`);
    return [...this.agents].filter(([uuid]) => mayList({ agent_uuid: uuid }));
  }

  methods(): Record<string, Method> {
    const tableMethods = TABLES.flatMap((table): [string, Method][] => [
      [table.query.method, (params) => this.query(table, params)],
      [table.deleteMethod, (params) => this.delete(table, params)],
    ]);
    return {
      ...Object.fromEntries(tableMethods),
      'nodeget-server_list_all_agent_uuid': (params) => {
        const agents = this.visible(
          params,
          [
            ['node_get', 'list_all_agent_uuid'],
            ['monitoring_uuid', 'list'],
          ],
          'Insufficient NodeGet ListAllAgentUuid permissions',
        );
        return { uuids: agents.flatMap(([uuid, isDeleted]) => (isDeleted ? [] : uuid)) };
      },
      'agent-uuid_list_all_with_agent_mode': (params) =>
        this.visible(
          params,
          [['monitoring_uuid', 'list']],
          'Missing MonitoringUuid::List permission',
        ).map(([uuid, soft_delete]) => ({ uuid, soft_delete })),
      'agent-uuid_delete': (params) => {
        const uuid = text(params, 'agent_uuid');
        if (!this.tokens.caller(params).may('monitoring_uuid', 'delete'))
          throw denied('Permission Denied: Missing MonitoringUuid::Delete permission');
        if (!this.agents.has(uuid)) return { success: false, message: 'Agent UUID not found' };
        this.agents.set(uuid, true);
        return { success: true, message: 'Agent UUID soft-deleted' };
      },
    };
  }
}
