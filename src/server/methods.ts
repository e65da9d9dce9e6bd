import * as v from 'valibot';
import type { Json, JsonObject } from '../core/values/json';
import { CODE, type RpcError } from './codes';
import type { TokenLimit } from './permissions';
import * as shape from './results';

/** What an error can mean, beyond its words. */
export type Meaning =
  /** The thing that the call names is not there. */
  | 'absent'
  /** The thing that the call would make is there already. */
  | 'present'
  /** The call did nothing, and may well work next time. */
  | 'passing'
  /** The database holds a value that the server cannot read back. */
  | 'undecodable';

interface Method<Result> {
  /** Only what ngkv reads of the result, so that a newer server may add to it. */
  result: v.GenericSchema<Result>;
  /**
   * `reads` changes nothing. `repeats` may be sent again after a lost reply, and `once` may not.
   */
  effect: 'reads' | 'repeats' | 'once';
  errors?: Partial<Record<Meaning, (error: RpcError) => boolean>>;
  /** The parameter that carries the connection's token, if not `token`. */
  tokenAs?: string;
  /** It is no method of the server, but this one statement, which is sent through `exec_sql`. */
  sql?: string;
  /** It may take the server seconds, depending on how much is stored. */
  isSlow?: boolean;
  /** It gets this many times the usual time-out, since its work cannot be divided. */
  patience?: number;
}

/** `takes<Params>()(method)`: the parameters are a type only, since ngkv itself builds them. */
function takes<Params extends JsonObject = Record<string, never>>() {
  return <Result>(method: Method<Result>): Method<Result> & { params?: Params } => method;
}

const saying = (code: number, words: RegExp) => (error: RpcError) =>
  error.code === code && words.test(error.message);
const notFound = (error: RpcError): boolean => error.code === CODE.notFound;
const IN_NAMESPACE = {
  absent: saying(CODE.database, /not found$/),
  undecodable: (error: RpcError) => /error occurred while decoding column/.test(error.message),
};

type Namespace = { namespace: string };
type Key = { namespace: string; key: string };
type Conditions = { conditions: JsonObject[] };
type Query<Name extends string> = Record<Name, { fields?: string[]; condition: JsonObject[] }>;
type Latest = { uuids: string[]; fields: string[] };

const rowQuery = { result: shape.rows, effect: 'reads', errors: { absent: notFound } } as const;
/** Sent twice, a delete would give an untrue count. */
const rowDelete = {
  result: shape.deleted,
  effect: 'once',
  isSlow: true,
  errors: { absent: notFound },
} as const;
const latest = { result: shape.latestRows, effect: 'reads', errors: { absent: notFound } } as const;
const kvWrite = { result: shape.success, effect: 'repeats', errors: IN_NAMESPACE } as const;
const reads = <Result>(
  result: v.GenericSchema<Result>,
  errors?: Method<Result>['errors'],
): Method<Result> => ({
  result,
  effect: 'reads',
  errors,
});

/**
 * `nodeget-server_exec_sql` runs any SQL, so it is not in the table, and nothing can call it by
 * name. Each statement is an entry of its own instead, which takes no parameters.
 */
function statement<Result>(sql: string, method: Method<Result>) {
  return takes()({ ...method, sql });
}

function pragma<Name extends string>(name: Name) {
  return statement(`PRAGMA ${name}`, reads(shape.oneNumber(name)));
}

export const AGENT_FIELDS =
  "SELECT namespace, string_agg(key || CAST(value AS TEXT), ',' ORDER BY key) AS fields FROM kv " +
  "WHERE key LIKE 'metadata%' OR key LIKE 'private%' GROUP BY namespace";

/** How many free pages one call gives back. Nothing else can write to the database meanwhile. */
export const PAGES_PER_CALL = 10_000;

