import { unique } from '../core/values/collections';
import type { KeyRange } from './key-ranges';
import { covers, type Grants } from './permissions';
import type { Item } from './reads';

/** What a token may do in the store. With no grants, as for a token not yet known, that is all. */
export class StorePermissions {
  constructor(private readonly grants?: Grants) {}

  may(action: string, namespace: string): boolean {
    return this.grants?.allows('kv', action, { kv_namespace: namespace }) ?? true;
  }

  /** The patterns of the keys that it may read. */
  readable(namespace: string): string[] {
    return this.grants?.patterns('kv', 'read', { kv_namespace: namespace }) ?? ['*'];
  }

  /** As much of what is wanted as it may read. */
  itemsFor({ namespace, prefix, isExact }: KeyRange): Item[] {
    const patterns = this.readable(namespace);
    const whole = isExact ? prefix : `${prefix}*`;
    if (patterns.some((pattern) => covers(pattern, whole))) return [{ namespace, key: whole }];
    if (isExact) return [];
    const isValid = (pattern: string): boolean => /^([^*]+|[^*]*\*)$/.test(pattern);
    const parts = patterns.filter((pattern) => pattern.startsWith(prefix) && isValid(pattern));
    return unique(parts).map((key) => ({ namespace, key }));
  }
}
