import { unique } from '../../core/values/collections';
import { namespaceExists } from '../../plan/apply';
import type { Intent } from '../../plan/model';
import { NoSuchNamespace } from '../../server/read-errors';
import type { Handler } from '../define';
import { carryOut } from '../writing/carry-out';
import { prepare } from '../writing/prepare';
import { msg } from './messages';
import type * as commands from './ns';

function intentsFor(op: 'create-namespace' | 'delete-namespace', names: string[]): Intent[] {
  return unique(names).map((namespace) => ({ op, namespace }));
}

export const create: Handler<typeof commands.create> = async (session, input) => {
  const snapshot = await session.snapshot();
  const made = await prepare(session, snapshot, intentsFor('create-namespace', input.name), input, {
    needsNewNamespaces: !input.ifAbsent,
  });
  const existing = input.name.find((name) => snapshot.exists(name));
  if (existing !== undefined && !input.ifAbsent) throw namespaceExists(existing);

  return carryOut(session, made, input, {
    rerun: () => msg.finishCreating,
  });
};

export const remove: Handler<typeof commands.remove> = async (session, input) => {
  const snapshot = await session.snapshot();
  const made = await prepare(session, snapshot, intentsFor('delete-namespace', input.name), input);
  const missing = input.name.find((name) => snapshot.exists(name) === false);
  if (missing !== undefined) throw new NoSuchNamespace(missing);
  return carryOut(session, made, input, {
    rerun: () => msg.finishDeleting,
  });
};
