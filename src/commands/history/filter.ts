import { type Change, keyChanges } from '../../changes/model';
import { parseDuration } from '../../conventions/durations';
import { isUuid, MARKER } from '../../conventions/namespaces';
import { usageError } from '../../errors';
import { entries, type Recorded } from '../../history/entries';
import { contextNamed } from '../../local/connection';
import { readSettings } from '../../local/settings';
import { scopeOf } from '../../manifests/scope';
import { parseEndpoint, sameServer } from '../../nodeget/endpoint';
import { unique } from '../../values/collections';
import type { Session } from '../session';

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

/** The agents that have gone by this name or UUID prefix in the history; failing that, on the server. */
async function namespacesOf(session: Session, text: string): Promise<string[]> {
  const name = text.slice(1);
  if (isUuid(name.toLowerCase())) return [name.toLowerCase()];
  const known = [...entries({ surroundings: session.surroundings, note() {} })].flatMap(
    ({ names, changes }) =>
      changes
        .map(({ namespace }) => namespace)
        .filter(
          (each) =>
            each === text ||
            (isUuid(each) &&
              (names?.[each] === name ||
                (name.length >= 8 && each.startsWith(name.toLowerCase())))),
        ),
  );
  return known.length > 0
    ? unique(known)
    : (await import('../at-names')).resolveAtNames(session, [text]);
}

async function patternsFor(session: Session, patterns: string[]): Promise<string[]> {
  const resolved = patterns.map(async (pattern) => {
    const [, head, rest = ''] = /^(@[^/*]+)(\/.*)?$/s.exec(pattern) ?? [];
    return head
      ? (await namespacesOf(session, head)).map((namespace) => namespace + rest)
      : [pattern];
  });
  return (await Promise.all(resolved)).flat();
}

/** Gives an entry with only the changes that were asked about, or nothing when it has none of them. */
export async function narrower(
  session: Session,
  { since, agent, only }: Narrowing,
): Promise<(entry: Recorded) => Recorded | undefined> {
  if (since && /^\s*\d+\s*$/.test(since))
    throw usageError(`--since ${since} has no unit.`, `For days, write ${since.trim()}d.`);
  const from = since ? session.surroundings.now() - parseDuration(since, '--since') : -Infinity;
  const server = chosenServer(session);
  const agents =
    agent && (await Promise.all(agent.map((name) => namespacesOf(session, `@${name}`)))).flat();
  const scope = scopeOf({ only: only && (await patternsFor(session, only)) });
  const isAsked = (change: Change): boolean =>
    (agents?.includes(change.namespace) ?? true) &&
    [change, ...keyChanges(change)].some(({ namespace, key = MARKER }) =>
      scope.hasKey(namespace, key),
    );

  return (entry) => {
    if (Date.parse(entry.time) < from || (server && !sameServer(entry.server, server)))
      return undefined;
    if (!agent && !only) return entry;
    const changes = entry.changes.filter(isAsked);
    return changes.length > 0 ? { ...entry, changes } : undefined;
  };
}
