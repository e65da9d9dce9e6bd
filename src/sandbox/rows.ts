import { isObject, type Json, type JsonObject } from '../core/values/json';
import type { Table } from '../server/tables';
import { invalidParams } from './calls';
import type { Caller } from './tokens';

export interface StoredRow {
  uuid: string;
  time: number | null;
  /** When the server stored it, by its own clock. Without this, the two clocks agreed. */
  storedAt?: number;
  /** The fields that a query can ask for. */
  content?: JsonObject;
  /** What a static report is known again by. */
  hash?: string;
}

interface Conditions {
  uuid?: string;
  from?: number;
  to?: number;
  storedFrom?: number;
  limit?: number;
}

const TASK_TYPES =
  'ping tcp_ping http_ping http_request web_shell execute read_config edit_config ip version dns'.split(
    ' ',
  );

/**
 * Static and dynamic fields each need their own permission, and any one will do when no field is
 * asked for. Tasks and results need permission for every kind of row.
 */
export function mayUse(
  caller: Caller,
  { name, area, query }: Table,
  action: string,
  uuid?: string,
  fields: Json[] = [],
): boolean {
  const everywhere = name === 'js-result' ? { js_worker: '*' } : 'global';
  const scope = uuid ? { agent_uuid: uuid } : everywhere;
  const kinds = query.fields ? fields : name === 'task' ? TASK_TYPES : ['*'];
  if (kinds.length === 0) return caller.maySome(area, action, scope);
  return kinds.every((kind) => caller.may(area, action, scope, String(kind)));
}

/** A row as a query returns it. A summary has all its fields when none is asked for. */
export function shown(table: Table, { uuid, time, content = {} }: StoredRow, fields: Json[]): Json {
  const isAll = table.name === 'summary' && fields.length === 0;
  return {
    ...Object.fromEntries(
      Object.entries(content).filter(([field]) => isAll || fields.includes(field)),
    ),
    [table.timeField]: time,
    ...(table.perAgent && { uuid }),
  };
}

export function parseConditions({ timeField, perAgent, query }: Table, given: Json[]): Conditions {
  const conditions: Conditions = {};
  for (const condition of given) {
    const [[name, value] = [], extra] =
      condition === 'last'
        ? [['limit', 1] as const]
        : isObject(condition)
          ? Object.entries(condition)
          : [];
    const isInteger = !extra && (Number.isSafeInteger(value) || typeof value === 'bigint');
    if (name === 'uuid' && perAgent && !extra && typeof value === 'string')
      conditions.uuid = value.toLowerCase();
    else if (name === `${timeField}_from` && isInteger)
      conditions.from = Math.max(conditions.from ?? -Infinity, Number(value));
    else if (name === `${timeField}_to` && isInteger)
      conditions.to = Math.min(conditions.to ?? Infinity, Number(value));
    else if (name === 'storage_time_from' && query.fields && isInteger)
      conditions.storedFrom = Number(value);
    else if (name === 'limit' && isInteger) conditions.limit = Number(value);
    else throw invalidParams('unknown condition');
  }
  return conditions;
}

/** As SQLite orders rows: no time comes before any time. */
export function byTime(a: StoredRow, b: StoredRow): number {
  return (a.time ?? -Number.MAX_VALUE) - (b.time ?? -Number.MAX_VALUE);
}
