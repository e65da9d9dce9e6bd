import { CliError } from '../core/errors';
import { plural } from '../core/values/text';
import type { Grants } from '../server/permissions';
import { stepsOf } from './apply';
import { type Change, type Plan, pathOf } from './model';

const VERBS = {
  set: 'write',
  delete: 'delete',
  'create-namespace': 'create the namespace',
  'delete-namespace': 'delete the namespace',
};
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
export async function denialOf(plan: Plan): Promise<CliError | undefined> {
  const { snapshot, changes } = plan;
  if (changes.length === 0) return undefined;
  const { grants } = await snapshot.client.identity();
  const denied = grants ? changes.filter((change) => !isAllowed(grants, change)) : [];
  if (denied.length === 0) return undefined;
  for (const step of stepsOf(plan)) step.status = 'skipped';
  for (const change of denied) {
    change.status = 'failed';
    change.error = 'This token may not do it.';
  }

  const lines = denied
    .slice(0, MOST_LISTED)
    .map((change) => `${VERBS[change.op]} ${pathOf(change)}`);
  const isOne = denied.length === 1;
  const what = isOne ? lines[0] : `make ${denied.length} of ${plural(changes.length, 'change')}`;
  if (denied.length > MOST_LISTED) lines.push(`… and ${denied.length - MOST_LISTED} more`);
  return new CliError(
    'denied',
    `This token may not ${what}. Nothing was changed.`,
    denied.some(({ op }) => op === 'create-namespace')
      ? 'Only the super token creates a namespace. See what this one may do: ngkv status'
      : 'See what it may do: ngkv status',
    isOne ? [] : lines,
  );
}
