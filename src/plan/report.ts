import { inEnglish, type Message } from '../core/language';
import { groupBy, unique } from '../core/values/collections';
import type { Line, Part } from '../core/view';
import { stepsOf } from './apply';
import { msg } from './messages';
import { type Change, type Plan, pathOf, type Risk } from './model';
import type { Action, Step } from './steps';
import { changesAsJson, describeChanges, signOf } from './view';

const isAction = (step: Change | Action): step is Action => 'request' in step;

function actionLine({ description }: Action): Line {
  return [{ text: '!', colour: 'red' }, ' ', description];
}

/** A plan's first `most` steps for people, in the order in which they are sent. */
export function describePlan(plan: Plan, most = Infinity): Part[] {
  const steps = stepsOf(plan).slice(0, most);
  const [first, last] = [steps.findIndex(isAction), steps.findLastIndex(isAction)];
  if (first < 0) return [describeChanges(steps as Change[], plan.names)];
  return [
    describeChanges(steps.slice(0, first) as Change[], plan.names),
    { lines: steps.filter(isAction).map(actionLine) },
    describeChanges(steps.slice(last + 1) as Change[], plan.names),
  ];
}

/** `2 to add, 1 to change; 3 steps (!) that undo cannot take back` */
export function tallyOf({ changes, actions }: Plan): Message {
  const kinds = groupBy(changes, (each) => (each.key === undefined ? each.op : signOf(each)));
  const count = (kind: Change['op'] | '+' | '-' | '~'): number => kinds.get(kind)?.length ?? 0;
  return msg.tally({
    added: count('+'),
    changed: count('~'),
    deleted: count('-'),
    created: count('create-namespace'),
    dropped: count('delete-namespace'),
    actions: actions.flat().length,
  });
}

export function codesOf(risks: Risk[]): Risk['code'][] {
  return unique(risks.map(({ code }) => code));
}

export function risksAsJson(risks: Risk[]): Record<string, unknown> {
  return { risks: risks.map(({ message }) => inEnglish(message)), risk_codes: codesOf(risks) };
}

/** `notes` are those of the whole run, which include the plan's own. */
export function planAsJson(
  { server, risks, changes, actions }: Plan,
  notes: Message[] = [],
): Record<string, unknown> {
  const steps = actions.flat().map(({ op, target, status, error }) => ({
    op,
    target,
    status,
    error: error && inEnglish(error),
  }));
  return {
    server: server.url,
    ...risksAsJson(risks),
    changes: changesAsJson(changes),
    steps: actions.length > 0 ? steps : undefined,
    notes: notes.map(inEnglish),
  };
}

export function labelledSteps(plan: Plan): [label: Message, step: Step][] {
  return stepsOf(plan).map((step) => [
    isAction(step) ? step.description : msg.keyStep({ op: step.op, path: pathOf(step) }),
    step,
  ]);
}
