import { barePriceNotes } from '../../core/conventions/bare-prices';
import { BILL_KEYS } from '../../core/conventions/catalogue';
import { groupBy } from '../../core/values/collections';
import type { Fleet } from '../../features/fleet/fleet';
import type { AgentIntents } from '../../features/fleet/intents';
import type { Change, Plan } from '../../plan/model';
import { stateOf } from '../../plan/plan';
import { manyAgents } from '../../plan/risks';
import type { Snapshot } from '../../server/snapshot';
import type { Session } from '../session';
import { prepare, type WriteOptions } from './prepare';

/** Price, currency and cycle are one bill, so a change to one of them relies on the others. */
function restOfBills(changes: Change[], snapshot: Snapshot): Change[] {
  const toBills = changes.filter(({ key = '' }) => BILL_KEYS.includes(key));
  return [...groupBy(toBills, ({ namespace }) => namespace)].flatMap(([namespace, own]) =>
    BILL_KEYS.filter((key) => !own.some((each) => each.key === key)).flatMap((key) => {
      const { before, before_unknown } = stateOf(snapshot, { op: 'set', namespace, key });
      if (before_unknown) return [];
      return { op: 'set', namespace, key, before, after: before, status: 'planned' } as const;
    }),
  );
}

/**
 * A plan as `agent` and `limits` commands make it: it creates namespaces, and a change to many is a
 * risk.
 */
export async function planForAgents(
  session: Session,
  { snapshot }: Fleet,
  { intents, problems }: AgentIntents,
  options: WriteOptions,
): Promise<Plan> {
  const made = await prepare(session, snapshot, intents, options, {
    create: true,
    problems,
    risks: manyAgents,
  });
  const notes = barePriceNotes(made.changes, (uuid, key) => snapshot.get(uuid, key));
  return {
    ...made,
    restsOn: restOfBills(made.changes, snapshot),
    notes: [...made.notes, ...notes],
  };
}
