import { MASK } from '../../core/conventions/secret-signs';
import type { Secrets } from '../../core/conventions/secrets';
import { freeName } from './finding';

/** The operands of a rename: the name with `SECRET` for the secret, and a free name without it. */
export function withoutSecret(
  name: string,
  secrets: Secrets,
  isFree: (name: string) => boolean,
): [from: string, to: string] {
  const masked = secrets.mask(name);
  const rest = masked.replaceAll(`:${MASK}`, '').replaceAll(MASK, '').replaceAll('*', '_');
  return [masked.replaceAll(MASK, 'SECRET'), freeName(rest || 'renamed', isFree)];
}
