import { CliError, reasonOf } from '../../core/errors';
import { applyPlan, stepsOf } from '../../plan/apply';
import { isEmpty, type Plan } from '../../plan/model';
import { mayHaveChanged } from '../../plan/steps';
import { type Heading, type Recording, record } from '../../state/history/record';
import { trackedFolders } from '../../state/tracking/folder';
import type { Session } from '../session';
import type { WriteOptions } from './confirm';

export type Undoing = Pick<Heading, 'undoes' | 'undoes_part'>;

export interface Sent {
  /** Why not everything was applied. */
  failure?: CliError;
  /** The history entry that can undo it. */
  entry?: string;
}

async function startRecording(
  session: Session,
  plan: Plan,
  undoing?: Undoing,
): Promise<Recording | undefined> {
  try {
    return await record(
      plan.snapshot,
      { command: session.invocation.command, lasting: plan.lasting, ...undoing },
      plan.changes,
      plan.actions.flat(),
    );
  } catch (error) {
    const cause = `The history cannot be written (${reasonOf(error).replace(/\.$/, '')})`;
    // Where undo could bring nothing back anyway, the history is no reason to stop.
    if (plan.changes.length === 0 && !undoing) return undefined;
    if (plan.risks.length === 0)
      return void session.note(`${cause}, so this change cannot be undone.`);
    throw new CliError(
      'refused',
      `${cause}; nothing was changed.`,
      'Set XDG_STATE_HOME to a folder that can be written, or add --no-history to go ahead without undo.',
    );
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
  const { client } = plan.snapshot;
  const folders =
    plan.changes.length > 0 ? trackedFolders(session.surroundings, await client.serverUuid()) : [];
  if (folders.length === 0) return undefined;
  const { noteOwnWrite } = await import('../../state/tracking/own-writes');
  function safely<T>(work: () => T): T | undefined {
    try {
      return work();
    } catch (error) {
      return void session.note(
        `The next track may take this write for someone else's (${reasonOf(error)}).`,
      );
    }
  }
  const finish = safely(() =>
    noteOwnWrite(folders, client, plan.changes, { start: session.readAt, keepsValues }),
  );
  return finish && (() => safely(() => finish(plan.changes)));
}

/**
 * Records a plan, sends it, and notes what became of it. Ctrl-C stops the sending but not the
 * report.
 */
export async function send(
  session: Session,
  plan: Plan,
  options: WriteOptions,
  undoing?: Undoing,
): Promise<Sent> {
  // An undo is recorded even when it changes no key, so that the next one walks further back. Actions
  // are recorded too, so that the next undo does not take back an older write in their place.
  const isEmptyUndo = undoing !== undefined && plan.changes.length === 0;
  const isRecorded = options.history !== false && (!isEmpty(plan) || isEmptyUndo);
  const recording = isRecorded ? await startRecording(session, plan, undoing) : undefined;
  const endTracking = await tellTracking(session, plan, options.history !== false);
  const stop = new AbortController();
  const failure = await session.handlingInterrupts(
    () => stop.abort(new CliError('cancelled', 'Interrupted.')),
    () =>
      session.progress(
        'Writing',
        ({ advance }) => applyPlan(plan, { stop: stop.signal, onProgress: advance }),
        stepsOf(plan).length,
      ),
  );
  const hasChanged = stepsOf(plan).some(mayHaveChanged);
  if (hasChanged) session.markChanged();
  endTracking?.();
  // The write is done, so a failure here is only told.
  await recording
    ?.finish(plan.changes, hasChanged || isEmptyUndo)
    .catch((error) => session.note(`The history was not tidied: ${reasonOf(error)}`));
  await session.unlock();
  return { failure, entry: recording?.id };
}
