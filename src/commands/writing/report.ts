import { plural } from '../../core/values/text';
import type { Line, Part } from '../../core/view';
import { stepsOf } from '../../plan/apply';
import { type Change, type Plan, pathOf } from '../../plan/model';
import { agentNames } from '../../plan/names';
import type { Action, Step } from '../../plan/steps';
import { changesAsJson, describeChanges, tally } from '../../plan/view';

const isAction = (step: Change | Action): step is Action => 'request' in step;

function actionLine({ words }: Action): Line {
  return [{ text: '!', colour: 'red' }, ` ${words}`];
}

/** A plan's first `most` steps for people, in the order in which they are sent. */
export function describePlan(plan: Plan, most = Infinity): Part[] {
  const steps = stepsOf(plan).slice(0, most);
  const names = agentNames(plan.snapshot, plan.changes.slice(0, most));
  const [first, last] = [steps.findIndex(isAction), steps.findLastIndex(isAction)];
  if (first < 0) return [describeChanges(steps as Change[], names)];
  return [
    describeChanges(steps.slice(0, first) as Change[], names),
    { lines: steps.filter(isAction).map(actionLine) },
    describeChanges(steps.slice(last + 1) as Change[], names),
  ];
}

/** `2 to add, 1 to change; 3 steps (!) that undo cannot take back` */
export function tallyOf({ changes, actions }: Plan): string {
  const count = actions.flat().length;
  const others = count > 0 ? `${plural(count, 'step')} (!) that undo cannot take back` : '';
  return [tally(changes), others].filter(Boolean).join('; ');
}

export function planAsJson({ snapshot, risks, changes, actions }: Plan): Record<string, unknown> {
  const steps = actions
    .flat()
    .map(({ op, target, status, error }) => ({ op, target, status, error }));
  return {
    server: snapshot.client.url,
    risks,
    changes: changesAsJson(changes),
    steps: actions.length > 0 ? steps : undefined,
  };
}

export function labelledSteps(plan: Plan): [label: string, step: Step][] {
  return stepsOf(plan).map((step) => [
    isAction(step) ? step.words : `${step.op} ${pathOf(step)}`,
    step,
  ]);
}
