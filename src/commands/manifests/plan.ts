import { isUuid } from '../../core/conventions/namespaces';
import { CliError, invalidInput } from '../../core/errors';
import { plural, someOf } from '../../core/values/text';
import {
  assertNoneRetired,
  atNameProblems,
  deletedAmong,
  IF_RETIRED,
  missingFrom,
  retiredIn,
} from '../../features/manifests/agents';
import type { Manifest } from '../../features/manifests/manifest';
import { type Pruning, pruning } from '../../features/manifests/prune';
import type { Plan } from '../../plan/model';
import { readFor } from '../../plan/read';
import type { Snapshot } from '../../server/snapshot';
import type { Session } from '../session';
import { plan } from '../writing/carry-out';
import type { Files, Input } from './files';

/**
 * The server is read even with problems in hand, so that invalid values are reported in the same
 * run. If it cannot be read, those problems are the error.
 */
async function readServer(
  session: Session,
  { manifest, scope, wanted }: Files,
  input: Input,
): Promise<Pruning & { snapshot: Snapshot; deleted: Set<string> }> {
  async function readKeys(snapshot: Snapshot): Promise<Pruning> {
    const pruned = input.prune ? await pruning(manifest, scope, snapshot) : undefined;
    const intents = [...wanted, ...(pruned?.intents ?? [])];
    await readFor(intents, snapshot);
    return { intents, uncovered: pruned?.uncovered ?? [] };
  }
  try {
    const snapshot = await session.snapshot();
    const [read, deleted] = await session.progress('Reading', () =>
      Promise.all([readKeys(snapshot), deletedAmong(manifest, snapshot.client)]),
    );
    return { ...read, snapshot, deleted };
  } catch (error) {
    const { problems } = manifest;
    throw problems.length > 0 && error instanceof CliError ? invalidInput(problems) : error;
  }
}

/** A token made for manifests may not ask which agents are retired. */
async function maybeRetiredNotes(manifest: Manifest, snapshot: Snapshot): Promise<string[]> {
  const agents = missingFrom(snapshot, manifest).filter(isUuid);
  if (agents.length === 0) return [];
  const { grants } = await snapshot.client.identity();
  if (!grants || grants.allows('monitoring_uuid', 'list')) return [];
  return [
    'These agents have no namespace, and this token cannot tell whether they were retired: ' +
      `${someOf(agents)}. If they were, ${IF_RETIRED}.`,
  ];
}

export async function planFor(
  session: Session,
  files: Files,
  input: Input,
  { applies }: { applies: boolean },
): Promise<{ made: Plan; notes: string[] }> {
  const { manifest } = files;
  const { snapshot, intents, uncovered, deleted } = await readServer(session, files, input);
  const problems = [
    ...manifest.problems,
    ...(input.validate === false ? [] : atNameProblems(manifest, snapshot)),
  ];
  const made = await plan(session, snapshot, intents, input, {
    create: true,
    problems,
    risks(changes) {
      const deletes = changes.filter(({ op }) => op === 'delete').length;
      return deletes > 0 ? [`prunes ${plural(deletes, 'key')}`] : [];
    },
  });
  const retired = retiredIn(manifest, snapshot, deleted);
  // A backup is restored with --no-validate, as it stands.
  if (applies && !input.deleted && input.validate !== false)
    assertNoneRetired(retired, ' --deleted brings their namespaces back.');
  if (retired.length > 0)
    session.note(`These agents are retired, and stay deleted: ${someOf(retired)}`);
  (await maybeRetiredNotes(manifest, snapshot)).forEach(session.note);
  const note =
    `The files do not name ${plural(uncovered.length, 'namespace')}, which --prune leaves ` +
    `alone: ${someOf(uncovered)}`;
  return { made, notes: uncovered.length > 0 ? [note] : [] };
}
