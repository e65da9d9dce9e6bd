import { FIELD } from '../../core/conventions/catalogue';
import { usageError } from '../../core/errors';
import { type Intent, set } from '../../plan/model';
import { type Agent, labelOf } from './agent';
import type { Fleet } from './fleet';
import { msg } from './messages';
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
  if (index < 0) throw usageError(msg.notAnotherAgent({ name }));
  return before === undefined ? index + 1 : index;
}

/** The fewest changes of order that put an agent in its place, tied with neither neighbour. */
export function moveIntents(fleet: Fleet, name: string, place: Place): Intent[] {
  const agent = fleet.find(name);
  const others = sortAgents(fleet.agents, fleet.now).filter(({ uuid }) => uuid !== agent.uuid);
  const index = indexOf(fleet, others, place);
  const unplaced = others.filter((other) => Number.isNaN(orderOf(fleet, other)));
  if (unplaced.length > 0) {
    throw usageError(msg.orderNotNumber({ names: unplaced.map(labelOf) }), msg.fixOrder);
  }
  const orders = others.map((other) => orderOf(fleet, other));
  const values = placed(orders.slice(0, index), orderOf(fleet, agent), orders.slice(index));
  if (!values) throw usageError(msg.ordersTooLarge, msg.useSmallerOrders);
  return [...others.slice(0, index), agent, ...others.slice(index)].flatMap((each, i) => {
    const value = values[i] as number;
    return value === orderOf(fleet, each) ? [] : set(each.uuid, key, { value });
  });
}
