import { isPrivate } from '../../core/conventions/catalogue';
import { MASK } from '../../core/conventions/secret-signs';
import { isObject } from '../../core/values/json';
import type { Change } from '../../plan/model';

/**
 * Masks an agent's private values, for output that nobody chose key by key. cron mails what `track`
 * prints, the `history` list gets pasted, and people keep passwords in their remarks.
 */
export function maskPrivate(change: Change): Change {
  const { namespace, key, before } = change;
  if (key !== undefined) return isPrivate(namespace, key) ? { ...change, secret: true } : change;
  if (!isObject(before)) return change;
  const members = Object.entries(before).map(([name, value]) => [
    name,
    isPrivate(namespace, name) ? MASK : value,
  ]);
  return { ...change, before: Object.fromEntries(members) };
}
