import { isPrivate, METADATA_PREFIX, ruleFor } from '../../core/conventions/catalogue';
import { isPublicSecret, mayBeSecret } from '../../core/conventions/checks';
import { isUuid, kindOf } from '../../core/conventions/namespaces';
import type { Secrets } from '../../core/conventions/secrets';
import type { Message } from '../../core/language';
import { at } from '../../core/messages';
import { pathOf, type Risk, risk } from '../../plan/model';
import type { Item } from '../../server/reads';
import { msg } from './messages';
import type { Copy } from './transfer';

// Some values are masked only because of their key's name, so a copy under another name shows them.

/** Whether visitors of a status page can read the key. */
function isPublic({ namespace, key }: Item): boolean {
  if (isUuid(namespace)) return key.startsWith(METADATA_PREFIX);
  return ['frontend', 'token'].includes(kindOf(namespace)) && ruleFor(namespace, key) !== undefined;
}

function isSecretAt({ namespace, key }: Item, { value }: Copy, secrets: Secrets): boolean {
  return mayBeSecret(value) && secrets.covers(namespace, key, value);
}

/** Why this copy must be refused, where the checks of its destination would not notice. */
export function exposureProblem(copy: Copy, secrets: Secrets): Message | undefined {
  const { from, to, value } = copy;
  const isPublished = isSecretAt(from, copy, secrets) && isPublic(to) && !isPublic(from);
  return isPublished && !isPublicSecret(to.namespace, to.key, value)
    ? at(pathOf(to), msg.publishesSecret({ from: pathOf(from) }))
    : undefined;
}

/** Why this copy needs confirmation. */
export function exposureRisk(copy: Copy, secrets: Secrets): Risk | undefined {
  const { from, to, value } = copy;
  if (isSecretAt(to, copy, secrets) && !isPublic(to)) return undefined;
  const wasSecret = isSecretAt(from, copy, secrets);
  const wasPrivate = isPrivate(from.namespace, from.key) && value !== '';
  if (isPublic(from) || !(wasSecret || (wasPrivate && !isPrivate(to.namespace, to.key))))
    return undefined;
  const message = msg.exposes({
    from: pathOf(from),
    to: pathOf(to),
    kind: wasSecret ? 'secret' : 'private',
    shownIn: isPublic(to) ? 'public' : wasSecret ? 'lists' : 'exports',
  });
  return risk('expose-secret', message, [to]);
}
