import type { Message } from '../../core/language';
import { sentences } from '../../core/messages';
import type { Part, View } from '../../core/view';
import { stepsOf } from '../../plan/apply';
import { approve, openRisks, type Presentation, risksInWords } from '../../plan/approve';
import { denialOf } from '../../plan/denial';
import { msg } from '../../plan/messages';
import { type Intent, isEmpty, type Plan } from '../../plan/model';
import type { PlanOptions } from '../../plan/plan';
import { describePlan, labelledSteps, planAsJson, tallyOf } from '../../plan/report';
import { shortfall } from '../../plan/steps';
import type { Session } from '../session';
import { type CommitOptions, commit } from './commit';
import { prepare, type WriteOptions } from './prepare';

/** What a command may add to the usual course of a write. */
export interface CarryOutOptions extends Presentation, CommitOptions {
  /** What to say when there is nothing to change. */
  idle?: Message;
  /** What to do after a partial write, if not to run the command again. It gets the history's ID. */
  rerun?(entry: string | undefined): Message;
  /** Called once the plan has been sent, whole or in part, with the history's ID. */
  onSent?(entry: string | undefined): void;
  /** More members for the JSON report. */
  json?: Record<string, unknown>;
  /** It is one of several writes that the command reports together, even after a failure. */
  isOneOfMany?: boolean;
}

function report(plan: Plan, { json }: CarryOutOptions, parts: Part[], notes: Message[] = []): View {
  return {
    json: (said) => ({ ...json, ...planAsJson(plan, said) }),
    parts: () => parts,
    notes,
  };
}

/** A dry run's plan is its data, so it goes to stdout. */
function preview(
  plan: Plan,
  flags: WriteOptions,
  options: CarryOutOptions,
  notes: Message[],
): View {
  const total = msg.planFor({ server: plan.server.name, tally: tallyOf(plan) });
  const parts: Part[] = [...describePlan(plan), { lines: ['', total, ...(options.footer ?? [])] }];
  const needs = openRisks(plan, flags).length > 0 && msg.needsConfirmation;
  if (plan.risks.length > 0) parts.push({ note: sentences(risksInWords(plan.risks), needs) });
  return report(plan, options, parts, [...plan.notes, ...notes]);
}

/**
 * Approves a prepared plan, commits it, and reports. It returns the report when all was applied, or
 * when this is a dry run. Anything less is shown, and thrown.
 */
export async function carryOut(
  session: Session,
  plan: Plan,
  flags: WriteOptions,
  options: CarryOutOptions = {},
): Promise<View> {
  const server = plan.server.name;
  if (isEmpty(plan)) {
    if (options.undoing && !flags.dryRun) await commit(session, plan, flags, options);
    return report(plan, options, [{ say: options.idle ?? msg.noChanges({ server }) }], plan.notes);
  }
  if (flags.dryRun) return preview(plan, flags, options, await session.takePendingNotes());

  async function fail(error: Error): Promise<never> {
    if (!options.isOneOfMany) await session.show(report(plan, options, []));
    throw error;
  }
  const denial = await denialOf(plan, await session.client());
  if (denial) return fail(denial);
  // Notes that are still being read delay only a question, and never the write itself.
  const pending = openRisks(plan, flags).length > 0 ? await session.takePendingNotes() : [];
  await approve({ ...plan, notes: [...plan.notes, ...pending] }, session, flags, options);
  const { failure, entry } = await commit(session, plan, flags, options);
  options.onSent?.(entry);
  if (failure) return fail(shortfall(failure, labelledSteps(plan), options.rerun?.(entry)));
  const done = msg.applied({ count: stepsOf(plan).length, server });
  return report(plan, options, [{ say: done }], await session.takePendingNotes());
}

/** Prepares and carries out a write that needs nothing else. */
export async function write(
  session: Session,
  intents: Intent[],
  flags: WriteOptions,
  planning?: PlanOptions,
): Promise<View> {
  const plan = await prepare(session, await session.snapshot(), intents, flags, planning);
  return carryOut(session, plan, flags);
}
