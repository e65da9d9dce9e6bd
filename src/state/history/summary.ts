import { FIELDS, LIMITS, ruleFor } from '../../core/conventions/catalogue';
import { isUuid } from '../../core/conventions/namespaces';
import type { Secrets } from '../../core/conventions/secrets';
import { plural, showName } from '../../core/values/text';
import { type Change, pathOf } from '../../plan/model';
import { mayHaveChanged } from '../../plan/steps';
import { masked, memberInBrief, sideInWords } from '../../plan/view';
import type { Entry } from './entry';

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

/** What an entry changed, in one line: `oslo-1: price 4.99 → 6`. */
export function summaryOf({ changes, names }: Entry, secrets: Secrets): string {
  const made = changes.filter(mayHaveChanged);
  const first = made.find(({ key }) => key !== undefined) ?? made[0];
  if (!first) return 'no keys';
  const { namespace } = first;
  const where = isUuid(namespace) ? (names?.[namespace] ?? namespace.slice(0, 8)) : namespace;
  const others = made.filter(
    (each) => each !== first && (each.op !== 'create-namespace' || first.key === undefined),
  );
  const more = others.length > 0 ? `, and ${plural(others.length, 'more change')}` : '';
  return `${pathOf({ namespace: where })}: ${changeInWords(masked(first, secrets))}${more}`;
}
