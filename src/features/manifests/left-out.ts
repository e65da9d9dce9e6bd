import { isPrivate } from '../../core/conventions/catalogue';
import { GLOBAL } from '../../core/conventions/namespaces';
import { isSecret } from '../../core/conventions/secret-signs';
import type { Message } from '../../core/language';
import type { Intent } from '../../plan/model';
import type { PatternScope } from '../../plan/scope';
import type { Manifest } from './manifest';
import { msg } from './messages';

const BOOTSTRAP_MARK = 'inited';

/**
 * Takes Bootstrap's mark out of a manifest, unless `--only` names it, and returns the note that
 * says so. Bootstrap skips a server that has the mark, even one that was just rebuilt.
 */
export function leaveOutBootstrapMark({ namespaces }: Manifest, scope: PatternScope): Message[] {
  if (scope.keyPatterns(GLOBAL).includes(BOOTSTRAP_MARK)) return [];
  if (!namespaces.get(GLOBAL)?.keys.delete(BOOTSTRAP_MARK)) return [];
  return [msg.bootstrapMark({ path: `${GLOBAL}/${BOOTSTRAP_MARK}` })];
}

/**
 * A manifest's secret keys, which a read-only token may not read and `diff` can do without. Only
 * the files decide, so that `token create` and `diff` agree.
 */
export function isSecretKey(intent: Intent): boolean {
  if (!('key' in intent)) return false;
  const { namespace, key } = intent;
  if (intent.op === 'delete') return isSecret(namespace, key) || isPrivate(namespace, key);
  return intent.secret || isSecret(namespace, key, intent.value);
}
