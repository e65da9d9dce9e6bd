import { FIELD } from '../conventions/catalogue';
import { isUuid } from '../conventions/namespaces';
import { maskTokens } from '../conventions/secrets';
import type { Snapshot } from '../nodeget/snapshot';
import { shorten } from '../values/text';

/** The name under which people know an agent's namespace, if it has been read. */
export function agentName(snapshot: Snapshot, namespace: string): string | undefined {
  const name = isUuid(namespace) && snapshot.values(namespace).get(FIELD.name.key);
  return typeof name === 'string' && name !== '' ? shorten(maskTokens(name), 60) : undefined;
}
