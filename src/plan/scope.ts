import { isMiscasedUuid } from '../core/conventions/namespaces';
import { usageError } from '../core/errors';
import { unique } from '../core/values/collections';
import { matchesGlob, showPath } from '../core/values/text';
import { HIDDEN, type Snapshot } from '../server/snapshot';
import { msg } from './scope.messages';

/**
 * Which namespaces and keys take part. A key that does not is not even converted, so its `!env` may
 * be unset.
 */
export interface KeyScope {
  hasNamespace(namespace: string): boolean;
  hasKey(namespace: string, key: string): boolean;
}

export interface ScopeOptions {
  only?: string[];
  exclude?: string[];
}

export interface PatternScope extends KeyScope {
  /** Whether every key of the namespace is in scope. */
  hasAll(namespace: string): boolean;
  /** What `--only` asks for in a namespace. */
  keyPatterns(namespace: string): string[];
  /**
   * Reads what is in scope of these namespaces, and no more, for a narrow token. Returns what it
   * may not read.
   */
  load(snapshot: Snapshot, namespaces: string[]): Promise<string[]>;
  /** Like `load`, but a value that the server cannot decode is no error. */
  loadWhatCanBe(snapshot: Snapshot, namespaces: string[]): Promise<string[]>;
}

/**
 * `NS` or `NS/KEY`. The first slash divides them, so one in a namespace's name must be matched with
 * `*`.
 */
function parsePattern(text: string): { namespace: string; key: string }[] {
  const [, namespace = '', key = '*'] = /^([^/]*)(?:\/(.*))?$/s.exec(text) ?? [];
  if (namespace === '' || key === '')
    throw usageError(msg.emptyPart({ pattern: text }), msg.howToWrite);
  const names = isMiscasedUuid(namespace) ? [namespace, namespace.toLowerCase()] : [namespace];
  return names.map((name) => ({ namespace: name, key }));
}

export function scopeOf(options: ScopeOptions): PatternScope {
  const only = (options.only ?? ['*']).flatMap(parsePattern);
  const exclude = (options.exclude ?? []).flatMap(parsePattern);
  const keyPatterns = (patterns: typeof only, name: string): string[] =>
    patterns.flatMap(({ namespace, key }) => (matchesGlob(namespace, name) ? key : []));
  const covers = (patterns: typeof only, name: string, key: string): boolean =>
    patterns.some(
      (pattern) => matchesGlob(pattern.namespace, name) && matchesGlob(pattern.key, key),
    );
  const hasKey = (name: string, key: string): boolean =>
    covers(only, name, key) && !covers(exclude, name, key);

  async function loadWhatCanBe(snapshot: Snapshot, namespaces: string[]): Promise<string[]> {
    const reads = namespaces.flatMap((namespace) =>
      keyPatterns(only, namespace).map((key) => ({
        namespace,
        key,
        prefix: key.replace(/\*.*/s, ''),
      })),
    );
    await snapshot.loadWhatCanBe(reads);
    const unread = reads.filter(({ namespace, key, prefix }) =>
      key === prefix
        ? snapshot.get(namespace, key) === HIDDEN
        : !snapshot.wasReadUnder(namespace, prefix),
    );
    return unique(unread.map(({ namespace, key }) => showPath(namespace, key)));
  }

  return {
    hasNamespace: (name) =>
      keyPatterns(only, name).length > 0 && !keyPatterns(exclude, name).includes('*'),
    hasKey,
    hasAll: (name) =>
      keyPatterns(only, name).includes('*') && keyPatterns(exclude, name).length === 0,
    keyPatterns: (name) => keyPatterns(only, name),
    loadWhatCanBe,
    async load(snapshot, namespaces) {
      const unread = await loadWhatCanBe(snapshot, namespaces);
      for (const name of namespaces) snapshot.assertDecodable(name, (key) => hasKey(name, key));
      return unread;
    },
  };
}
