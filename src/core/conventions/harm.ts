import type { Message } from '../language';
import { isContainer, type Json, plain } from '../values/json';
import { type KeyRule, LIMITS } from './catalogue';
import { MINUTE } from './durations';
import { msg } from './harm.messages';
import { GLOBAL } from './namespaces';
import { isOnlyPurged } from './retention';

export interface Harm {
  /** What happens because of the value, in a sentence. */
  words: Message;
  erasesData?: boolean;
}

/** The June 2026 clean-up worker takes whatever it finds for a number, so `null` and `""` are 0. */
function limitHarm(namespace: string, value: Json): Harm {
  if (isContainer(value)) return { words: msg.unknown };
  const ms = Number(value);
  if (!Number.isInteger(ms) || ms > Number.MAX_SAFE_INTEGER) return { words: msg.keepsGrowing };
  if (ms >= MINUTE) return { words: msg.onlyWorkerReads };
  return { words: namespace === GLOBAL ? msg.erasesTable : msg.erasesAgent, erasesData: true };
}

/** What follows from a stored value that is invalid, or that looks like seconds. */
export function harmOf(rule: KeyRule, namespace: string, stored: Json): Harm {
  const value = plain(stored);
  const limit = LIMITS.find((each) => each === rule);
  if (limit && isOnlyPurged(limit)) return { words: msg.unenforced };
  if (limit?.type.isValid(value)) return { words: msg.deletesOlder };
  if (limit && limit.fallback === undefined) return limitHarm(namespace, value);
  return { words: rule.harm ?? msg.misread };
}
