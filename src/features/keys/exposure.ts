import { isPrivate, METADATA_PREFIX, ruleFor } from '../../core/conventions/catalogue';
import { isPublicSecret, mayBeSecret } from '../../core/conventions/checks';
import { isUuid, kindOf } from '../../core/conventions/namespaces';
import type { Secrets } from '../../core/conventions/secrets';
import { pathOf } from '../../plan/model';
import type { Item } from '../../server/reads';
import type { Copy } from './transfer';

// A value can be hidden by its key's name alone, and so lose its cover by being copied.

/** Whether visitors of a status page can read the key. */
function isPublic({ namespace, key }: Item): boolean {
  if (isUuid(namespace)) return key.startsWith(METADATA_PREFIX);
  return ['frontend', 'token'].includes(kindOf(namespace)) && ruleFor(namespace, key) !== undefined;
}

function isSecretAt({ namespace, key }: Item, { value }: Copy, secrets: Secrets): boolean {
  return mayBeSecret(value) && secrets.covers(namespace, key, value);
}

/** Why this copy must be refused, where the checks of its destination would not notice. */
export function exposureProblem(copy: Copy, secrets: Secrets): string | undefined {
  const { from, to, value } = copy;
  const isPublished = isSecretAt(from, copy, secrets) && isPublic(to) && !isPublic(from);
  return isPublished && !isPublicSecret(to.namespace, to.key, value)
    ? `${pathOf(to)}: Anyone can read this key, and ${pathOf(from)} is a secret.`
    : undefined;
}

/** Why this copy needs confirmation. It follows the word "This". */
export function exposureRisk(copy: Copy, secrets: Secrets): string | undefined {
  const { from, to, value } = copy;
  if (isSecretAt(to, copy, secrets) && !isPublic(to)) return undefined;
  const wasSecret = isSecretAt(from, copy, secrets);
  const wasPrivate = isPrivate(from.namespace, from.key) && value !== '';
  if (isPublic(from) || !(wasSecret || (wasPrivate && !isPrivate(to.namespace, to.key))))
    return undefined;
  const reach = isPublic(to) ? 'anyone can read it' : `${wasSecret ? 'lists' : 'exports'} show it`;
  const what = `${wasSecret ? 'secret' : 'private'} ${pathOf(from)}`;
  return `puts the ${what} in ${pathOf(to)}, where ${reach}`;
}
