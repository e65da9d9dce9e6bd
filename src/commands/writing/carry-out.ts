import { Declined } from '../../core/errors';
import { plural } from '../../core/values/text';
import type { Part, View } from '../../core/view';
import { stepsOf } from '../../plan/apply';
import { denialOf } from '../../plan/denial';
import { type Intent, isEmpty, type Plan } from '../../plan/model';
import { type PlanOptions, planChanges } from '../../plan/plan';
import { risksInWords } from '../../plan/risks';
import { shortfall } from '../../plan/steps';
import type { Snapshot } from '../../server/snapshot';
import type { Session } from '../session';
import { assertUnchanged, confirmRisks, type WriteOptions, willAsk } from './confirm';
import { describePlan, labelledSteps, planAsJson, tallyOf } from './report';
import { send, type Undoing } from './send';

export type { WriteOptions };

/** What a command may add to the usual course of a write. */
export interface Particulars {
  /** What to say when there is nothing to change. */
  idle?: string;
  /**
   * What to do after a partial write, if not to run the command again. It is given the history
   * entry.
   */
  rerun?(entry: string | undefined): string;
  /** Called once the plan has been sent, whole or in part, with its history entry. */
  onSent?(entry: string | undefined): void;
  /** More members for the JSON report. */
  json?: Record<string, unknown>;
  /** Lines that end the plan, such as what is to be paid. */
  footer?: string[];
  /** Ask before saving even when nothing is at risk, as after a form. A no throws `Declined`. */
  review?: boolean;
  /** After a person's pause, checks whatever else than its keys the plan rests on. */
  recheck?(fresh: Snapshot): Promise<void>;
  /** It is one of several writes that the command reports together, even after a failure. */
  isOneOfMany?: boolean;
  undoing?: Undoing;
}

/** A dry run prints every step; before a real write, this many. */
const MOST_SHOWN = 200;

/** `planChanges` under a progress line, with the command's `--no-validate`. */
export function plan(
  session: Session,
  snapshot: Snapshot,
  intents: Intent[],
  { validate }: WriteOptions,
  options?: PlanOptions,
): Promise<Plan> {
  return session.progress('Reading', () =>
    planChanges(snapshot, intents, { validate, ...options }),
  );
}

function report(plan: Plan, { json }: Particulars, parts: Part[], notes: string[] = []): View {
  return { json: () => ({ ...json, ...planAsJson(plan) }), parts: () => parts, notes };
}

/** A dry run's plan is its data, so it goes to stdout. */
async function preview(plan: Plan, particulars: Particulars): Promise<View> {
  const { risks, snapshot } = plan;
  const parts: Part[] = [
    ...describePlan(plan),
    {
      lines: [
        '',
        `Plan for ${snapshot.client.name}: ${tallyOf(plan)}.`,
        ...(particulars.footer ?? []),
      ],
    },
    ...(risks.length > 0
      ? [{ note: `${risksInWords(risks)} Applying it needs confirmation or --yes.` }]
      : []),
  ];
  return report(plan, particulars, parts, [...plan.notes, ...((await plan.laterNotes) ?? [])]);
}

/** Shows the plan, and returns only when it may be sent. */
async function approve(
  session: Session,
  plan: Plan,
  options: WriteOptions,
  particulars: Particulars,
): Promise<void> {
  const asks = willAsk(session, plan, options);
  const reviews = Boolean(particulars.review) && !options.yes && !asks;
  const more = stepsOf(plan).length - MOST_SHOWN;
  const parts: Part[] = [
    ...describePlan(plan, MOST_SHOWN),
    ...(more > 0
      ? [{ say: `… and ${more} more (in all: ${tallyOf(plan)}); --dry-run lists them.` }]
      : []),
    { lines: particulars.footer ?? [] },
    ...(options.yes && plan.risks.length > 0 ? [{ note: risksInWords(plan.risks) }] : []),
  ];
  await session.tell(parts, asks || reviews);
  plan.notes.forEach(session.note);
  if (plan.risks.length > 0 && !options.yes) {
    (await plan.laterNotes)?.forEach(session.note);
    plan.laterNotes = undefined;
  }
  await confirmRisks(session, plan, options);
  if (reviews && !(await session.confirm(`Save to ${plan.snapshot.client.name}?`, true)))
    throw new Declined();
  if (await session.isStale(plan.snapshot)) {
    const recheck = async (): Promise<void> => particulars.recheck?.(await session.snapshot());
    await Promise.all([assertUnchanged(session, plan), recheck()]);
  }
}

/**
 * The one course of a write: show, confirm, record, send, report. It returns the report when all
 * was applied, or this is a dry run; anything less is shown, and thrown.
 */
export async function carryOut(
  session: Session,
  plan: Plan,
  options: WriteOptions,
  particulars: Particulars = {},
): Promise<View> {
  const server = plan.snapshot.client.name;
  if (isEmpty(plan)) {
    if (particulars.undoing && !options.dryRun)
      await send(session, plan, options, particulars.undoing);
    const idle = particulars.idle ?? `No changes on ${server}.`;
    return report(plan, particulars, [{ say: idle }], plan.notes);
  }
  if (options.dryRun) return preview(plan, particulars);

  const denial = await denialOf(plan);
  if (denial) {
    if (!particulars.isOneOfMany) await session.show(report(plan, particulars, []));
    throw denial;
  }
  await approve(session, plan, options, particulars);
  const { failure, entry } = await send(session, plan, options, particulars.undoing);
  particulars.onSent?.(entry);
  if (failure) {
    if (!particulars.isOneOfMany) await session.show(report(plan, particulars, []));
    throw shortfall(failure, labelledSteps(plan), particulars.rerun?.(entry));
  }
  const done = `Applied ${plural(stepsOf(plan).length, 'change')} to ${server}.`;
  return report(plan, particulars, [{ say: done }], await plan.laterNotes);
}

/** Plans and carries out a write that needs nothing else. */
export async function write(
  session: Session,
  intents: Intent[],
  options: WriteOptions,
  planning?: PlanOptions,
): Promise<View> {
  return carryOut(
    session,
    await plan(session, await session.snapshot(), intents, options, planning),
    options,
  );
}

/** The same view, with more to note after it. */
export function withNotes(view: View, notes: string[]): View {
  return { ...view, notes: [...(view.notes ?? []), ...notes] };
}
