import { isUuid } from '../core/conventions/namespaces';
import { groupBy, unique } from '../core/values/collections';
import { covers } from './permissions';
import type { Item } from './reads';

/** Something to read: every key under a prefix, or with `isExact` the one key of that name. */
export interface KeyRange {
  namespace: string;
  prefix: string;
  isExact?: boolean;
}

/** Up to this many keys are read by name, so that large neighbours stay on the server. */
const FEW_BY_NAME = 1000;
/**
 * Beyond that, this many in a namespace are each a prefix; more are read by the prefix that they
 * share.
 */
const FEW_PREFIXES = { inAll: 48, perNamespace: 4 };

function sharedPrefix([first = '', ...others]: string[]): string {
  let length = first.length;
  for (const key of others) {
    let same = 0;
    while (same < length && key[same] === first[same]) same++;
    length = same;
  }
  const shared = first.slice(0, length);
  return shared.isWellFormed() ? shared : shared.slice(0, -1);
}

/**
 * What to read in order to know these keys. An agent's values are small, so its keys go by prefix.
 */
export function rangesFor(keys: Item[]): KeyRange[] {
  const byName = keys.filter(({ namespace }) => !isUuid(namespace)).length <= FEW_BY_NAME;
  const few = keys.length <= FEW_PREFIXES.inAll ? Infinity : FEW_PREFIXES.perNamespace;
  return [...groupBy(keys, ({ namespace }) => namespace)].flatMap(([namespace, items]) => {
    const names = unique(items.map(({ key }) => key));
    // No multi-read accepts the key named "".
    if (byName && !isUuid(namespace))
      return names.map((prefix) => ({ namespace, prefix, isExact: prefix !== '' }));
    const prefixes = names.length > few ? [sharedPrefix(names)] : names;
    // Each prefix costs the server a query, and `metadata_price` also gives `metadata_price_unit`.
    return prefixes
      .filter((prefix) => !prefixes.some((other) => other !== prefix && prefix.startsWith(other)))
      .map((prefix) => ({ namespace, prefix }));
  });
}

/**
 * A key that is also read by a prefix is not read by name, which would give `null` if it is absent.
 */
export function withoutCovered(items: Item[]): Item[] {
  const isPrefix = ({ key }: Item): boolean => key.endsWith('*');
  const prefixes = groupBy(items.filter(isPrefix), ({ namespace }) => namespace);
  return items.filter(
    (item) =>
      isPrefix(item) || !prefixes.get(item.namespace)?.some(({ key }) => covers(key, item.key)),
  );
}
