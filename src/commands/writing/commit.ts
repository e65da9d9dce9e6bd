import { CliError, reasonOf } from '../../core/errors';
import type { Message } from '../../core/language';
import { applyPlan, stepsOf } from '../../plan/apply';
import { msg } from '../../plan/messages';
import { isEmpty, type Plan, pathOf } from '../../plan/model';
import { changedSince } from '../../plan/plan';
import { mayHaveChanged } from '../../plan/steps';
import { describeChanges } from '../../plan/view';
import type { Snapshot } from '../../server/snapshot';
import { type Heading, type Recording, record } from '../../state/history/record';
import { trackedFolders } from '../../state/tracking/folder';
import type { Session } from '../session';
import type { WriteOptions } from './prepare';

export type Undoing = Pick<Heading, 'undoes' | 'undoes_part'>;

export interface CommitOptions {
  /** When others may have written since the plan was made, checks what else than its keys it rests on. */
  recheck?(fresh: Snapshot): Promise<void>;
  undoing?: Undoing;
}

export interface Committed {
  /** Why not everything was applied. */
  failure?: CliError;
  /** The history entry that can undo it. */
  entry?: string;
}

/** The error for a plan that rests on something that has changed, which `what` says. */
export function changedMeanwhile(what: Message): CliError {
  return new CliError('refused', what, msg.lookAndRetry);
}

/** The server has no compare-and-set. Reading again leaves a gap of only one round trip. */
async function assertUnchanged(session: Session, plan: Plan): Promise<void> {
  const moved = await changedSince(plan, await session.snapshot());
  const [first] = moved;
  if (!first) return;
  await session.tell([{ say: msg.changedMeanwhileHeading }, describeChanges(moved, plan.names)]);
  throw changedMeanwhile(
    moved.length === 1
      ? msg.keyChangedMeanwhile({ path: pathOf(first) })
      : msg.keysChangedMeanwhile({ count: moved.length }),
  );
}

async function startRecording(
  session: Session,
  plan: Plan,
  undoing?: Undoing,
): Promise<Recording | undefined> {
  try {
    const { names, irreversible } = plan;
    const heading = { command: session.invocation.command, names, irreversible, ...undoing };
    return await record(await session.client(), heading, plan.changes, plan.actions.flat());
  } catch (error) {
    // Where undo could bring nothing back anyway, the history is no reason to stop.
    if (plan.changes.length === 0 && !undoing) return undefined;
    const reason = reasonOf(error);
    if (plan.risks.length === 0) return void session.note(msg.notRecorded({ reason }));
    throw new CliError('refused', msg.cannotRecord({ reason }), msg.howToRecord);
  }
}

/**
 * Lets the next `track` tell this write from other people's. Returns what to call when it is done.
 */
async function tellTracking(
  session: Session,
  plan: Plan,
  keepsValues: boolean,
): Promise<(() => void) | undefined> {
  const client = await session.client();
  const folders =
    plan.changes.length > 0 ? trackedFolders(session.surroundings, await client.serverUuid()) : [];
  if (folders.length === 0) return undefined;
  const { noteOwnWrite } = await import('../../state/tracking/own-writes');
  function safely<T>(work: () => T): T | undefined {
    try {
      return work();
    } catch (error) {
      return void session.note(msg.notTracked({ reason: reasonOf(error) }));
    }
  }
  const finish = safely(() =>
    noteOwnWrite(folders, client, plan.changes, { start: session.readAt, keepsValues }),
  );
  return finish && (() => safely(() => finish(plan.changes)));
}

/**
 * The last step of a write: records an approved plan, sends it, and leaves each step's status in it.
 * If the lock was not held all the time since the plan was read, its keys are read again first.
 * Ctrl-C stops the sending but not the report.
 */
export async function commit(
  session: Session,
  plan: Plan,
  options: WriteOptions,
  { recheck, undoing }: CommitOptions = {},
): Promise<Committed> {
  if (!(await session.stillHolds(plan.lockId)))
    await Promise.all([
      assertUnchanged(session, plan),
      recheck && session.snapshot().then(recheck),
    ]);
  return send(session, plan, options, undoing);
}

/** `commit` without the check, for a plan that rests on no key and so needs no lock. */
export async function send(
  session: Session,
  plan: Plan,
  options: WriteOptions,
  undoing?: Undoing,
): Promise<Committed> {
  // An undo is recorded even when it changes no key, so that the next one walks further back. Actions
  // are recorded too, so that the next undo does not take back an older write in their place.
  const isEmptyUndo = undoing !== undefined && plan.changes.length === 0;
  const isRecorded = options.history !== false && (!isEmpty(plan) || isEmptyUndo);
  const recording = isRecorded ? await startRecording(session, plan, undoing) : undefined;
  const endTracking = await tellTracking(session, plan, options.history !== false);
  const client = await session.client();
  const whyNotSend = (): CliError | undefined =>
    session.hasLostLock ? new CliError('refused', msg.lostLock, msg.seeOtherRun) : undefined;
  const stop = new AbortController();
  const failure = await session.handlingInterrupts(
    () => stop.abort(new CliError('cancelled', msg.interrupted)),
    () =>
      session.progress(
        msg.writing,
        ({ advance }) =>
          applyPlan(client, plan, { stop: stop.signal, whyNotSend, onProgress: advance }),
        stepsOf(plan).length,
      ),
  );
  const hasChanged = stepsOf(plan).some(mayHaveChanged);
  if (hasChanged) session.markChanged(plan, recording?.id);
  endTracking?.();
  // The write is done, so a failure here is only told.
  await recording
    ?.finish(plan.changes, hasChanged || isEmptyUndo)
    .catch((error) => session.note(msg.notTidied({ reason: reasonOf(error) })));
  await session.unlock();
  return { failure, entry: recording?.id };
}
