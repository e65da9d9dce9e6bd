import { FIELD } from '../../core/conventions/catalogue';
import { expiryTime, formatDay, startOfDay } from '../../core/conventions/dates';
import { CliError } from '../../core/errors';
import type { Json } from '../../core/values/json';
import { HIDDEN } from '../../server/snapshot';
import type { Agent } from './agent';
import type { Fleet } from './fleet';
import { msg } from './messages';

export type ExpiryForm = 'ms' | 'date';
/** The value to store under one of an agent's keys. Any but the expiry passes through. */
export type ExpiryWriter = (agent: Agent, key: string, value: Json) => Json;

const { key } = FIELD.expiry;

function formOf(value: Json | undefined): ExpiryForm | undefined {
  return typeof value === 'string' ? 'date' : typeof value === 'number' ? 'ms' : undefined;
}

/**
 * Milliseconds only where every dated agent holds them, since the official dashboard and theme read
 * only text.
 */
function usualForm({ agents, snapshot }: Fleet): ExpiryForm {
  const dates = agents
    .map(({ uuid }) => snapshot.get(uuid, key))
    .filter((value) => value === HIDDEN || expiryTime(value));
  return dates.length > 0 && dates.every((value) => typeof value === 'number') ? 'ms' : 'date';
}

/** Puts dates in the form that the agent already uses, or else the server's usual one. */
export async function expiryWriter(
  fleet: Fleet,
  agents: Agent[],
  forced?: ExpiryForm,
): Promise<ExpiryWriter> {
  const needsOthers = !forced && agents.some(({ values }) => !formOf(values.get(key)));
  if (needsOthers) await fleet.readAll();
  const usual = usualForm(fleet);
  return ({ uuid, values }, target, value) => {
    const time = target === key ? expiryTime(value) : undefined;
    if (time === undefined) return value;
    if (!forced && fleet.snapshot.get(uuid, key) === HIDDEN) {
      throw new CliError(
        'denied',
        msg.expiryFormDenied({ path: `${uuid}/${key}` }),
        msg.chooseExpiryForm,
      );
    }
    const stored = values.get(key);
    if ((forced ?? formOf(stored) ?? usual) === 'date') return formatDay(time);
    // A day that is already stored, with a time of day, is not a change.
    const isStored =
      typeof value === 'string' && typeof stored === 'number' && startOfDay(stored) === time;
    return isStored && expiryTime(stored) ? stored : time;
  };
}
