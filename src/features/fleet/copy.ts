import { isAgentField, LIMIT_PREFIX, METADATA_PREFIX } from '../../core/conventions/catalogue';
import { usageError } from '../../core/errors';
import { agentLimit } from '../../plan/limits';
import { type Intent, set } from '../../plan/model';
import { deniedRead } from '../../server/read-errors';
import type { Agent } from './agent';
import { expiryWriter } from './expiry';
import type { Fleet } from './fleet';

/**
 * What gives one agent another's metadata, private keys and limits. The fleet was loaded with
 * limits.
 */
export async function copyIntents(fleet: Fleet, from: Agent, to: Agent): Promise<Intent[]> {
  if (from.uuid === to.uuid) throw usageError('Both name the same agent.');
  if (
    ![METADATA_PREFIX, LIMIT_PREFIX].every((prefix) => fleet.snapshot.isComplete(from.uuid, prefix))
  ) {
    throw deniedRead(`all the metadata and limits of ${from.uuid}`);
  }
  const carried = fleet.snapshot
    .exactEntries(from.uuid)
    .filter(([key]) => isAgentField(key) || agentLimit(key));
  const inForm = await expiryWriter(fleet, []);
  return carried.map(([key, value]) =>
    set(to.uuid, key, {
      value: to.values.has(key) ? inForm(to, key, value) : value,
      deliberate: true,
    }),
  );
}
