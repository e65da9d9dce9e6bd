import type { Secrets } from '../../conventions/secrets';
import { escapeControls, shorten, showName } from '../../values/text';

/** A name that fits into a sentence. It is masked first, since half a secret is not recognised. */
export function shortLabel(label: string, secrets: Secrets): string {
  return escapeControls(showName(shorten(secrets.mask(label), 40)));
}
