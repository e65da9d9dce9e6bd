import { type Json, type JsonObject, toJson } from '../core/values/json';
import { TABLES, type Table } from '../server/tables';
import {
  databaseError,
  denied,
  integer,
  list,
  type Method,
  notFound,
  object,
  uuidOf,
} from './calls';
import type { Monitoring } from './monitoring';
import { mayUse, shown } from './rows';
import type { Tokens } from './tokens';

/** SQLite's limit on the parts of one query; each agent that is not in memory is a part. */
const MAX_COLD_AGENTS = 500;

const tableNamed = (wanted: string): Table => TABLES.find(({ name }) => name === wanted) as Table;

/** The calls by which agents report, and those that give the last report of many agents. */
export function reportMethods(monitoring: Monitoring, tokens: Tokens): Record<string, Method> {
  function report(name: string, params: JsonObject, parameter: string): Json {
    const data = object(params, parameter);
    const { uuid: _, time: __, data_hash, ...content } = data;
    const [uuid, time] = [uuidOf(data.uuid), integer(data, 'time')];
    const { area } = tableNamed(name);
    if (!tokens.caller(params).may(area, 'write', { agent_uuid: uuid }))
      throw denied(`Permission Denied: Missing ${area} Write permission for this Agent`);
    const hash = data_hash === undefined ? undefined : toJson(data_hash);
    return monitoring.receive(name, { uuid, time, content, hash })
      ? { status: 'buffered' }
      : { status: 'skipped', reason: 'duplicate_hash' };
  }

  function lastOfMany(name: string, params: JsonObject): Json {
    const table = tableNamed(name);
    const uuids = [...new Set(list(params, 'uuids').map(uuidOf))];
    const fields = list(params, 'fields');
    if (uuids.length === 0) return [];
    const caller = tokens.caller(params);
    if (!uuids.every((uuid) => mayUse(caller, table, 'read', uuid, fields)))
      throw denied(`Permission Denied: Missing ${table.area} Read permission`);
    const unknown = uuids.find((uuid) => !monitoring.agents.has(uuid));
    if (unknown) throw notFound(`Agent UUID not found in monitoring registry: ${unknown}`);

    const remembered = uuids.map((uuid) => monitoring.remembered(name, uuid));
    const cold = uuids.filter((_, index) => !remembered[index]);
    if (cold.length > MAX_COLD_AGENTS)
      throw databaseError('error returned from database: too many terms in compound SELECT');
    // Stored rows fill the gaps from the first on, so an agent without one shifts those after it.
    const stored = cold.flatMap((uuid) => monitoring.newestStored(name, uuid) ?? []);
    return remembered
      .flatMap((row) => row ?? stored.shift() ?? [])
      .map((row) => shown(table, row, fields));
  }

  return {
    agent_report_static: (params) => report('static', params, 'static_monitoring_data'),
    agent_report_dynamic_summary: (params) => report('summary', params, 'data'),
    agent_static_data_multi_last_query: (params) => lastOfMany('static', params),
    agent_dynamic_summary_multi_last_query: (params) => lastOfMany('summary', params),
  };
}
