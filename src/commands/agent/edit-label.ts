import type { Secrets } from '../../core/conventions/secrets';
import { escapeControls, shorten, showName } from '../../core/values/text';

/** A name that fits into a sentence. It is masked first, since half a secret is not recognised. */
export function shortLabel(label: string, secrets: Secrets): string {
  return escapeControls(showName(shorten(secrets.mask(label), 40)));
}
