import { FIELD } from '../../core/conventions/catalogue';
import type { Secrets } from '../../core/conventions/secrets';
import { CliError } from '../../core/errors';
import { common, sentences } from '../../core/messages';
import { groupBy } from '../../core/values/collections';
import type { View } from '../../core/view';
import { labelOf } from '../../features/fleet/agent';
import { type Plan, planActions } from '../../plan/model';
import { planAsJson } from '../../plan/report';
import { mayHaveChanged } from '../../plan/steps';
import type { Snapshot } from '../../server/snapshot';
import { msg, type Outcome } from './edit.messages';
import { shortLabel } from './edit-label';
import type { Visit } from './edit-one';
import { msg as fieldsMsg } from './fields.messages';

function outcomeOf({ plan, isOver }: Visit): Outcome {
  const changes = plan?.changes ?? [];
  if (changes.some(mayHaveChanged)) {
    return changes.every(({ status }) => status === 'applied') ? 'saved' : 'incomplete';
  }
  if (!isOver) return 'left';
  return changes.length > 0 ? 'planned' : plan ? 'unchanged' : 'skipped';
}

/** The plans that were previewed or sent, and not those that a person turned down. */
function plansOf(visits: Visit[]): Plan[] {
  return visits.flatMap(({ plan, isOver }) =>
    plan && (isOver || plan.changes.some(({ status }) => status !== 'planned')) ? plan : [],
  );
}

export function hasAnythingToReport(visits: Visit[]): boolean {
  return plansOf(visits).length > 0;
}

/** One report for all the agents, in the shape of any other write's. */
export function reportOn(visits: Visit[], snapshot: Snapshot): View {
  const plans = plansOf(visits);
  const changes = plans.flatMap((plan) => plan.changes);
  const risks = plans.flatMap((plan) => plan.risks);
  const agents = visits.map((visit) => ({ uuid: visit.agent.uuid, outcome: outcomeOf(visit) }));
  const counts = [...groupBy(agents, ({ outcome }) => outcome)].map(([outcome, each]) =>
    msg.outcome({ outcome, count: each.length }),
  );
  const whole = { ...planActions(snapshot, [], risks), changes };
  const tally = msg.tally({ count: visits.length, outcomes: counts });
  return {
    json: (notes) => ({ ...planAsJson(whole, notes), agents }),
    parts: () => (visits.length === 1 ? [] : [{ say: visits.length ? tally : fieldsMsg.noMatch }]),
  };
}

function savedName({ agent, plan }: Visit): string {
  const renamed = plan?.changes.find(({ key }) => key === FIELD.name.key)?.after;
  return typeof renamed === 'string' ? renamed : labelOf(agent);
}

/**
 * An error says that nothing was changed. After other agents were saved, that is true only of this
 * one.
 */
export function afterSaving(visits: Visit[], error: CliError, secrets: Secrets): CliError {
  const saved = visits.filter((visit) => visit.isOver && outcomeOf(visit) === 'saved');
  const current = visits.find(({ isOver }) => !isOver);
  if (saved.length === 0 || !current) return error;
  const short = (label: string): string => shortLabel(label, secrets);
  const name = short(labelOf(current.agent));
  const cause =
    error.text.code === common.cancelled.code
      ? msg.stoppedAt({ name })
      : msg.failedAt({ name, error: error.text });
  const message = sentences(cause, msg.savedBefore({ names: saved.map(savedName).map(short) }));
  const code = error.code === 'cancelled' ? error.code : 'partial';
  return new CliError(code, message, error.hint, error.details);
}
