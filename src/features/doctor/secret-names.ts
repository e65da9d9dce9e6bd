import { MASK } from '../../core/conventions/secret-signs';
import type { Secrets } from '../../core/conventions/secrets';
import { freeName } from './finding';

export const SECRET_IN_NAME =
  'Its name holds a secret, which anyone who may list names can read. Replace the secret too.';

/** The operands that rename it: its name with a word to fill in, and a free one without that. */
export function withoutSecret(
  name: string,
  secrets: Secrets,
  isFree: (name: string) => boolean,
): [from: string, to: string] {
  const masked = secrets.mask(name);
  const rest = masked.replaceAll(`:${MASK}`, '').replaceAll(MASK, '').replaceAll('*', '_');
  return [masked.replaceAll(MASK, 'SECRET'), freeName(rest || 'renamed', isFree)];
}
