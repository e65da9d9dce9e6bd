import { sameValue } from '../../core/values/json';
import type { View } from '../../core/view';
import { exposureProblem, exposureRisk } from '../../features/keys/exposure';
import { msg } from '../../features/keys/messages';
import type { Transfer } from '../../features/keys/transfer';
import { msg as plan } from '../../plan/messages';
import type { Snapshot } from '../../server/snapshot';
import type { Session } from '../session';
import { carryOut } from '../writing/carry-out';
import { changedMeanwhile } from '../writing/commit';
import { prepare, type WriteOptions } from '../writing/prepare';
import { assertNoAgentsName } from './shared';

/** The course of every copy and move. `read` is called again after a question. */
export async function transfer(
  session: Session,
  read: (snapshot: Snapshot) => Promise<Transfer>,
  input: WriteOptions & { createNs?: boolean },
): Promise<View> {
  const snapshot = await session.snapshot();
  const { copies, intents, basis } = await session.progress(plan.reading, () => read(snapshot));
  const { secrets } = session;
  const fresh = copies.filter(
    ({ to, value }) => !sameValue(snapshot.exact(to.namespace, to.key), value),
  );
  const problems =
    input.validate === false ? [] : fresh.flatMap((copy) => exposureProblem(copy, secrets) ?? []);
  const made = await prepare(session, snapshot, intents, input, {
    create: input.createNs,
    problems,
    inOrder: true,
    risks: () => fresh.flatMap((copy) => exposureRisk(copy, secrets) ?? []),
  });
  await assertNoAgentsName(session, made);

  return carryOut(session, made, input, {
    idle: msg.alreadySame,
    async recheck(later) {
      if (!sameValue((await read(later)).basis, basis))
        throw changedMeanwhile(msg.changedMeanwhile);
    },
  });
}
