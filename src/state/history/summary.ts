import { FIELDS, LIMITS, ruleFor } from '../../core/conventions/catalogue';
import { isUuid } from '../../core/conventions/namespaces';
import type { Secrets } from '../../core/conventions/secrets';
import { plural, showName } from '../../core/values/text';
import { type Change, pathOf } from '../../plan/model';
import { mayHaveChanged } from '../../plan/steps';
import { masked, memberInBrief, sideInWords } from '../../plan/view';
import type { Entry, RecordedStep } from './entry';

const SIDE = 24;

function keyInWords(namespace: string, key: string): string {
  const rule = ruleFor(namespace, key);
  const field = FIELDS.find((each) => each === rule)?.flag;
  const limit = LIMITS.find((each) => each === rule)?.name;
  return field ?? (limit ? `${limit} limit` : showName(key));
}

function changeInWords(change: Change): string {
  const { op, namespace, key, before, after } = change;
  if (key === undefined) return op === 'create-namespace' ? 'created' : 'deleted';
  const name = keyInWords(namespace, key);
  if (after === undefined) return `${name} deleted`;
  const member = memberInBrief(change, SIDE);
  if (member) return `${name} ${member}`;
  const from = before === undefined ? '' : `${sideInWords(change, before, SIDE)} `;
  return `${name} ${from}→ ${sideInWords(change, after, SIDE)}`;
}

const ACTIONS: Record<string, (target: string) => string> = {
  'create-token': (name) => `created the token ${name}`,
  'update-token': (key) => `changed the token ${key}`,
  'delete-token': (key) => `deleted the token ${key}`,
  'enable-cron': (name) => `turned on the cron ${name}`,
  'disable-cron': (name) => `turned off the cron ${name}`,
  'edit-cron': (name) => `changed the cron ${name}`,
  'delete-agent': (uuid) => `marked the agent ${uuid} as deleted`,
  'delete-rows': (rows) => `deleted rows: ${rows}`,
};

function stepInWords({ op, target, status }: RecordedStep): string {
  const words = Object.hasOwn(ACTIONS, op) ? ACTIONS[op]?.(target) : undefined;
  return `${words ?? `${op} ${target}`}${status === 'unknown' ? ' (outcome unknown)' : ''}`;
}

/** What an entry did that `undo` cannot take back: `created the token ci`. */
export function stepsInWords({ steps = [] }: Entry): string[] {
  return steps.filter(mayHaveChanged).map(stepInWords);
}

/** The same in one line; `undefined` if the entry did nothing of the kind. */
export function stepsInBrief(entry: Entry): string | undefined {
  const [first, ...others] = stepsInWords(entry);
  return others.length > 0 ? `${first}, and ${plural(others.length, 'more step')}` : first;
}

/** What an entry changed, in one line: `oslo-1: price 4.99 → 6`. */
export function summaryOf(entry: Entry, secrets: Secrets): string {
  const { changes, names } = entry;
  const made = changes.filter(mayHaveChanged);
  const first = made.find(({ key }) => key !== undefined) ?? made[0];
  if (!first) return stepsInBrief(entry) ?? 'no keys';
  const { namespace } = first;
  const where = isUuid(namespace) ? (names?.[namespace] ?? namespace.slice(0, 8)) : namespace;
  const others = made.filter(
    (each) => each !== first && (each.op !== 'create-namespace' || first.key === undefined),
  );
  const more = others.length > 0 ? `, and ${plural(others.length, 'more change')}` : '';
  return `${pathOf({ namespace: where })}: ${changeInWords(masked(first, secrets))}${more}`;
}
