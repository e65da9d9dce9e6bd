import { daysUntil, formatDay } from '../../core/conventions/dates';
import type { Part, Row } from '../../core/view';
import { type Agent, expiryOf, isLetGo } from '../fleet/agent';
import { DUE } from '../fleet/columns';
import { sortAgents } from '../fleet/sort';
import { agentAsJson, agentColumns, agentTable } from '../fleet/view';
import { msg } from './messages';

/** Few enough to share a screen of 24 lines with the totals. */
const SHOWN = { overdue: 3, upcoming: 8 };
const FOR_TERMINAL = ['name', 'id', 'cost', 'expires', 'due'];
const FOR_PIPE = ['uuid', 'name', 'expire_time', 'price', 'price_unit'];

/** Those that have an expiry date and are to be renewed, soonest first. */
export function byExpiry(agents: readonly Agent[], now: number): Agent[] {
  const dated = agents.filter((agent) => expiryOf(agent) !== undefined && !isLetGo(agent));
  return sortAgents(dated, now, DUE);
}

/** What falls due next, which those that expired long ago must not crowd out. */
export function dueParts(due: Agent[], now: number): Part[] {
  if (due.length === 0) return [];
  const overdue = due.filter((agent) => daysUntil(expiryOf(agent) as number, now) < 0).length;
  const shown = due.slice(Math.max(0, overdue - SHOWN.overdue), overdue + SHOWN.upcoming);
  const more = due.length - shown.length;
  return [
    agentTable(shown, FOR_TERMINAL, now, { mayDrop: true, among: due }),
    { lines: more > 0 ? [msg.moreDue({ count: more }), ''] : [''] },
  ];
}

export function dueRows(due: Agent[], now: number): Row[] {
  const columns = agentColumns(FOR_PIPE, now);
  return due.map((agent) => columns.map(({ cell }) => cell(agent)));
}

export function dueAsJson(due: Agent[], now: number): unknown[] {
  return due.map((agent) => {
    const time = expiryOf(agent) as number;
    return { ...agentAsJson(agent, now), date: formatDay(time), days: daysUntil(time, now) };
  });
}
