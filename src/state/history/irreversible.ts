import * as v from 'valibot';
import { isUuid } from '../../core/conventions/namespaces';
import type { Text } from '../../core/language';
import type { Entry } from './entry';
import { msg } from './irreversible.messages';

const STAYS_RETIRED = v.object({
  code: v.literal('irreversible.staysRetired'),
  facts: v.object({ names: v.array(v.string()) }),
});
const STAYS_ADDED = v.object({
  code: v.literal('irreversible.staysAdded'),
  facts: v.object({ uuid: v.pipe(v.string(), v.check(isUuid)) }),
});

/**
 * What an entry says that `undo` cannot take back. A newer release or an editor may have written
 * the entry, so only a known code with the right facts is put into words.
 */
export function irreversiblePart({ irreversible, lasting }: Entry): Text | undefined {
  if (irreversible === undefined) return lasting;
  if (v.is(STAYS_ADDED, irreversible)) return msg.staysAdded(irreversible.facts);
  return v.is(STAYS_RETIRED, irreversible) ? msg.staysRetired(irreversible.facts) : msg.unknown;
}
