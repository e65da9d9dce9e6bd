import { daysUntil, formatDay } from '../../conventions/dates';
import { type Agent, expiryOf, labelOf } from '../../fleet/agent';
import { columnNamed } from '../../fleet/columns';
import { costsOf } from '../../fleet/costs';
import { sortAgents } from '../../fleet/sort';
import { agentAsJson, agentColumns, agentTable } from '../../fleet/view';
import { plural, someOf } from '../../values/text';
import type { Column, Part } from '../../view/model';
import type { Handler } from '../define';
import { selectAgents } from '../selecting';
import type * as commands from './cost';

const DUE_SHOWN = 10;
const DUE_IN_PIPE = ['uuid', 'name', 'expire_time', 'price', 'price_unit'];
const TOTAL_COLUMNS: Column[] = [
  { title: 'currency', least: 8 },
  ...['monthly', 'yearly', 'agents'].map((title) => ({ title, align: 'right' as const })),
];

function dueParts(due: Agent[], now: number): Part[] {
  // Those that expired long ago must not crowd out those that fall due next.
  const upcoming = due.filter((agent) => daysUntil(expiryOf(agent) as number, now) >= 0);
  const expired = due.slice(0, due.length - upcoming.length);
  const shown = [...expired.slice(-DUE_SHOWN), ...upcoming.slice(0, DUE_SHOWN)];
  return [
    agentTable(shown, ['name', 'id', 'cost', 'expires', 'due'], now, { mayDrop: true }),
    ...(shown.length < due.length
      ? [{ say: `… and ${due.length - shown.length} more: ngkv agent list --sort due` }]
      : []),
    ...(expired.length > 0 ? [{ say: 'Expired agents count as 0, as on the dashboard.' }] : []),
  ];
}

export const cost: Handler<typeof commands.cost> = async (session, input) => {
  const { fleet, agents } = await selectAgents(session, input, { reports: ['seen'] });
  const { now } = fleet;
  const { totals, uncounted } = costsOf(agents, now);
  const due = sortAgents(
    agents.filter((agent) => expiryOf(agent) !== undefined),
    now,
    columnNamed('due', []),
  );
  const unread = fleet.unread(agents).length;
  if (unread > 0)
    session.note(
      `The totals may miss ${plural(unread, 'agent')} whose metadata this token may not read in full.`,
    );
  if (uncounted.length > 0) {
    session.note(
      `Not counted, for an invalid price or cycle (see ngkv doctor): ${someOf(uncounted.map(labelOf))}`,
    );
  }

  const rows = totals.map((each) => [
    each.unit,
    each.monthly.toFixed(2),
    each.yearly.toFixed(2),
    String(each.agents),
  ]);
  const none = totals.length === 0 ? [{ say: 'No agent has a price.' }] : [];
  return {
    json: () => ({
      totals,
      due: due.map((agent) => {
        const time = expiryOf(agent) as number;
        return { ...agentAsJson(agent, now), date: formatDay(time), days: daysUntil(time, now) };
      }),
    }),
    parts: () => [
      ...none,
      { columns: TOTAL_COLUMNS, rows },
      { lines: rows.length > 0 && due.length > 0 ? [''] : [] },
      ...dueParts(due, now),
    ],
    // A pipe gets one list of rows, each of which says what it is.
    piped() {
      const columns = agentColumns(DUE_IN_PIPE, now);
      const dueRows = due.map((agent) => ['due', ...columns.map(({ cell }) => cell(agent))]);
      return [
        ...none,
        { columns: [], rows: [...rows.map((row) => ['total', ...row]), ...dueRows] },
      ];
    },
  };
};