/** Every method of the server that ngkv calls. */
export const METHODS = {
  'nodeget-server_hello': takes()(reads(v.string())),
  'nodeget-server_version': takes()(reads(shape.version)),
  'nodeget-server_uuid': takes()(reads(v.string())),
  'nodeget-server_database_storage': takes()(reads(shape.storage)),

  'nodeget-server_get_database_type': takes()(reads(v.object({ data: v.string() }))),
  'sql:auto_vacuum': pragma('auto_vacuum'),
  'sql:page_size': pragma('page_size'),
  'sql:page_count': pragma('page_count'),
  'sql:freelist_count': pragma('freelist_count'),
  'sql:incremental_vacuum': statement(`PRAGMA incremental_vacuum(${PAGES_PER_CALL})`, {
    result: shape.success,
    effect: 'repeats',
    isSlow: true,
  }),
  /** A second one would wait for the first, and then block the server all over again. */
  'sql:vacuum': statement('VACUUM', { result: shape.success, effect: 'once', patience: 20 }),
  'sql:checkpoint': statement('PRAGMA wal_checkpoint(TRUNCATE)', {
    result: shape.oneNumber('busy'),
    effect: 'repeats',
  }),
  /**
   * Each agent's fields as one text, which the screen only compares to learn which to read again.
   * It alone names a table of the server, so whoever asks must be able to do without it.
   */
  'sql:agent_fields': statement(AGENT_FIELDS, reads(shape.agentFields)),

  'static-bucket_list': takes()(reads(shape.names)),
  /** The result is base64. */
  'static-bucket-file_read': takes<{ name: string; path: string }>()(
    reads(v.string(), { absent: notFound }),
  ),

  kv_list_all_namespace: takes()(reads(shape.names)),
  kv_get_all_keys: takes<Namespace>()(reads(shape.names, IN_NAMESPACE)),
  kv_get_value: takes<Key>()(reads(shape.anyJson, IN_NAMESPACE)),
  kv_get_multi_value: takes<{ namespace_key: Key[] }>()(reads(shape.keyRows, IN_NAMESPACE)),
  kv_create: takes<Namespace>()({
    result: shape.anyObject,
    effect: 'repeats',
    errors: {
      present: saying(CODE.database, /already exists$/),
      // The loser of a race gets one of these, and is told `present` when it tries again.
      passing: (error) => error.code === CODE.other || /unique constraint/i.test(error.message),
    },
  }),
  kv_set_value: takes<Key & { value: Json }>()({
    ...kvWrite,
    errors: { ...IN_NAMESPACE, passing: (error) => /unique constraint/i.test(error.message) },
  }),
  kv_delete_key: takes<Key>()(kvWrite),
  kv_delete_namespace: takes<Namespace>()(kvWrite),

  'nodeget-server_list_all_agent_uuid': takes()(reads(v.object({ uuids: shape.names }))),
  'agent-uuid_list_all_with_agent_mode': takes()(reads(shape.registry)),
  // An unknown agent is `success: false`, and no error.
  'agent-uuid_delete': takes<{ agent_uuid: string }>()({
    result: v.object({ success: v.boolean() }),
    effect: 'repeats',
  }),
  agent_static_data_multi_last_query: takes<Latest>()(latest),
  agent_dynamic_summary_multi_last_query: takes<Latest>()(latest),

  agent_query_static: takes<Query<'static_data_query'>>()(rowQuery),
  agent_query_dynamic: takes<Query<'dynamic_data_query'>>()(rowQuery),
  agent_query_dynamic_summary: takes<Query<'query'>>()(rowQuery),
  task_query: takes<Query<'task_data_query'>>()(rowQuery),
  'crontab-result_query': takes<Query<'query'>>()(rowQuery),
  'js-result_query': takes<Query<'query'>>()(rowQuery),
  agent_delete_static: takes<Conditions>()(rowDelete),
  agent_delete_dynamic: takes<Conditions>()(rowDelete),
  agent_delete_dynamic_summary: takes<Conditions>()(rowDelete),
  /** Without `uuid` it deletes every agent's. A server that lacks the method has no snapshots. */
  agent_delete_traffic_snapshot: takes<{ uuid: string; end_time: number }>()({
    result: shape.anyObject,
    effect: 'repeats',
    errors: { absent: (error) => notFound(error) || error.code === CODE.noSuchMethod },
  }),
  task_delete: takes<Conditions>()(rowDelete),
  'crontab-result_delete': takes<Query<'query'>>()(rowDelete),
  'js-result_delete': takes<Query<'query'>>()(rowDelete),

  crontab_get: takes()(reads(v.array(shape.cron))),
  /** It replaces the whole cron, so a second try could undo what someone did in between. */
  crontab_edit: takes<{ name: string; cron_expression: string; cron_type: Json }>()({
    result: shape.success,
    effect: 'once',
    errors: { absent: notFound },
  }),
  crontab_set_enable: takes<{ name: string; enable: boolean }>()({
    result: shape.success,
    effect: 'repeats',
    errors: { absent: notFound },
  }),

  token_get: takes<{ token?: string; supertoken?: string }>()(
    reads(shape.token, { absent: notFound }),
  ),
  token_list_all_tokens: takes()(reads(v.object({ tokens: v.array(shape.token) }))),
  token_create: takes<{ token_creation: JsonObject }>()({
    result: v.object({ key: v.string(), secret: v.string() }),
    effect: 'once',
    tokenAs: 'father_token',
    // The first create on a new PostgreSQL database collides with the super token's row.
    errors: { passing: saying(CODE.database, /token_pkey/) },
  }),
  /** It replaces all the limits, so a second try could undo what someone did in between. */
  token_edit: takes<{ target_token: string; limit: TokenLimit[] }>()({
    result: shape.success,
    effect: 'once',
    errors: { absent: notFound },
  }),
  /** The secret is in the reply alone, and a second try would end the first one's. */
  token_roll_token_secret: takes<{ target_token: string }>()({
    result: v.object({ key: v.string(), secret: v.string() }),
    effect: 'once',
    errors: { absent: notFound },
  }),
  token_change_password: takes<{ target_token: string; new_password: string }>()({
    result: shape.success,
    effect: 'repeats',
    errors: { absent: notFound },
  }),
  token_delete: takes<{ target_token: string }>()({
    result: shape.anyObject,
    effect: 'repeats',
    errors: { absent: notFound },
  }),
};

export type MethodName = keyof typeof METHODS;
export type ParamsOf<M extends MethodName> = NonNullable<(typeof METHODS)[M]['params']>;
export type ResultOf<M extends MethodName> = v.InferOutput<(typeof METHODS)[M]['result']>;

/** A call that is ready but for the token. */
export type Request<M extends MethodName = MethodName> = M extends MethodName
  ? { method: M; params: ParamsOf<M> }
  : never;

export function methodNamed(name: string): Method<unknown> {
  return METHODS[name as MethodName];
}

export function means(method: string, error: RpcError | undefined, meaning: Meaning): boolean {
  return error !== undefined && (methodNamed(method).errors?.[meaning]?.(error) ?? false);
}

/**
 * Whether NodeGet could have given this result. Any JSON-RPC server answers, with results of its
 * own.
 */
export function isResultOf(method: string, result: Json): boolean {
  return v.is(methodNamed(method).result, result);
}
