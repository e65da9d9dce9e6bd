import type { Message } from '../language';
import { sentences } from '../messages';
import { type Json, plain } from '../values/json';
import { FIELD } from './catalogue';
import { msg } from './typing.messages';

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
): Message[] {
  const priced = writes.filter(({ key, after }) => key === FIELD.price.key && plain(after));
  if (priced.length === 0) return [];
  const written = new Map(writes.map((write) => [write.namespace + write.key, write]));
  const lacking = (key: string): number =>
    priced.filter(({ namespace }) => {
      const write = written.get(namespace + key);
      return ((write ? write.after : stored(namespace, key)) ?? '') === '';
    }).length;
  const [noCurrency, noCycle] = [lacking(FIELD.unit.key), lacking(FIELD.cycle.key)];
  if (noCurrency + noCycle === 0) return [];
  return [
    sentences(
      noCurrency > 0 && msg.noCurrency({ count: noCurrency }),
      noCycle > 0 && msg.noCycle({ count: noCycle, days: FIELD.cycle.fallback }),
      msg.fullPrice,
    ),
  ];
}
