import {
  BILL_KEYS,
  BILLING_DAY,
  FIELD,
  isAgentField,
  LIMIT_PREFIX,
  METADATA_PREFIX,
} from '../../core/conventions/catalogue';
import { usageError } from '../../core/errors';
import { bare, type Json } from '../../core/values/json';
import { agentLimit } from '../../plan/limits';
import { type SetIntent, set } from '../../plan/model';
import { deniedRead } from '../../server/read-errors';
import type { Agent } from './agent';
import { expiryWriter } from './expiry';
import type { Fleet } from './fleet';
import { msg } from './messages';

/** What the dashboard gives a new agent, and what readers take an absent part of a bill for. */
const BLANK_BILL = new Map<string, Json>([
  [FIELD.price.key, 0],
  [FIELD.unit.key, '$'],
  [FIELD.cycle.key, FIELD.cycle.fallback as number],
]);

/** What belongs to a rental and not to the role of the machine, with the keys that follow from it. */
const RENTAL: { keys: readonly string[]; followers?: string[] }[] = [
  { keys: BILL_KEYS },
  { keys: [FIELD.expiry.key], followers: [BILLING_DAY.key] },
  { keys: [FIELD.provider.key] },
  { keys: [FIELD.region.key], followers: [FIELD.latitude.key, FIELD.longitude.key] },
];

/** Whether the agent has a value there that is no placeholder of the dashboard's. */
function hasOwn({ values }: Agent, key: string): boolean {
  const text = bare(values.get(key) ?? '');
  return text !== '' && text !== bare(BLANK_BILL.get(key) ?? '');
}

/**
 * The values to copy. The no-renew mark is about one machine, and never goes. A bill goes whole:
 * a part that it lacks is written out where the other agent has one. A currency or cycle without a
 * price is no bill, so it never touches the other's price.
 */
function carriedValues({ snapshot }: Fleet, from: Agent, to: Agent): [string, Json][] {
  const carried = snapshot
    .exactEntries(from.uuid)
    .filter(([key]) => key !== FIELD.noRenew.key && (isAgentField(key) || agentLimit(key)));
  const mayHold = (key: string): boolean => snapshot.get(to.uuid, key) !== undefined;
  if (!from.values.has(FIELD.price.key))
    return carried.filter(([key]) => !(BILL_KEYS.includes(key) && mayHold(FIELD.price.key)));
  return [...carried, ...[...BLANK_BILL].filter(([key]) => !from.values.has(key) && mayHold(key))];
}

/**
 * What gives one agent another's metadata, private keys and limits. The fleet was loaded with
 * limits.
 */
export async function copyIntents(fleet: Fleet, from: Agent, to: Agent): Promise<SetIntent[]> {
  if (from.uuid === to.uuid) throw usageError(msg.sameAgent);
  if (
    ![METADATA_PREFIX, LIMIT_PREFIX].every((prefix) => fleet.snapshot.isComplete(from.uuid, prefix))
  ) {
    throw deniedRead(msg.deniedCopy({ uuid: from.uuid }));
  }
  const inStoredFormat = await expiryWriter(fleet, []);
  return carriedValues(fleet, from, to).map(([key, value]) =>
    set(to.uuid, key, {
      value: to.values.has(key) ? inStoredFormat(to, key, value) : value,
      deliberate: true,
    }),
  );
}

/** The same for a machine that takes another's place, and keeps what it has of its own rental. */
export async function handoverIntents(fleet: Fleet, from: Agent, to: Agent): Promise<SetIntent[]> {
  const kept = RENTAL.filter(({ keys }) => keys.some((key) => hasOwn(to, key))).flatMap(
    ({ keys, followers = [] }) => [...keys, ...followers],
  );
  return (await copyIntents(fleet, from, to)).filter(({ key }) => !kept.includes(key));
}
