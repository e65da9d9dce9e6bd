import { isUuid } from '../../core/conventions/namespaces';
import { MASK } from '../../core/conventions/secret-signs';
import { CliError, invalidInput } from '../../core/errors';
import type { Message } from '../../core/language';
import { setBackRisks } from '../../features/fleet/expiry-risk';
import {
  assertNoneRetired,
  atNameProblems,
  deletedAmong,
  missingFrom,
  retiredIn,
} from '../../features/manifests/agents';
import { isSecretKey } from '../../features/manifests/left-out';
import type { Manifest } from '../../features/manifests/manifest';
import { type Pruning, pruning } from '../../features/manifests/prune';
import { msg as plan } from '../../plan/messages';
import { type Change, type Plan, pathOf, risk } from '../../plan/model';
import { agentNames } from '../../plan/names';
import { stateOf } from '../../plan/plan';
import { readFor } from '../../plan/read';
import { HIDDEN, type Snapshot } from '../../server/snapshot';
import type { Session } from '../session';
import { prepare } from '../writing/prepare';
import type { Files, Input } from './files';
import { msg } from './messages';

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
    const unset = new Set(manifest.unset.map(pathOf));
    const intents = [
      ...wanted,
      ...(pruned?.intents ?? []).filter((each) => !unset.has(pathOf(each))),
    ];
    await Promise.all([
      readFor(intents, snapshot),
      snapshot.loadKeys(manifest.unset.map(({ namespace, key }) => ({ namespace, key }))),
    ]);
    return { intents, uncovered: pruned?.uncovered ?? [] };
  }
  try {
    const snapshot = await session.snapshot();
    const [read, deleted] = await session.progress(plan.reading, () =>
      Promise.all([readKeys(snapshot), deletedAmong(manifest, snapshot.client)]),
    );
    return { ...read, snapshot, deleted };
  } catch (error) {
    const { problems } = manifest;
    throw problems.length > 0 && error instanceof CliError ? invalidInput(problems) : error;
  }
}

/** A token made for manifests may not ask which agents are retired. */
async function maybeRetiredNotes(manifest: Manifest, snapshot: Snapshot): Promise<Message[]> {
  const agents = missingFrom(snapshot, manifest).filter(isUuid);
  if (agents.length === 0) return [];
  const { grants } = await snapshot.client.identity();
  if (!grants || grants.allows('monitoring_uuid', 'list')) return [];
  return [msg.maybeRetired({ agents })];
}

/** The paths of the secret keys that the token may not read. */
function unreadSecrets({ manifest, wanted }: Files, snapshot: Snapshot): string[] {
  const isDenied = ({ namespace, key }: { namespace: string; key: string }): boolean =>
    snapshot.get(namespace, key) === HIDDEN && !snapshot.isUndecodable(namespace, key);
  const secrets = wanted.filter((each) => 'key' in each && isDenied(each) && isSecretKey(each));
  return [...secrets, ...manifest.unset.filter(isDenied)].map(pathOf);
}

/** A plan sets the keys whose `!env` is unset too, since their variables are read when it is applied. */
function withUnsetKeys(made: Plan, { unset }: Manifest, snapshot: Snapshot): Plan {
  const later = unset.map(({ namespace, key }): Change => {
    const target = { op: 'set', namespace, key } as const;
    return {
      ...target,
      ...stateOf(snapshot, target),
      after: MASK,
      secret: true,
      status: 'planned',
    };
  });
  const names = { ...made.names, ...agentNames(snapshot, later) };
  return { ...made, changes: [...made.changes, ...later], names };
}

/**
 * The plan that would make the store match the files. A diff leaves out the secret keys that it may
 * not read, and needs no variable for them. A plan that is only shown or saved needs none at all.
 */
export async function planFor(
  session: Session,
  files: Files,
  input: Input,
  purpose: 'apply' | 'diff' | 'show' | 'save',
): Promise<{ made: Plan; snapshot: Snapshot; notCompared: string[] }> {
  const { manifest } = files;
  const { snapshot, intents, uncovered, deleted } = await readServer(session, files, input);
  const skipped = new Set(purpose === 'diff' ? unreadSecrets(files, snapshot) : []);
  const isForLater = purpose === 'show' || purpose === 'save';
  const excused = new Set(
    manifest.unset
      .filter((each) => (isForLater && each.template) || skipped.has(pathOf(each)))
      .map(({ problem }) => problem),
  );
  const problems = [
    ...manifest.problems.filter((problem) => !excused.has(problem)),
    ...(input.validate === false ? [] : atNameProblems(manifest, snapshot)),
  ];
  const made = await prepare(session, snapshot, intents, input, {
    create: true,
    problems,
    risks(changes) {
      const deletes = changes.filter(
        ({ op, namespace, key = '' }) =>
          op === 'delete' && !manifest.namespaces.get(namespace)?.deletes.has(key),
      );
      const count = deletes.length;
      const prunes = count > 0 ? [risk('prune', msg.prunes({ count }), deletes)] : [];
      return [...prunes, ...setBackRisks(snapshot, changes)];
    },
  });
  if (skipped.size > 0) made.changes = made.changes.filter((each) => !skipped.has(pathOf(each)));
  const retired = retiredIn(manifest, snapshot, deleted);
  // A backup is restored with --no-validate, as it stands.
  if ((purpose === 'apply' || purpose === 'save') && !input.deleted && input.validate !== false)
    assertNoneRetired(retired, msg.restoreRetired);
  if (retired.length > 0) session.note(msg.retired({ agents: retired }));
  (await maybeRetiredNotes(manifest, snapshot)).forEach(session.note);
  if (uncovered.length > 0) made.notes.push(msg.notPruned({ namespaces: uncovered }));
  return {
    made: isForLater ? withUnsetKeys(made, manifest, snapshot) : made,
    snapshot,
    notCompared: [...skipped],
  };
}
