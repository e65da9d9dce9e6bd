import { FIELD } from '../../core/conventions/catalogue';
import { movesBack } from '../../core/conventions/dates';
import { isUuid } from '../../core/conventions/namespaces';
import { plain } from '../../core/values/json';
import { someOf } from '../../core/values/text';
import type { Change } from '../../plan/model';
import { nameFor } from '../../plan/names';
import type { Snapshot } from '../../server/snapshot';

/** The reason to ask when a file that may be older than a renewal moves expiry dates back. */
export function setBackRisks(
  snapshot: Snapshot,
  changes: Pick<Change, 'namespace' | 'key' | 'before' | 'after'>[],
): string[] {
  const names = changes
    .filter(({ namespace, key }) => key === FIELD.expiry.key && isUuid(namespace))
    .filter(({ before, after }) => movesBack(plain(before), plain(after ?? null)))
    .map(({ namespace }) => nameFor(snapshot, namespace));
  if (names.length === 0) return [];
  return [`moves the expiry date of ${someOf(names, 5)} back, undoing any renewal since`];
}
