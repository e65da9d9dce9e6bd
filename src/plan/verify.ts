import { CliError } from '../core/errors';
import { sameValue } from '../core/values/json';
import type { Client } from '../server/client';
import { Snapshot } from '../server/snapshot';
import { msg } from './messages';
import { type Change, pathOf } from './model';
import { stateOf } from './plan';
import type { Discovery } from './send';

/** What the server holds now of the thing that a change touches. */
type Finding = 'before' | 'after' | 'other' | 'unsure';

function findingOf(change: Change, fresh: Snapshot): Finding {
  if (change.key === undefined && fresh.exists(change.namespace) === false) return 'after';
  const { before: now, before_unknown } = stateOf(fresh, change);
  if (change.key !== undefined && (before_unknown || change.before_unknown)) return 'unsure';
  if (change.key !== undefined && sameValue(now, change.after)) return 'after';
  return sameValue(now, change.before) ? 'before' : 'other';
}

/** Reads again what these sets and deletes touch. A failed read gives each its error. */
async function readAgain(
  client: Client,
  changes: Change[],
): Promise<Map<Change, Finding | CliError>> {
  const fresh = new Snapshot(client);
  const keys = changes.flatMap(({ namespace, key }) =>
    key === undefined ? [] : { namespace, key },
  );
  const whole = changes.flatMap(({ namespace, key }) =>
    key === undefined ? { namespace, prefix: '' } : [],
  );
  try {
    await Promise.all([fresh.loadKeys(keys), fresh.loadWhatCanBe(whole)]);
  } catch (error) {
    if (error instanceof CliError) return new Map(changes.map((change) => [change, error]));
    throw error;
  }
  return new Map(changes.map((change) => [change, findingOf(change, fresh)]));
}

/** A write whose answer was lost is sent again only where it would destroy nothing newer. */
export async function afterLostAnswer(client: Client, changes: Change[]): Promise<Discovery[]> {
  const found = await readAgain(client, changes);
  // Our own write, landing in the middle of a read, looks like someone else's `null`. Only those
  // keys are read again, since the next of our writes may land in the middle of that read.
  const doubted = changes.filter((change) => found.get(change) === 'other');
  for (const [change, finding] of await readAgain(client, doubted)) found.set(change, finding);
  return [...found].map(([change, finding]) => {
    if (finding instanceof CliError) return finding;
    if (finding === 'other')
      return new CliError('refused', msg.notSentAgain({ path: pathOf(change) }), msg.lookFirst);
    if (finding === 'unsure')
      return new CliError(
        'server',
        msg.cannotCheck({ path: pathOf(change) }),
        msg.couldReplaceNewer,
      );
    return finding === 'after' ? 'applied' : 'due';
  });
}

/** Why the source of a move must stay: it was written to while the copy was being made. */
export async function whyKeep(client: Client, deletes: Change[]): Promise<CliError | undefined> {
  for (const [change, finding] of await readAgain(client, deletes)) {
    if (finding instanceof CliError) return finding;
    if (finding === 'other')
      return new CliError('refused', msg.notDeleted({ path: pathOf(change) }), msg.lookFirst);
  }
  return undefined;
}
