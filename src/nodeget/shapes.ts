import { isNumeric, isObject, type Json } from '../values/json';

type Shape = (value: Json | undefined) => boolean;

const text: Shape = (value) => typeof value === 'string';
const time: Shape = (value) => value === null || isNumeric(value);
const present: Shape = (value) => value !== undefined;

function listOf(shape: Shape): Shape {
  return (value) => Array.isArray(value) && value.every(shape);
}

function objectWith(members: Record<string, Shape>): Shape {
  const checks = Object.entries(members);
  return (value) => isObject(value) && checks.every(([name, shape]) => shape(value[name]));
}

/** A scope or a permission: a word, or an object that names one. */
const variant: Shape = (value) => text(value) || (isObject(value) && Object.keys(value).length > 0);
const token = objectWith({
  token_key: text,
  timestamp_from: time,
  timestamp_to: time,
  token_limit: listOf(objectWith({ scopes: listOf(variant), permissions: listOf(variant) })),
});
const row: Shape = (value) =>
  isObject(value) && isNumeric(value.timestamp ?? value.run_time ?? value.start_time);

/** Only what ngkv reads of each result, so that a newer server may add to them. The first match counts. */
const RESULTS: [method: RegExp, shape: Shape][] = [
  [/^kv_(list_all_namespace|get_all_keys)$/, listOf(text)],
  [/^kv_get_multi_value$/, listOf(objectWith({ namespace: text, key: text, value: present }))],
  [/^kv_create$|_version$/, isObject],
  [/^kv_set_value$|_delete/, objectWith({ success: (value) => value === true })],
  [/^token_get$/, token],
  [/^token_list_all_tokens$/, objectWith({ tokens: listOf(token) })],
  [/_list_all_agent_uuid$/, objectWith({ uuids: listOf(text) })],
  [/_with_agent_mode$/, listOf(objectWith({ uuid: text }))],
  [/_(hello|uuid)$/, text],
  [/_database_storage$/, objectWith({ tables: isObject, total: isNumeric })],
  [/^crontab_get$/, listOf(objectWith({ name: text }))],
  [/_query/, listOf(row)],
];

/** Whether NodeGet could have given this result. Any JSON-RPC server answers, but with results of its own. */
export function isResultOf(method: string, result: Json): boolean {
  return RESULTS.find(([pattern]) => pattern.test(method))?.[1](result) ?? true;
}
