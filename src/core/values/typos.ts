import { distance } from 'fastest-levenshtein';
import type { Message } from '../language';
import { common } from '../messages';
import { showName } from './text';

/** The candidate that `typed` is most likely a typo for. */
export function closest(
  typed: string,
  candidates: Iterable<string>,
  typos = 2,
): string | undefined {
  let best: string | undefined;
  let least = Math.min(typos, Math.ceil(typed.length / 2)) + 1;
  for (const candidate of candidates) {
    if (Math.abs(candidate.length - typed.length) >= least) continue;
    const [a, b] = [typed.toLowerCase(), candidate.toLowerCase()];
    const edits = distance(a, b);
    // Two letters that changed places are one typo.
    const apart = edits === 2 && [...a].sort().join() === [...b].sort().join() ? 1 : edits;
    if (apart < least) [best, least] = [candidate, apart];
  }
  return best;
}

export function didYouMean(typed: string, candidates: Iterable<string>): Message | undefined {
  const guess = closest(typed, candidates);
  return guess === undefined ? undefined : common.didYouMean({ guess: showName(guess) });
}
