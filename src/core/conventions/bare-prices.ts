import { type Json, plain } from '../values/json';
import { plural } from '../values/text';
import { FIELD } from './catalogue';

interface Write {
  namespace: string;
  key?: string;
  after?: Json;
}

/**
 * How the prices among these writes will be counted, where an agent is left with no currency or no
 * cycle. `stored` gives what a key holds now.
 */
export function barePriceNotes(
  writes: Write[],
  stored: (namespace: string, key: string) => unknown,
): string[] {
  const priced = writes.filter(({ key, after }) => key === FIELD.price.key && plain(after));
  if (priced.length === 0) return [];
  const written = new Map(writes.map((write) => [write.namespace + write.key, write]));
  const lacking = (key: string): number =>
    priced.filter(({ namespace }) => {
      const write = written.get(namespace + key);
      return ((write ? write.after : stored(namespace, key)) ?? '') === '';
    }).length;
  const gaps = [
    { count: lacking(FIELD.unit.key), what: 'currency', meaning: 'in $' },
    { count: lacking(FIELD.cycle.key), what: 'cycle', meaning: `per ${FIELD.cycle.fallback} days` },
  ].filter(({ count }) => count > 0);
  if (gaps.length === 0) return [];
  const said = gaps.map(
    ({ count, what, meaning }) =>
      `With no ${what}, ${plural(count, 'price')} will be counted ${meaning}.`,
  );
  const hint =
    'To say otherwise, write ¥299/yr, or title a column "Price (¥/yr)" or 价格（元/年）.';
  return [[...said, hint].join(' ')];
}
