import { type PatternScope, type ScopeOptions, scopeOf } from '../manifests/scope';
import type { OtherNames } from './at-names';
import type { Session } from './session';

/** What `--only` and `--exclude` choose, where `@NAME` is an agent's namespace. */
export async function scopeFor(
  session: Session,
  input: ScopeOptions,
  elsewhere?: OtherNames,
): Promise<PatternScope> {
  const namesAgents = [...(input.only ?? []), ...(input.exclude ?? [])].some((text) =>
    text.startsWith('@'),
  );
  return scopeOf(
    namesAgents
      ? await (await import('./at-names')).resolvePatterns(session, input, elsewhere)
      : input,
  );
}
