import { FIELD } from '../../core/conventions/catalogue';
import { isUuid, MARKER } from '../../core/conventions/namespaces';
import { CliError } from '../../core/errors';
import { leaveOutBootstrapMark } from '../../features/manifests/left-out';
import { hideVariables, type Manifest, readManifests } from '../../features/manifests/manifest';
import type { Intent } from '../../plan/model';
import { type PatternScope, scopeOf } from '../../plan/scope';
import { scopeFor } from '../scope';
import type { Session } from '../session';
import type * as commands from './apply';
import { msg } from './messages';

export type Input = NonNullable<typeof commands.diff.input>;

export interface Files {
  manifest: Manifest;
  scope: PatternScope;
  wanted: Intent[];
}

function wantedBy({ namespaces }: Manifest, scope: PatternScope): Intent[] {
  return [...namespaces].flatMap(([namespace, { origin, keys }]): Intent[] => {
    if (keys.size > 0) return [...keys.values()];
    return scope.hasKey(namespace, MARKER) ? [{ op: 'create-namespace', namespace, origin }] : [];
  });
}

/** An agent that is to be restored may have its name only in the backup. */
async function namedInFiles(
  { surroundings }: Session,
  { file, encoding }: Input,
  name: string,
): Promise<string | undefined> {
  if (file.includes('-')) return undefined;
  const { namespaces } = await readManifests(file, scopeOf({ only: [`*/${FIELD.name.key}`] }), {
    surroundings,
    encoding,
  });
  const named = [...namespaces].filter(
    ([uuid, { keys }]) => isUuid(uuid) && keys.get(FIELD.name.key)?.value === name,
  );
  return named.length === 1 ? named[0]?.[0] : undefined;
}

export async function readFiles(session: Session, input: Input): Promise<Files> {
  const { file, encoding, only, exclude, prune } = input;
  const scope = await scopeFor(session, { only, exclude }, (name) =>
    namedInFiles(session, input, name),
  );
  const { surroundings } = session;
  const manifest = await readManifests(file, scope, { surroundings, encoding });
  hideVariables(manifest.secrets, session.secrets);
  leaveOutBootstrapMark(manifest, scope).forEach(session.note);
  const wanted = wantedBy(manifest, scope);
  const matched = prune ? manifest.namespaces.size : wanted.length;
  if (only && manifest.problems.length === 0 && matched === 0) {
    throw new CliError('not-found', msg.nothingMatches, msg.howToMatch);
  }
  return { manifest, scope, wanted };
}
