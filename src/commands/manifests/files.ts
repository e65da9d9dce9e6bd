import { FIELD } from '../../core/conventions/catalogue';
import { isUuid, MARKER } from '../../core/conventions/namespaces';
import { isSecret } from '../../core/conventions/secret-signs';
import { CliError } from '../../core/errors';
import type { Message } from '../../core/language';
import { type Layers, loadLayers, manifestOf } from '../../features/manifests/layers';
import { leaveOutBootstrapMark } from '../../features/manifests/left-out';
import { hideVariables, type Manifest } from '../../features/manifests/manifest';
import { assertForServer } from '../../features/manifests/servers';
import { type Intent, pathOf, remove } from '../../plan/model';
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
  return [...namespaces].flatMap(([namespace, { origin, keys, deletes }]): Intent[] => {
    const intents = [...keys.values(), ...[...deletes.keys()].map((key) => remove(namespace, key))];
    if (intents.length > 0) return intents;
    return scope.hasKey(namespace, MARKER) ? [{ op: 'create-namespace', namespace, origin }] : [];
  });
}

/** An agent that is to be restored may have its name only in the backup. */
function namedInFiles(layers: Layers, name: string): string | undefined {
  const { namespaces } = manifestOf(layers, scopeOf({ only: [`*/${FIELD.name.key}`] }));
  const named = [...namespaces].filter(
    ([uuid, { keys }]) => isUuid(uuid) && keys.get(FIELD.name.key)?.value === name,
  );
  return named.length === 1 ? named[0]?.[0] : undefined;
}

export async function readFiles(session: Session, input: Input): Promise<Files> {
  const { file, overlay, encoding, only, exclude, prune } = input;
  const { surroundings } = session;
  const layers = await loadLayers(file, overlay, { surroundings, encoding });
  await assertForServer(layers.flat(), () => session.client());
  const scope = await scopeFor(session, { only, exclude }, async (name) =>
    namedInFiles(layers, name),
  );
  const manifest = manifestOf(layers, scope, surroundings.env);
  hideVariables(manifest.secrets, session.secrets);
  leaveOutBootstrapMark(manifest, scope).forEach(session.note);
  const wanted = wantedBy(manifest, scope);
  const matched = prune ? manifest.namespaces.size : wanted.length;
  if (only && manifest.problems.length === 0 && matched === 0) {
    throw new CliError('not-found', msg.nothingMatches, msg.howToMatch);
  }
  return { manifest, scope, wanted };
}

/** A value from `!env` is masked in this run, but later only if it counts as a secret. */
export function exposureNotes(intents: Intent[]): Message[] {
  const exposed = intents.filter(
    (intent) =>
      intent.op === 'set' && intent.secret && !isSecret(intent.namespace, intent.key, intent.value),
  );
  return exposed.length > 0 ? [msg.envNotMasked({ paths: exposed.map(pathOf) })] : [];
}
