import type { Step } from '../changes/send';
import { valueProblem } from '../conventions/checks';
import { GLOBAL } from '../conventions/namespaces';
import { effectiveOf, limitNamed } from '../conventions/retention';
import { holdsToken } from '../conventions/secrets';
import { CliError } from '../errors';
import type { Snapshot } from '../nodeget/snapshot';
import type { Rows } from '../nodeget/tables';
import { type Cutoff, findCutoffs, type Keep } from './cutoffs';

/** What a purge does with one set of rows. Only a `planned` one has anything sent for it. */
export interface Purge extends Rows, Keep, Cutoff, Step {
  /** Why it is skipped. */
  reason?: string;
  /** The limit that applies is invalid. */
  invalid?: boolean;
  deleted?: number;
}

export interface PurgeRule {
  olderThan?: number;
  maxRecords?: number;
}

function purgeFor(snapshot: Snapshot, rows: Rows, { olderThan, maxRecords }: PurgeRule): Purge {
  if (olderThan !== undefined) return { ...rows, window: olderThan, maxRecords, status: 'planned' };
  const limit = limitNamed(rows.table.name);
  const own = rows.uuid === undefined ? undefined : snapshot.need(rows.uuid, limit.key);
  const { effective, invalid, source } = effectiveOf(
    limit,
    own === undefined ? snapshot.need(GLOBAL, limit.key) : undefined,
    own,
  );
  if (invalid !== undefined) {
    const problem = valueProblem(limit.type, { value: invalid }, holdsToken(invalid));
    const reason = `${source === 'agent' ? rows.uuid : GLOBAL}/${limit.key}: ${problem}`;
    return { ...rows, status: 'skipped', invalid: true, reason };
  }
  if (effective === null && maxRecords === undefined)
    return { ...rows, status: 'skipped', reason: 'no limit' };
  return { ...rows, window: effective ?? undefined, maxRecords, status: 'planned' };
}

/** The js-result calls pass over the workers that a token has no right to, and say that all went well. */
async function assertJsResultRights(snapshot: Snapshot): Promise<void> {
  const { grants } = await snapshot.client.identity();
  const lacking = ['read', 'delete'].find(
    (action) => grants && !grants.allows('js_result', action),
  );
  if (lacking)
    throw new CliError(
      'denied',
      `This token may not ${lacking} every worker's js-result rows.`,
      'Leave that table out with --only.',
    );
}

export async function planPurge(
  snapshot: Snapshot,
  sets: Rows[],
  rule: PurgeRule,
): Promise<Purge[]> {
  const purges = sets.map((rows) => purgeFor(snapshot, rows, rule));
  const planned = purges.filter(({ status }) => status === 'planned');
  if (planned.some(({ table }) => table.area === 'js_result')) await assertJsResultRights(snapshot);
  const cutoffs = await findCutoffs(snapshot.client, planned, Date.now());
  for (const [i, purge] of planned.entries()) {
    Object.assign(purge, cutoffs[i]);
    if (purge.keepFrom !== undefined) continue;
    purge.status = 'skipped';
    purge.reason = purge.newest === undefined ? 'no rows' : 'every row is within the limit';
  }
  return purges;
}
