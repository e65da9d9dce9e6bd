import {
  FIELD,
  FIELDS,
  type Field,
  PRIVATE_PREFIX,
  ruleNamed,
} from '../../core/conventions/catalogue';
import { ONCE } from '../../core/conventions/cycles';
import { readJson } from '../../core/conventions/free-values';
import type { TypingStyle } from '../../core/conventions/typed-fields';
import * as types from '../../core/conventions/value-types';
import { fieldAsText } from '../../core/conventions/values';
import type { Message } from '../../core/language';
import { isNumeric, isObject, type Json, plain, toJson } from '../../core/values/json';
import { type Agent, thirdPartyKeys } from '../../features/fleet/agent';
import { HIDDEN, type Snapshot } from '../../server/snapshot';
import { msg } from './messages';

/** What a person changed: each key's new value, or `undefined` to unset it. */
export type Edits = Map<string, Json | undefined>;

/** How what is typed is read, and whether it is checked. */
export type EditStyle = TypingStyle & { now: number; validate: boolean };

/** One of an agent's keys, as the form and the draft offer it. */
export interface Editable extends Field {
  namespace: string;
  stored: Json | undefined;
  /** Its value is not shown. It can be replaced, and is otherwise left alone. */
  isSecret: boolean;
}

function jsonType(rule: Message, isValid: (value: Json) => boolean): types.ValueType {
  return {
    kind: 'object',
    rule,
    schema: {},
    read: (text) => readJson(text),
    isValid,
    toText: toJson,
  };
}

/** The program that owns a key expects the type that it stored. */
function typeOf(value: Json): types.ValueType {
  if (typeof value === 'string') return types.text;
  if (typeof value === 'boolean') return types.flag;
  if (isNumeric(value)) return types.anyNumber;
  if (Array.isArray(value)) return jsonType(msg.aJsonArray, Array.isArray);
  return value === null ? jsonType(msg.anyJson, () => true) : jsonType(msg.aJsonObject, isObject);
}

function thirdPartyField(key: string, value: Json): Field {
  const type = typeOf(value);
  const summary = msg.thirdPartyKey({ rule: type.rule });
  return {
    key,
    name: key,
    flag: key,
    label: msg.keyName({ key }),
    homes: ['agent'],
    type,
    summary,
  };
}

/**
 * The conventional fields that the token may read, then the third parties' keys that the agent
 * holds.
 */
export function editablesOf(snapshot: Snapshot, agent: Agent): Editable[] {
  const { uuid: namespace, values } = agent;
  const { secrets } = snapshot.client;
  const others = thirdPartyKeys([agent]).map((key) =>
    thirdPartyField(key, values.get(key) ?? null),
  );
  return [...FIELDS, ...others]
    .filter(({ key }) => snapshot.get(namespace, key) !== HIDDEN && !secrets.areIn(key))
    .map((field) => ({
      ...field,
      namespace,
      stored: snapshot.exact(namespace, field.key),
      isSecret:
        values.has(field.key) && secrets.covers(namespace, field.key, values.get(field.key)),
    }));
}

/** The remark, or a private key of the user's own. People keep passwords in both. */
export function isRemark(key: string): boolean {
  return key === FIELD.remark.key || (key.startsWith(PRIVATE_PREFIX) && !ruleNamed(key));
}

/** A value as one would type it into its field. */
export function asTyped({ key, type }: Field, value: Json): string {
  if (key === FIELD.cycle.key && plain(value) === ONCE) return 'once';
  return fieldAsText(type, type.kind === 'object' ? value : plain(value));
}
