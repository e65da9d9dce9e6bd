import type { Surroundings } from '../../core/surroundings';
import { skimEntries } from '../../state/history/entries';
import { readSettings } from '../../state/local/settings';
import type { Offer } from './model';

const MOST_ENTRIES = 20;

export function contexts(surroundings: Surroundings): Offer[] {
  return readSettings(surroundings).contexts.map(({ name, url }) => ({ value: name, note: url }));
}

/** The newest history entries whose ids start so. */
export function recentEntries(surroundings: Surroundings, typed: string): Offer[] {
  const offers: Offer[] = [];
  for (const { id, time, command } of skimEntries({ surroundings })) {
    if (id.startsWith(typed))
      offers.push({ value: id, note: `${time.slice(0, 16).replace('T', ' ')} ${command}` });
    if (offers.length === MOST_ENTRIES) break;
  }
  return offers;
}
