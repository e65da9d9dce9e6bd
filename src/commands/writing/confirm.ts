import { CliError, Declined, nobodyToAsk } from '../../core/errors';
import { plural } from '../../core/values/text';
import { type Plan, pathOf } from '../../plan/model';
import { agentNames } from '../../plan/names';
import { changedSince } from '../../plan/plan';
import { risksInWords } from '../../plan/risks';
import { describeChanges } from '../../plan/view';
import type { Session } from '../session';

export interface WriteOptions {
  dryRun?: boolean;
  yes?: boolean;
  validate?: boolean;
  history?: boolean;
}

/** Whether `confirmRisks` will put a question to a person. */
export function willAsk(session: Session, { risks }: Plan, { yes }: WriteOptions): boolean {
  return risks.length > 0 && !yes && session.isInteractive;
}

/** Returns only when the plan may go ahead. Unattended, the answer is never assumed to be yes. */
export async function confirmRisks(
  session: Session,
  { risks, snapshot }: Plan,
  options: WriteOptions,
): Promise<void> {
  if (risks.length === 0 || options.yes) return;
  const reasons = risksInWords(risks);
  if (!session.isInteractive) {
    throw nobodyToAsk(
      `${reasons} That`,
      'Nothing was changed. Add --yes to confirm, or --dry-run to see the plan.',
    );
  }
  session.note(reasons);
  if (!(await session.confirm(`Go ahead on ${snapshot.client.name}?`))) throw new Declined();
}

export function changedMeanwhile(what: string): CliError {
  const message = `Someone else changed ${what} meanwhile; nothing was written.`;
  return new CliError('refused', message, 'Look at the new value, then try again.');
}

/**
 * The server has no compare-and-set. Reading again after a person's pause leaves a gap of one round
 * trip.
 */
export async function assertUnchanged(session: Session, plan: Plan): Promise<void> {
  const fresh = await session.snapshot();
  const moved = await changedSince(plan, fresh);
  const [first] = moved;
  if (!first) return;
  const names = agentNames(fresh, moved);
  await session.tell([{ say: 'Changed meanwhile:' }, describeChanges(moved, names)]);
  throw changedMeanwhile(moved.length === 1 ? pathOf(first) : plural(moved.length, 'key'));
}
