import type { TypedRule } from '../../core/conventions/catalogue';
import { readChecked } from '../../core/conventions/checks';
import { GLOBAL } from '../../core/conventions/namespaces';
import { isConflict, limitNamed } from '../../core/conventions/retention';
import { usageError } from '../../core/errors';
import type { View } from '../../core/view';
import { assertNoStrayFlags, isSelecting, type Selection } from '../../features/fleet/select';
import { type Intent, remove, set as setTo } from '../../plan/model';
import type { Handler } from '../define';
import { selectToChange } from '../selecting';
import type { Session } from '../session';
import { planForAgents } from '../writing/agent-plan';
import { carryOut, write } from '../writing/carry-out';
import type { WriteOptions } from '../writing/prepare';
import type * as commands from './limits';
import { msg } from './messages';

async function change(
  session: Session,
  input: Selection & WriteOptions,
  rule: TypedRule,
  intentFor: (namespace: string) => Intent,
): Promise<View> {
  assertNoStrayFlags(input);
  if (!isSelecting(input)) return write(session, [intentFor(GLOBAL)], input, { create: true });

  const { fleet, agents } = await selectToChange(session, input, { withLimits: true });
  const plan = await planForAgents(
    session,
    fleet,
    { intents: agents.map(({ uuid }) => intentFor(uuid)) },
    input,
  );
  const global = fleet.snapshot.values(GLOBAL).get(rule.key);
  if (plan.changes.some(({ after }) => isConflict({ global, agent: after }))) {
    plan.notes.push(msg.globalSetsToo({ limit: rule.name }));
  }
  return carryOut(session, plan, input);
}

export const set: Handler<typeof commands.set> = (session, input) => {
  const rule = limitNamed(input.name);
  if (rule.homeOnly && isSelecting(input) && input.validate !== false) {
    throw usageError(msg.globalOnly({ key: rule.key }), msg.dropSelection);
  }
  const reading = readChecked(rule, input.duration, input.validate);
  return change(session, input, rule, (namespace) => setTo(namespace, rule.key, reading));
};

export const unset: Handler<typeof commands.unset> = (session, input) => {
  const rule = limitNamed(input.name);
  return change(session, input, rule, (namespace) => remove(namespace, rule.key));
};
