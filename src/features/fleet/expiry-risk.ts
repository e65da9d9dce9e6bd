import { FIELD } from '../../core/conventions/catalogue';
import { movesBack } from '../../core/conventions/dates';
import { isUuid } from '../../core/conventions/namespaces';
import { plain } from '../../core/values/json';
import { type Change, type Risk, risk } from '../../plan/model';
import { nameFor } from '../../plan/names';
import type { Snapshot } from '../../server/snapshot';
import { msg } from './messages';

/** The reason to ask when a file that may be older than a renewal moves expiry dates back. */
export function setBackRisks(
  snapshot: Snapshot,
  changes: Pick<Change, 'namespace' | 'key' | 'before' | 'after'>[],
): Risk[] {
  const movedBack = changes
    .filter(({ namespace, key }) => key === FIELD.expiry.key && isUuid(namespace))
    .filter(({ before, after }) => movesBack(plain(before), plain(after ?? null)));
  if (movedBack.length === 0) return [];
  const names = movedBack.map(({ namespace }) => nameFor(snapshot, namespace));
  return [risk('expiry-back', msg.expiryBack({ names }), movedBack)];
}
