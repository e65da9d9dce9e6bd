import * as v from 'valibot';
import { usageError } from '../../core/errors';
import type { Text } from '../../core/language';
import { isObject, type Json, parseJson } from '../../core/values/json';
import { hasPlace, parsePointer } from '../../core/values/pointer';
import { pathOf, placeId } from '../../plan/model';
import { anyJson } from '../../server/results';
import { msg } from './messages';

export const PLAN_VERSION = 1;

const KEY = {
  namespace: v.string(),
  key: v.string(),
  /** Absent when the key was, or with `before_unknown`. */
  before: v.optional(anyJson),
  before_unknown: v.optional(v.literal(true)),
};

const TEMPLATE = v.pipe(
  v.strictObject({
    value: anyJson,
    variables: v.record(v.pipe(v.string(), v.regex(/^(\/([^~]|~[01])*)?$/)), v.string()),
    verbatim: v.optional(v.boolean()),
  }),
  v.check(({ value, variables }) =>
    Object.keys(variables).every((at) => at === '' || hasPlace(value, parsePointer(at, at))),
  ),
);

const CHANGE = v.union([
  v.strictObject({ op: v.literal('create-namespace'), namespace: v.string() }),
  v.strictObject({ op: v.literal('delete'), ...KEY }),
  v.strictObject({
    op: v.literal('set'),
    ...KEY,
    after: anyJson,
    deliberate: v.optional(v.boolean()),
  }),
  v.strictObject({ op: v.literal('set'), ...KEY, after_env: TEMPLATE }),
]);

const PLAN = v.strictObject({
  ngkv_plan: v.literal(PLAN_VERSION),
  time: v.string(),
  server: v.string(),
  server_uuid: v.optional(v.string()),
  /** For whoever reads the file. */
  names: v.record(v.string(), v.string()),
  risks: v.array(
    v.strictObject({
      code: v.string(),
      message: v.string(),
      keys: v.array(v.strictObject({ namespace: v.string(), key: v.optional(v.string()) })),
    }),
  ),
  changes: v.array(CHANGE),
  /** Keys that the plan leaves alone, but relies on. `value` is absent when the key was. */
  relies_on: v.optional(
    v.array(v.strictObject({ namespace: v.string(), key: v.string(), value: v.optional(anyJson) })),
  ),
});

/** A plan in a file, as the manual's reference of file formats describes it. */
export type SavedPlan = v.InferOutput<typeof PLAN>;
export type SavedChange = SavedPlan['changes'][number];

/** The data of a text that claims to be a saved plan, whether or not it is a sound one. */
export function claimedPlan(text: string): Json | undefined {
  if (!/^\s*\{/.test(text) || !text.includes('"ngkv_plan"')) return undefined;
  try {
    const data = parseJson(text);
    return isObject(data) && 'ngkv_plan' in data ? data : undefined;
  } catch {
    return undefined;
  }
}

/** Anyone may have edited the file. An error names a member, and never quotes a value. */
export function checkedPlan(data: Json, file: Text): SavedPlan {
  if (isObject(data) && Number(data.ngkv_plan) > PLAN_VERSION)
    throw usageError(msg.newerPlan({ file }), msg.planAgain);
  const { success, output, issues } = v.safeParse(PLAN, data, { abortEarly: true });
  if (!success)
    throw usageError(msg.damaged({ file, member: v.getDotPath(issues[0]) ?? '' }), msg.planAgain);
  const seen = new Set<string>();
  for (const change of output.changes) {
    const place = placeId(change.namespace, 'key' in change ? change.key : undefined);
    if (seen.has(place))
      throw usageError(msg.keyTwice({ file, path: pathOf(change) }), msg.planAgain);
    seen.add(place);
  }
  return output;
}
