import { FIELDS, LIMITS, ruleFor } from '../../core/conventions/catalogue';
import { isUuid } from '../../core/conventions/namespaces';
import type { Secrets } from '../../core/conventions/secrets';
import type { Message, Text } from '../../core/language';
import { at } from '../../core/messages';
import { showName } from '../../core/values/text';
import { type Change, pathOf } from '../../plan/model';
import { mayHaveChanged } from '../../plan/steps';
import { masked, memberInBrief, sideInWords } from '../../plan/view';
import type { Entry, RecordedStep } from './entry';
import { msg } from './messages';

const SIDE = 24;

function keyInWords(namespace: string, key: string): Text {
  const rule = ruleFor(namespace, key);
  const field = FIELDS.find((each) => each === rule);
  const limit = LIMITS.find((each) => each === rule)?.name;
  if (field) return msg.field({ flag: field.flag, label: field.label });
  return limit ? msg.limit({ name: limit }) : showName(key);
}

function changeInWords(change: Change): Message {
  const { op, namespace, key, before, after } = change;
  if (key === undefined)
    return op === 'create-namespace' ? msg.namespaceCreated : msg.namespaceDeleted;
  const name = keyInWords(namespace, key);
  if (after === undefined) return msg.keyDeleted({ name });
  const member = memberInBrief(change, SIDE);
  if (member) return msg.memberChanged({ name, member });
  const from = before === undefined ? undefined : sideInWords(change, before, SIDE);
  return msg.keySet({ name, from, to: sideInWords(change, after, SIDE) });
}

const ACTIONS = new Map([
  ['create-token', msg.createdToken],
  ['update-token', msg.changedToken],
  ['rotate-token', msg.rotatedToken],
  ['change-password', msg.changedPassword],
  ['delete-token', msg.deletedToken],
  ['enable-cron', msg.enabledCron],
  ['disable-cron', msg.disabledCron],
  ['edit-cron', msg.changedCron],
  ['delete-agent', msg.deletedAgent],
  ['delete-rows', msg.deletedRows],
]);

function stepInWords({ op, target, status }: RecordedStep): Text {
  const step = ACTIONS.get(op)?.({ target }) ?? `${op} ${target}`;
  return status === 'unknown' ? msg.outcomeUnknown({ step }) : step;
}

/** What an entry did that `undo` cannot take back: `created the token ci`. */
export function stepsInWords({ steps = [] }: Entry): Text[] {
  return steps.filter(mayHaveChanged).map(stepInWords);
}

/** The same in one line; `undefined` if the entry did nothing of the kind. */
export function stepsInBrief(entry: Entry): Text | undefined {
  const [first, ...others] = stepsInWords(entry);
  return first && others.length > 0 ? msg.andMoreSteps({ first, count: others.length }) : first;
}

/** What an entry changed, in one line: `oslo-1: price 4.99 → 6`. */
export function summaryOf(entry: Entry, secrets: Secrets): Text {
  const { changes, names } = entry;
  const made = changes.filter(mayHaveChanged);
  const first = made.find(({ key }) => key !== undefined) ?? made[0];
  if (!first) return stepsInBrief(entry) ?? msg.noKeys;
  const { namespace } = first;
  const where = isUuid(namespace) ? (names?.[namespace] ?? namespace.slice(0, 8)) : namespace;
  const others = made.filter(
    (each) => each !== first && (each.op !== 'create-namespace' || first.key === undefined),
  );
  const brief = at(pathOf({ namespace: where }), changeInWords(masked(first, secrets)));
  return others.length > 0 ? msg.andMoreChanges({ first: brief, count: others.length }) : brief;
}
