import type { Approval } from '../../plan/approve';
import { dissentNotes } from '../../plan/limits';
import { msg } from '../../plan/messages';
import type { Intent, Plan } from '../../plan/model';
import { type PlanOptions, planChanges } from '../../plan/plan';
import type { Snapshot } from '../../server/snapshot';
import type { Session } from '../session';

/** The options that every writing command has. */
export interface WriteOptions extends Approval {
  dryRun?: boolean;
  validate?: boolean;
  history?: boolean;
}

/** The first step of a write: reads what the intents touch, and makes a valid plan. */
export async function prepare(
  session: Session,
  snapshot: Snapshot,
  intents: Intent[],
  { validate }: WriteOptions,
  options?: PlanOptions,
): Promise<Plan> {
  const plan = await session.progress(msg.reading, () =>
    planChanges(snapshot, intents, { validate, ...options }),
  );
  session.pendingNotes = dissentNotes(plan.changes, snapshot).catch(() => []);
  return plan;
}
