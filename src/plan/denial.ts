import { CliError } from '../core/errors';
import { common, sentences } from '../core/messages';
import type { Client } from '../server/client';
import type { Grants } from '../server/permissions';
import { stepsOf } from './apply';
import { msg } from './messages';
import { type Change, type Plan, pathOf } from './model';

const MOST_LISTED = 20;

function isAllowed(grants: Grants, { op, namespace, key = '*' }: Change): boolean {
  // No limit grants this: it is the super token's alone.
  if (op === 'create-namespace') return false;
  return grants.allows('kv', op === 'set' ? 'write' : 'delete', { kv_namespace: namespace }, key);
}

/**
 * The error for a plan of which the server would take only a part, with each step's status set. The
 * token's limits came with the plan's first read, so this costs no round trip.
 */
export async function denialOf(plan: Plan, client: Client): Promise<CliError | undefined> {
  const { changes } = plan;
  if (changes.length === 0) return undefined;
  const { grants } = await client.identity();
  const denied = grants ? changes.filter((change) => !isAllowed(grants, change)) : [];
  if (denied.length === 0) return undefined;
  for (const step of stepsOf(plan)) step.status = 'skipped';
  for (const change of denied) {
    change.status = 'failed';
    change.error = msg.stepDenied;
  }

  const steps = denied.slice(0, MOST_LISTED).map((each) => ({ op: each.op, path: pathOf(each) }));
  const only = steps.length === 1 ? steps[0] : undefined;
  const lines = steps.map(msg.deniedStep);
  if (denied.length > MOST_LISTED)
    lines.push(common.andMore({ count: denied.length - MOST_LISTED }));
  return new CliError(
    'denied',
    sentences(
      only ? msg.mayNotDo(only) : msg.mayNotDoSome({ count: denied.length, total: changes.length }),
      common.nothingChanged,
    ),
    denied.some(({ op }) => op === 'create-namespace') ? msg.onlySuperCreates : msg.seePermissions,
    only ? [] : lines,
  );
}
