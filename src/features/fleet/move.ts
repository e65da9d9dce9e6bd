import { FIELD } from '../../core/conventions/catalogue';
import { usageError } from '../../core/errors';
import { quote, someOf } from '../../core/values/text';
import { type Intent, set } from '../../plan/model';
import { type Agent, labelOf } from './agent';
import type { Fleet } from './fleet';
import { placed } from './order';
import { sortAgents } from './sort';

/** Exactly one of these. */
export interface Place {
  before?: string;
  after?: string;
  first?: boolean;
  last?: boolean;
}

const { key, type, fallback = 0 } = FIELD.order;

/** NaN for a value that is no number. */
function orderOf({ snapshot }: Fleet, { uuid }: Agent): number {
  const value = snapshot.need(uuid, key) ?? fallback;
  return type.isValid(value) ? Number(value) : Number.NaN;
}

/** How many of the others come before the place. */
function indexOf(fleet: Fleet, others: Agent[], { before, after, first }: Place): number {
  const name = before ?? after;
  if (name === undefined) return first ? 0 : others.length;
  const { uuid } = fleet.find(name);
  const index = others.findIndex((other) => other.uuid === uuid);
  if (index < 0) throw usageError(`${quote(name)} is not another agent in the list.`);
  return before === undefined ? index + 1 : index;
}

/** The fewest changes of order that put an agent in its place, tied with neither neighbour. */
export function moveIntents(fleet: Fleet, name: string, place: Place): Intent[] {
  const agent = fleet.find(name);
  const others = sortAgents(fleet.agents, fleet.now).filter(({ uuid }) => uuid !== agent.uuid);
  const index = indexOf(fleet, others, place);
  const unplaced = others.filter((other) => Number.isNaN(orderOf(fleet, other)));
  if (unplaced.length > 0) {
    throw usageError(
      `The list has no certain order, since the order of ${someOf(unplaced.map(labelOf))} is no number.`,
      'Mend it with `ngkv doctor --fix`, or with `ngkv agent set AGENT --order N`.',
    );
  }
  const orders = others.map((other) => orderOf(fleet, other));
  const values = placed(orders.slice(0, index), orderOf(fleet, agent), orders.slice(index));
  if (!values) {
    const hint = 'Give its neighbours smaller ones: ngkv agent set AGENT --order N';
    throw usageError('The orders are too large to tell apart.', hint);
  }
  return [...others.slice(0, index), agent, ...others.slice(index)].flatMap((each, i) => {
    const value = values[i] as number;
    return value === orderOf(fleet, each) ? [] : set(each.uuid, key, { value });
  });
}
