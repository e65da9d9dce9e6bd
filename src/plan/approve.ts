import { Declined, nobodyToAsk } from '../core/errors';
import type { Message } from '../core/language';
import { common, sentences } from '../core/messages';
import type { Person } from '../core/person';
import type { RiskCode } from '../core/risk-codes';
import type { Line, Part } from '../core/view';
import { stepsOf } from './apply';
import { msg } from './messages';
import type { Plan, Risk } from './model';
import { codesOf, describePlan, tallyOf } from './report';

/** What the command line has approved in advance: every risk, or those with these codes. */
export interface Approval {
  yes?: boolean;
  /** Ask about every plan, as a screen does, where one stray key could start a change. */
  reviewAll?: boolean;
  allow?: readonly (readonly RiskCode[])[];
}

export interface Presentation {
  /** Lines that end the plan, such as what is to be paid. */
  footer?: Line[];
  /** Ask even when nothing is at risk, as after a form. */
  review?: boolean;
}

/** A dry run prints every step. Before a real write, this many are enough. */
const MOST_SHOWN = 200;
const MOST_RISKS_SAID = 5;

export function risksInWords(risks: Risk[]): Message {
  const more = risks.length - MOST_RISKS_SAID;
  const said = risks.slice(0, MOST_RISKS_SAID).map(({ message }) => message);
  return sentences(...said, more > 0 && msg.moreRisks({ count: more }));
}

/** The risks that only a person can still approve. */
export function openRisks({ risks }: Plan, { yes, allow = [] }: Approval): Risk[] {
  return yes ? [] : risks.filter(({ code }) => !allow.flat().includes(code));
}

/** Returns only when every risk is approved. Unattended, the answer is never assumed to be yes. */
export async function confirmRisks(plan: Plan, person: Person, approval: Approval): Promise<void> {
  const open = openRisks(plan, approval);
  if (open.length === 0) return;
  if (!person.isInteractive) {
    const hint = msg.howToApprove({ codes: codesOf(open).join(',') });
    throw nobodyToAsk(risksInWords(open), sentences(common.nothingChanged, hint));
  }
  person.note(risksInWords(open));
  if (!(await person.confirm(msg.goAhead({ server: plan.server.name })))) throw new Declined();
}

/** Shows the plan, and returns only when it may be committed. A no throws `Declined`. */
export async function approve(
  plan: Plan,
  person: Person,
  approval: Approval,
  { footer = [], review }: Presentation = {},
): Promise<void> {
  const open = openRisks(plan, approval);
  const approved = plan.risks.filter((risk) => !open.includes(risk));
  const asks = open.length > 0 && person.isInteractive;
  const reviews = Boolean(review || approval.reviewAll) && !approval.yes && !asks;
  const count = stepsOf(plan).length - MOST_SHOWN;
  const parts: Part[] = [
    ...describePlan(plan, MOST_SHOWN),
    ...(count > 0 ? [{ say: msg.moreSteps({ count, tally: tallyOf(plan) }) }] : []),
    { lines: footer },
    ...(approved.length > 0 ? [{ note: risksInWords(approved) }] : []),
  ];
  await person.tell(parts, asks || reviews);
  for (const note of plan.notes) person.note(note);
  await confirmRisks(plan, person, approval);
  if (reviews && !(await person.confirm(msg.save({ server: plan.server.name }), true)))
    throw new Declined();
}
