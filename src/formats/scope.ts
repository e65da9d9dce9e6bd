import { usageError } from '../errors';
import { unique } from '../values/collections';
import { matchesGlob, quote } from '../values/text';
import type { Scope } from './manifest';

export interface ScopeOptions {
  only?: string[];
  exclude?: string[];
}

export interface PatternScope extends Scope {
  /** The key prefixes that hold everything in scope, so that a narrow token need not read more. */
  prefixes(namespace: string): string[];
}

/** `NS` or `NS/KEY`. The first slash divides them, so one in a namespace's name must be matched with `*`. */
function parsePattern(text: string): { namespace: string; key: string } {
  const [, namespace = '', key = '*'] = /^([^/]*)(?:\/(.*))?$/s.exec(text) ?? [];
  if (namespace === '' || key === '')
    throw usageError(`The pattern ${quote(text)} has an empty part.`, 'Write NS or NS/KEY; * stands for anything.');
  return { namespace, key };
}

export function scopeOf(options: ScopeOptions): PatternScope {
  const only = (options.only ?? ['*']).map(parsePattern);
  const exclude = (options.exclude ?? []).map(parsePattern);
  const keyPatterns = (patterns: typeof only, name: string): string[] =>
    patterns.flatMap(({ namespace, key }) => (matchesGlob(namespace, name) ? key : []));
  const covers = (patterns: typeof only, name: string, key: string): boolean =>
    patterns.some((pattern) => matchesGlob(pattern.namespace, name) && matchesGlob(pattern.key, key));
  return {
    hasNamespace: (name) => keyPatterns(only, name).length > 0 && !keyPatterns(exclude, name).includes('*'),
    hasKey: (name, key) => covers(only, name, key) && !covers(exclude, name, key),
    prefixes: (name) => unique(keyPatterns(only, name).map((pattern) => pattern.replace(/\*.*/s, ''))),
  };
}
