import { usageError } from '../errors';
import type { Message } from '../language';
import { at, common, sentences } from '../messages';
import { type Json, plain } from '../values/json';
import { closest } from '../values/typos';
import {
  LIMIT_PREFIX,
  LIMITS,
  METADATA_PREFIX,
  ruleFor,
  ruleNamed,
  rulesIn,
  SNAPSHOT_INTERVAL,
  type TypedRule,
} from './catalogue';
import { msg } from './messages';
import { GLOBAL, isMiscasedUuid, kindOf, PLACES } from './namespaces';
import { isSecret, MASK } from './secret-signs';
import type { ValueType } from './value-types';
import { type Reading, readValue, valueInWords } from './values';

/** Why a value may not be stored under a key of this type, with the likely fix. */
export function valueProblem(
  type: ValueType,
  { value: given, deliberate }: Reading,
  secret = false,
): Message | undefined {
  const value = plain(given);
  if (type.isValid(value)) {
    const problem = deliberate ? undefined : type.unitProblem?.(value);
    return problem && secret ? msg.secretLikeSeconds({ mask: MASK }) : problem;
  }
  return sentences(
    msg.notValid({ value: secret ? MASK : valueInWords(undefined, value), rule: type.rule }),
    !secret && type.suggest?.(value),
  );
}

/** Why text that a person typed means nothing, in terms of what may be typed. */
export function typingProblem(type: ValueType | undefined, value: Json): Message | undefined {
  if (!type?.typed || typeof value !== 'string' || type.isValid(value)) return undefined;
  return sentences(
    type.typed.problem({ value: valueInWords(undefined, value) }),
    type.suggest?.(value) ?? type.typed.forms,
  );
}

/**
 * Checks a value that a person typed. One that is given for many namespaces is checked once, so
 * that its problem is not said a thousand times.
 */
export function assertValid({ key, type }: TypedRule, reading: Reading): void {
  const problem = typingProblem(type, reading.value) ?? valueProblem(type, reading);
  if (problem) throw usageError(at(key, problem), common.nothingWritten);
}

export function readChecked(rule: TypedRule, text: string, validate = true): Reading {
  const reading = readValue(rule.type, text);
  if (validate) assertValid(rule, reading);
  return reading;
}

export function namespaceProblem(namespace: string): Message | undefined {
  if (namespace.includes('*')) return msg.starInNamespace;
  if (!isMiscasedUuid(namespace)) return undefined;
  return msg.miscasedUuid({ uuid: namespace.toLowerCase() });
}

/**
 * Says so when a key that is plainly NodeGet's stands where it has no effect. `title` can be
 * anyone's.
 */
export function misplacement(namespace: string, key: string): Message | undefined {
  const rule = ruleNamed(key);
  const distinctive =
    rule?.homeOnly || key.startsWith(METADATA_PREFIX) || key.startsWith(LIMIT_PREFIX);
  const amongFrontends =
    rule?.homes.some((home) => home === 'token' || home === 'frontend') && key.includes('custom_');
  const kind = kindOf(namespace);
  if (!rule || rule.homes.includes(kind) || !(distinctive || (amongFrontends && kind !== 'other')))
    return undefined;
  return msg.misplaced({ places: rule.homes.map((home) => PLACES[home]) });
}

/** The conventional key that an unknown one is likely a typo for. */
export function misspeltKey(namespace: string, key: string): string | undefined {
  if (ruleNamed(key)) return undefined;
  const keys = rulesIn(kindOf(namespace)).flatMap((rule) => (rule.role ? [] : [rule.key]));
  // Third parties add `metadata_*` keys freely, so a short one must be very close; no one adds
  // limits.
  const typos = key.startsWith(LIMIT_PREFIX) ? 11 : key.length > 13 ? 2 : 1;
  const cutShort = keys.find(
    (known) => key.length > METADATA_PREFIX.length + 2 && known.startsWith(key),
  );
  return cutShort ?? closest(key, keys, typos);
}

/**
 * The name that was probably meant, where a typo would silently change how long data is kept: a
 * limit's key, the snapshot interval's or, with no `key`, the namespace `global`.
 */
export function nearMiss(namespace: string, key?: string): string | undefined {
  // Two typos would take in `local`.
  if (key === undefined) return namespace === GLOBAL ? undefined : closest(namespace, [GLOBAL], 1);
  const meant = misspeltKey(namespace, key);
  return meant && [...LIMITS, SNAPSHOT_INTERVAL].find((rule) => rule.key === meant)?.key;
}

/** An empty value or a boolean gives nothing away, whatever its key is called. */
export function mayBeSecret(value: Json): boolean {
  return value !== null && value !== '' && typeof value !== 'boolean';
}

export function isPublicSecret(namespace: string, key: string, value: Json): boolean {
  return (
    key.startsWith(METADATA_PREFIX) &&
    kindOf(namespace) === 'agent' &&
    mayBeSecret(value) &&
    isSecret(namespace, key, value)
  );
}

/** Why this write must be refused. A value that `isPending` only stands in for the real one. */
export function writeProblem(
  namespace: string,
  key: string,
  reading: Reading & { isPending?: boolean },
  secret = false,
): Message | undefined {
  if (ruleNamed(key)?.homeOnly && !ruleFor(namespace, key)) return misplacement(namespace, key);
  const type = ruleFor(namespace, key)?.type;
  if (isPublicSecret(namespace, key, reading.value)) return msg.publicSecret;
  // A namespace with a * that exists already can still be mended, and emptied.
  if (isMiscasedUuid(namespace)) return namespaceProblem(namespace);
  return type && !reading.isPending ? valueProblem(type, reading, secret) : undefined;
}

/** What someone who writes this value should know. */
export function writeNote(
  namespace: string,
  key: string,
  value: Json,
  before?: Json,
): Message | undefined {
  if (isPublicSecret(namespace, key, value)) return msg.publicSecret;
  const rule = ruleFor(namespace, key);
  if (rule) return rule.type?.isValid(value) ? rule.type.note?.(value, before) : undefined;
  const meant = misspeltKey(namespace, key);
  return meant ? msg.misspeltKey({ key: meant }) : misplacement(namespace, key);
}
