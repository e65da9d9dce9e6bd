import { parseSpan } from '../../core/conventions/durations';
import { isUuid } from '../../core/conventions/namespaces';
import { type Change, touches } from '../../plan/model';
import { type PatternScope, type ScopeOptions, scopeOf } from '../../plan/scope';
import { parseEndpoint, sameServer } from '../../server/endpoint';
import { type Recorded, skimEntries } from '../../state/history/entries';
import { contextNamed } from '../../state/local/connection';
import { readSettings } from '../../state/local/settings';
import type { Session } from '../session';

type Among = () => Iterable<Recorded>;

export interface Narrowing {
  since?: string;
  agent?: string[];
  only?: string[];
}

/** The server that `--url` or `--context` names. It is not contacted. */
function chosenServer({ surroundings, invocation }: Session): string | undefined {
  const { url, context } = invocation.options;
  if (url) return parseEndpoint(url).url;
  return (
    context &&
    parseEndpoint(contextNamed(surroundings, readSettings(surroundings), context).url).url
  );
}

/**
 * The agents that have gone by this name or UUID prefix in these entries; failing that, on the
 * server.
 */
async function namespacesOf(session: Session, text: string, among: Among): Promise<string[]> {
  const name = text.slice(1);
  if (isUuid(name.toLowerCase())) return [name.toLowerCase()];
  const isMeant = (namespace: string, known?: string): boolean =>
    namespace === text ||
    (isUuid(namespace) &&
      (known === name || (name.length >= 8 && namespace.startsWith(name.toLowerCase()))));
  const found = new Set<string>();
  for (const { names, changes } of among())
    for (const { namespace } of changes)
      if (isMeant(namespace, names?.[namespace])) found.add(namespace);
  if (found.size > 0) return [...found];
  return (await import('../at-names')).resolveAtNames(session, [text]);
}

/** What `--only` and `--exclude` choose, where `@NAME` means whoever had that name at the time. */
export async function scopeIn(
  session: Session,
  { only, exclude }: ScopeOptions,
  among: Among,
): Promise<PatternScope> {
  async function meanings(pattern: string): Promise<string[]> {
    const [, head, rest = ''] = /^(@[^/*]+)(\/.*)?$/s.exec(pattern) ?? [];
    if (!head) return [pattern];
    return (await namespacesOf(session, head, among)).map((namespace) => namespace + rest);
  }
  const resolved = async (patterns?: string[]): Promise<string[] | undefined> =>
    patterns && (await Promise.all(patterns.map(meanings))).flat();
  return scopeOf({ only: await resolved(only), exclude: await resolved(exclude) });
}

/**
 * Gives an entry with only the changes that were asked about, or nothing when it has none of them.
 */
export async function narrower(
  session: Session,
  { since, agent, only }: Narrowing,
): Promise<(entry: Recorded) => Recorded | undefined> {
  const from = since ? session.surroundings.now() - parseSpan(since, '--since') : -Infinity;
  const server = chosenServer(session);
  const all: Among = () => skimEntries(session);
  const agents =
    agent &&
    (await Promise.all(agent.map((name) => namespacesOf(session, `@${name}`, all)))).flat();
  const scope = await scopeIn(session, { only }, all);
  const isAsked = (change: Change): boolean =>
    (agents?.includes(change.namespace) ?? true) && touches(change, scope.hasKey);

  return (entry) => {
    if (Date.parse(entry.time) < from || (server && !sameServer(entry.server, server)))
      return undefined;
    if (!agent && !only) return entry;
    const changes = entry.changes.filter(isAsked);
    return changes.length > 0 ? { ...entry, changes } : undefined;
  };
}
