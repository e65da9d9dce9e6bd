import { isUuid } from '../../core/conventions/namespaces';
import { usageError } from '../../core/errors';
import type { View } from '../../core/view';
import { setBackRisks } from '../../features/fleet/expiry-risk';
import { deletedAgents } from '../../features/manifests/agents';
import type { Manifest } from '../../features/manifests/manifest';
import {
  assertSameAddress,
  assertSameUuid,
  intentsOf,
  reviewedPlan,
} from '../../features/saved-plans/check';
import { checkedPlan } from '../../features/saved-plans/format';
import { msg } from '../../features/saved-plans/messages';
import type { Session } from '../session';
import { longFlag } from '../tree';
import { carryOut } from '../writing/carry-out';
import { prepare } from '../writing/prepare';
import type { apply } from './apply';
import { exposureNotes } from './files';
import { CHOOSING } from './options';

type Input = NonNullable<typeof apply.input>;

/** Makes the changes of a saved plan and no others. The review has approved its risks. */
export async function applySaved(
  session: Session,
  { name, data }: NonNullable<Manifest['savedPlan']>,
  input: Input,
): Promise<View> {
  const flag = CHOOSING.map(longFlag).find((each) => Reflect.get(input, each.slice(2)));
  if (flag) throw usageError(msg.fixedChanges({ flag }), msg.giveToPlan({ flag }));
  const saved = checkedPlan(data, name);
  assertSameAddress(saved, await session.client());
  const intents = intentsOf(saved, name, session.surroundings.env, session.secrets);
  const snapshot = await session.snapshot();
  const [fresh, retired] = await Promise.all([
    prepare(session, snapshot, intents, input, {
      create: true,
      reliesOn: saved.relies_on?.map(({ namespace, key }) => ({ op: 'set', namespace, key })),
      risks: (changes) => setBackRisks(snapshot, changes),
    }),
    intents.some(({ namespace }) => isUuid(namespace))
      ? deletedAgents(snapshot.client)
      : new Set<string>(),
    assertSameUuid(saved, snapshot.client),
  ]);
  fresh.notes.push(...exposureNotes(intents));
  return carryOut(session, reviewedPlan(fresh, saved, snapshot, retired), { ...input, yes: true });
}
