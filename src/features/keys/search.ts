import { isPrivate } from '../../core/conventions/catalogue';
import type { Secrets } from '../../core/conventions/secrets';
import { bare, isContainer, type Json } from '../../core/values/json';
import { type Pointer, pointerText } from '../../core/values/pointer';
import { asPattern, shorten } from '../../core/values/text';
import type { Snapshot } from '../../server/snapshot';
import { contentOf } from './transfer';

export interface Match {
  namespace: string;
  key: string;
  /** The first member that matches, as `--path` takes it; `null` for the key or the whole value. */
  path: string | null;
  /** The text around the match, or the start of the value; `null` for a secret or private one. */
  excerpt: string | null;
}

const EXCERPT = 100;
const LEAD = 20;

function excerptOf(value: Json, pattern: RegExp): string {
  const text = bare(value);
  const start = text.length > EXCERPT ? Math.max(0, text.search(pattern) - LEAD) : 0;
  const rest = text.slice(start, start + EXCERPT + 1).replace(/^\p{Surrogate}/u, '');
  return shorten(start > 0 ? `…${rest}` : rest, EXCERPT);
}

/** The first part of a value whose name or text matches. Quotes and escapes are no part of it. */
function firstIn(value: Json, pattern: RegExp): [Pointer, Json] | undefined {
  if (!isContainer(value)) return pattern.test(bare(value)) ? [[], value] : undefined;
  for (const [name, member] of Object.entries(value)) {
    if (!Array.isArray(value) && pattern.test(name)) return [[name], member];
    const found = firstIn(member, pattern);
    if (found) return [[name, ...found[0]], found[1]];
  }
  return undefined;
}

/**
 * The keys whose name or value holds the text, in any case. What `secrets` covers is not searched,
 * since a match alone would tell of it; `skipped` counts those values.
 */
export function search(
  snapshot: Snapshot,
  namespaces: string[],
  text: string,
  secrets: Secrets,
): { matches: Match[]; skipped: number } {
  const pattern = new RegExp(asPattern(text), 'iu');
  const matches: Match[] = [];
  let skipped = 0;
  for (const namespace of namespaces) {
    for (const [key, value] of contentOf(snapshot, namespace)) {
      const isSecret = secrets.covers(namespace, key, value);
      if (isSecret) skipped++;
      const found = isSecret ? undefined : firstIn(value, pattern);
      if (!found && !pattern.test(secrets.mask(key))) continue;
      const [pointer, part] = found ?? [[], value];
      // People keep passwords in remarks, and a search reaches those that nobody asked to see.
      const isHidden = isSecret || (secrets.areHidden && isPrivate(namespace, key));
      const excerpt = isHidden ? null : excerptOf(part, pattern);
      matches.push({ namespace, key, path: pointerText(pointer) || null, excerpt });
    }
  }
  return { matches, skipped };
}
