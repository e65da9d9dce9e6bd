import { isContainer, type Json, plain } from '../values/json';
import { type KeyRule, LIMITS } from './catalogue';
import { MINUTE } from './durations';
import { GLOBAL } from './namespaces';
import { isOnlyPurged } from './retention';

export interface Harm {
  /** What happens because of the value, in a sentence. */
  words: string;
  erasesData?: boolean;
}

/** The June 2026 clean-up worker takes whatever it finds for a number, so `null` and `""` are 0. */
function limitHarm(namespace: string, value: Json): Harm {
  if (isContainer(value)) return { words: 'What the clean-up worker makes of it is not known.' };
  const ms = Number(value);
  if (!Number.isInteger(ms) || ms > Number.MAX_SAFE_INTEGER)
    return { words: 'The clean-up worker deletes nothing by it, so the table keeps growing.' };
  if (ms >= MINUTE)
    return { words: 'The clean-up worker reads it as milliseconds, but `limits purge` will not.' };
  const rows = namespace === GLOBAL ? 'the whole table' : "all of this agent's rows in the table";
  return { words: `The clean-up worker can erase ${rows} within the hour.`, erasesData: true };
}

/** What follows from a stored value that is invalid, or that looks like seconds. */
export function harmOf(rule: KeyRule, namespace: string, stored: Json): Harm {
  const value = plain(stored);
  const limit = LIMITS.find((each) => each === rule);
  if (limit && isOnlyPurged(limit))
    return { words: 'No worker enforces this limit, and `limits purge` deletes nothing by it.' };
  if (limit?.type.isValid(value)) return { words: 'The worker deletes rows older than that.' };
  if (limit && limit.fallback === undefined) return limitHarm(namespace, value);
  return { words: rule.harm ?? 'Its readers may ignore it or show it wrongly.' };
}
