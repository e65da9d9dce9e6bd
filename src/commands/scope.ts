import { type PatternScope, type ScopeOptions, scopeOf } from '../plan/scope';
import type { OtherNames } from './at-names';
import type { Session } from './session';

/** The input with each `@NAME` in `--only` and `--exclude` replaced by that agent's namespace. */
export async function patternsFor<T extends ScopeOptions>(
  session: Session,
  input: T,
  elsewhere?: OtherNames,
): Promise<T> {
  const namesAgents = [...(input.only ?? []), ...(input.exclude ?? [])].some((text) =>
    text.startsWith('@'),
  );
  return namesAgents
    ? (await import('./at-names')).resolvePatterns(session, input, elsewhere)
    : input;
}

/** What `--only` and `--exclude` choose. */
export async function scopeFor(
  session: Session,
  input: ScopeOptions,
  elsewhere?: OtherNames,
): Promise<PatternScope> {
  return scopeOf(await patternsFor(session, input, elsewhere));
}
