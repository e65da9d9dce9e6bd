import { FIELD } from '../conventions/catalogue';
import { addMonths, expiryTime, formatDay, LAST_TIMESTAMP, startOfDay } from '../conventions/dates';
import { DAY } from '../conventions/durations';
import { valueInWords } from '../conventions/values';
import { CliError, usageError } from '../errors';
import { HIDDEN, type Snapshot } from '../nodeget/snapshot';
import type { Json } from '../values/json';
import type { Agent } from './agent';
import type { Fleet } from './fleet';

export type ExpiryForm = 'ms' | 'date';
/** The value to store under one of an agent's keys. Any but the expiry passes through. */
export type ExpiryWriter = (agent: Agent, key: string, value: Json) => Json;

const { key } = FIELD.expiry;

function formOf(value: Json | undefined): ExpiryForm | undefined {
  return typeof value === 'string' ? 'date' : typeof value === 'number' ? 'ms' : undefined;
}

/** Milliseconds only where every dated agent holds them, since the official dashboard and theme read only text. */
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
  if (needsOthers) await fleet.readAlso(fleet.agents.map(({ uuid }) => uuid));
  const usual = usualForm(fleet);
  return ({ uuid, values }, target, value) => {
    const time = target === key ? expiryTime(value) : undefined;
    if (time === undefined) return value;
    if (!forced && fleet.snapshot.get(uuid, key) === HIDDEN) {
      const message = `This token may not read ${uuid}/${key}, so ngkv cannot keep its form.`;
      throw new CliError(
        'denied',
        message,
        'Add --expire-format date, which the dashboard reads, or --expire-format ms.',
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

/** The agent's expiry after a renewal, as a timestamp. One with no date starts from today. */
export function renewed(
  snapshot: Snapshot,
  { uuid }: Agent,
  by: { cycles: number; months?: number },
): number {
  const stored = snapshot.need(uuid, key) ?? '';
  const start = stored === '' ? startOfDay(snapshot.client.now()) : expiryTime(stored);
  if (start === undefined)
    throw usageError(
      `its expiry, ${valueInWords(undefined, stored)}, is no date.`,
      'Set it with `agent meta set --expires`.',
    );

  const cycle = by.months
    ? 1
    : (snapshot.need(uuid, FIELD.cycle.key) ?? (FIELD.cycle.fallback as number));
  if (!FIELD.cycle.type.isValid(cycle)) {
    throw usageError(
      `its cycle, ${valueInWords(undefined, cycle)}, is not ${FIELD.cycle.type.rule}.`,
      'Set it with `agent meta set --price-cycle`.',
    );
  }
  const time = by.months
    ? addMonths(start, by.months)
    : start + by.cycles * (cycle as number) * DAY;
  if (!(time <= LAST_TIMESTAMP)) throw usageError('that would be after the year 9999.');
  return time;
}
