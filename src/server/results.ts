import * as v from 'valibot';
import { isNumeric, isObject, type Json, type JsonObject } from '../core/values/json';
import type { Scope } from './permissions';

// The shapes of the server's results. They check and never convert: a result is used as it came.

export const anyJson = v.custom<Json>((value) => value !== undefined);
export const anyObject = v.custom<JsonObject>(isObject);
const time = v.custom<number | bigint>(isNumeric);

export const names = v.array(v.string());
export const success = v.object({ success: v.literal(true) });
export const deleted = v.object({ success: v.literal(true), deleted: v.optional(v.number()) });
export const version = v.object({ cargo_version: v.optional(v.string()) });
export const storage = v.object({ tables: v.record(v.string(), v.number()), total: v.number() });
export const oneNumber = <Column extends string>(column: Column) =>
  v.object({ data: v.tuple([v.object(v.entriesFromList([column], v.number()))]) });
export const agentFields = v.object({
  data: v.array(v.object({ namespace: v.string(), fields: v.string() })),
});
export const keyRows = v.array(
  v.object({ namespace: v.string(), key: v.string(), value: anyJson }),
);
export const registry = v.array(v.object({ uuid: v.string(), soft_delete: v.boolean() }));

export const rows = v.array(
  v.custom<JsonObject>(
    (row) => isObject(row) && isNumeric(row.timestamp ?? row.run_time ?? row.start_time),
  ),
);
export const latestRows = v.array(
  v.intersect([anyObject, v.object({ uuid: v.string(), timestamp: time })]),
);

export const cron = v.object({
  name: v.string(),
  enable: v.boolean(),
  cron_expression: v.optional(v.string()),
  cron_type: v.optional(anyJson),
});

/** A scope or a permission is a word, or an object that names one. */
const isVariant = (value: unknown): boolean =>
  typeof value === 'string' || (isObject(value) && Object.keys(value).length > 0);

export const token = v.object({
  token_key: v.string(),
  username: v.nullable(v.string()),
  timestamp_from: v.nullable(time),
  timestamp_to: v.nullable(time),
  token_limit: v.array(
    v.object({
      scopes: v.array(v.custom<Scope>(isVariant)),
      permissions: v.array(v.custom<JsonObject>(isVariant)),
    }),
  ),
});
