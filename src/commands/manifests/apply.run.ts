import { type Intent, isEmpty, type Plan, pathOf } from '../../changes/model';
import { FIELD } from '../../conventions/catalogue';
import { isUuid, MARKER } from '../../conventions/namespaces';
import { isSecret } from '../../conventions/secrets';
import { CliError, EXIT, invalidInput } from '../../errors';
import { type Manifest, readManifests } from '../../manifests/manifest';
import { pruning } from '../../manifests/prune';
import { type PatternScope, scopeOf } from '../../manifests/scope';
import { deniedRead } from '../../nodeget/read-errors';
import { plural, someOf } from '../../values/text';
import type { Handler } from '../define';
import { scopeFor } from '../scope';
import type { Session } from '../session';
import { carryOut, plan, withNotes } from '../writing/carry-out';
import type * as commands from './apply';

type Input = NonNullable<typeof commands.diff.input>;

/** Shorter values from `!env` are masked under their own key only: sought everywhere, `1` would mask too much. */
const SHORTEST_SOUGHT = 8;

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
  const bearers = [...namespaces].filter(
    ([uuid, { keys }]) => isUuid(uuid) && keys.get(FIELD.name.key)?.value === name,
  );
  return bearers.length === 1 ? bearers[0]?.[0] : undefined;
}

async function planFor(session: Session, input: Input): Promise<{ made: Plan; notes: string[] }> {
  const scope = await scopeFor(session, input, (name) => namedInFiles(session, input, name));
  const manifest = await readManifests(input.file, scope, {
    surroundings: session.surroundings,
    encoding: input.encoding,
  });
  const { problems } = manifest;
  for (const secret of manifest.secrets)
    if (secret.length >= SHORTEST_SOUGHT) session.secrets.hide(secret);
  const wanted = wantedBy(manifest, scope);
  if (
    input.only &&
    problems.length === 0 &&
    (input.prune ? manifest.namespaces.size : wanted.length) === 0
  ) {
    const hint = 'A pattern is NS or NS/KEY, and an agent goes by its UUID or by @NAME.';
    throw new CliError('not-found', 'Nothing in these files matches --only.', hint);
  }

  let isRead = false;
  try {
    const snapshot = await session.snapshot();
    const pruned = input.prune
      ? await session.progress('Reading', () => pruning(manifest, scope, snapshot))
      : undefined;
    const intents = [...wanted, ...(pruned?.intents ?? [])];
    const decide = (): Intent[] => {
      isRead = true;
      return intents;
    };
    const made = await plan(session, snapshot, intents, input, { create: true, problems, decide });
    const deletes = made.changes.filter(({ op }) => op === 'delete').length;
    if (deletes > 0) made.risks.unshift(`prunes ${plural(deletes, 'key')}`);
    const { uncovered = [] } = pruned ?? {};
    const note = `The files do not name ${plural(uncovered.length, 'namespace')}, which --prune leaves alone: ${someOf(uncovered)}`;
    return { made, notes: uncovered.length > 0 ? [note] : [] };
  } catch (error) {
    // With problems in hand the server is still read, so that invalid values are reported in the same run.
    throw problems.length > 0 && !isRead && error instanceof CliError
      ? invalidInput(problems)
      : error;
  }
}

function exposureNotes({ intents }: Plan): string[] {
  const exposed = intents.filter(
    (intent) =>
      intent.op === 'set' && intent.secret && !isSecret(intent.namespace, intent.key, intent.value),
  );
  if (exposed.length === 0) return [];
  return [
    `Later commands will show and export what !env gives to ${someOf(exposed.map(pathOf))}. ` +
      'A key that ends in _token or _secret stays masked.',
  ];
}

export const apply: Handler<typeof commands.apply> = async (session, input) => {
  const { made, notes } = await planFor(session, input);
  return withNotes(await carryOut(session, made, input), [...notes, ...exposureNotes(made)]);
};

export const diff: Handler<typeof commands.diff> = async (session, input) => {
  const { made, notes } = await planFor(session, input);
  // The plan itself is the answer, so a value that cannot be read is a failure, and not a change.
  const unread = made.changes.filter(({ before_unknown }) => before_unknown);
  for (const { namespace, key } of unread)
    made.snapshot.assertDecodable(namespace, (each) => each === key);
  if (unread.length > 0)
    throw deniedRead(`${plural(unread.length, 'key')} to compare`, unread.map(pathOf));
  return {
    ...withNotes(await carryOut(session, made, { dryRun: true }), notes),
    exit: isEmpty(made) ? 0 : EXIT.drift,
  };
};
