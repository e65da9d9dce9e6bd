import { entryOf } from '../core/values/collections';
import { type Json, type JsonObject, toJson } from '../core/values/json';
import { MAX_ROWS, TABLES, type Table } from '../server/tables';
import { denied, list, type Method, notFound, object } from './calls';
import type { Clock } from './clock';
import { type Machine, staticContent } from './machine';
import { byTime, mayUse, parseConditions, type StoredRow, shown } from './rows';
import type { Tokens } from './tokens';

/** How many rows a query with no limit gets from the tables of tasks and results. */
const DEFAULT_RESULTS = 1000;

/** The registry of agents, the six tables, and the last reports, which are held in memory. */
export class Monitoring {
  /** Whether each registered agent is deleted. */
  readonly agents = new Map<string, boolean>();
  private readonly rows = new Map(TABLES.map(({ name }) => [name, new Map<string, StoredRow[]>()]));
  /** Agents that go on reporting until they are deleted: their last summary is always new. */
  readonly live = new Set<string>();
  /** The report that arrived last, by `table/uuid`. It outlasts the deletion of its row. */
  private readonly memory = new Map<string, StoredRow>();
  /** How many rows have ever been deleted. */
  deleted = 0;

  constructor(
    private readonly clock: Clock,
    private readonly tokens: Tokens,
  ) {}

  private table(name: string): Map<string, StoredRow[]> {
    const table = this.rows.get(name);
    if (!table) throw new Error(`there is no table ${name}`);
    return table;
  }

  /** Rows in the database alone. Registers the agent too, as a first report does. */
  addRows(table: string, uuid: string, times: (number | null)[], content?: JsonObject): void {
    if (!this.agents.has(uuid)) this.agents.set(uuid, false);
    const rows = entryOf(this.table(table), uuid, () => []);
    const hash = content && toJson(content);
    for (const time of times) rows.push({ uuid, time, content, hash });
  }

  /** Takes a report, which brings a deleted agent back. False for a repeat, which is not stored. */
  receive(table: string, report: StoredRow): boolean {
    const row = { storedAt: this.clock.now(), ...report };
    const { uuid, hash } = row;
    const rows = entryOf(this.table(table), uuid, () => []);
    const isRepeat =
      hash !== undefined &&
      [this.remembered(table, uuid), ...rows].some((earlier) => earlier?.hash === hash);
    this.agents.set(uuid, false);
    this.memory.set(`${table}/${uuid}`, row);
    if (!isRepeat) rows.push(row);
    return !isRepeat;
  }

  /** One static report and one summary, as an agent sends them when it connects. */
  report(
    uuid: string,
    {
      time = this.clock.now(),
      storedAt = time,
      ...machine
    }: Machine & { time?: number; storedAt?: number } = {},
  ): void {
    const content = staticContent(machine);
    this.receive('static', { uuid, time, storedAt, content, hash: toJson(content) });
    this.receive('summary', { uuid, time, storedAt, content: { uptime: 86_400 } });
  }

  remembered(table: string, uuid: string): StoredRow | undefined {
    const row = this.memory.get(`${table}/${uuid}`);
    const isLive = table === 'summary' && this.live.has(uuid) && !this.agents.get(uuid);
    if (row && isLive) this.memory.set(`${table}/${uuid}`, { ...row, time: this.clock.now() });
    return this.memory.get(`${table}/${uuid}`);
  }

  newestStored(table: string, uuid: string): StoredRow | undefined {
    return this.table(table)
      .get(uuid)
      ?.toSorted(byTime)
      .findLast(({ time }) => time !== null);
  }

  forgetReports(): void {
    this.memory.clear();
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
    fields?: Json[],
  ): StoredRow[] {
    const { uuid, from, to, storedFrom = -Infinity, limit } = parseConditions(table, given);
    if (!mayUse(this.tokens.caller(params), table, action, uuid, fields)) {
      if (table.name === 'js-result') return [];
      throw denied(
        `Permission Denied: Missing ${table.area} ${action} permission for requested scope`,
      );
    }
    const isMonitoring = table.query.fields !== undefined;
    if (uuid && isMonitoring && !this.agents.has(uuid))
      throw notFound(`Unknown agent UUID: ${uuid}`);

    const all = uuid
      ? (this.table(table.name).get(uuid) ?? [])
      : [...this.table(table.name).values()].flat();
    const isBounded = from !== undefined || to !== undefined;
    const rows = all
      .filter(({ time, storedAt }) => (storedAt ?? time ?? -Infinity) >= storedFrom)
      .filter(({ time }) =>
        time === null ? !isBounded : time >= (from ?? time) && time <= (to ?? time),
      );
    if (limit === undefined && action === 'delete') return rows;
    rows.sort(byTime);
    if (limit !== undefined || !table.perAgent) rows.reverse();
    const count = limit ?? (isMonitoring ? MAX_ROWS : DEFAULT_RESULTS);
    return rows.slice(0, table.name === 'task' ? count : Math.min(count, MAX_ROWS));
  }

  private query(table: Table, params: JsonObject): Json {
    const query = object(params, table.query.parameter);
    const fields = table.query.fields ? list(query, 'fields') : [];
    const rows = this.matching(table, params, 'read', list(query, 'condition'), fields);
    return rows.map((row) => shown(table, row, fields));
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
    this.deleted += doomed.size;
    return { success: true, deleted: doomed.size, condition_count: conditions.length };
  }

  methods(): Record<string, Method> {
    return Object.fromEntries(
      TABLES.flatMap((table): [string, Method][] => [
        [table.query.method, (params) => this.query(table, params)],
        [table.deleteMethod, (params) => this.delete(table, params)],
      ]),
    );
  }
}
