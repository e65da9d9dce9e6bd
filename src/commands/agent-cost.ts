import type { Context } from '../cli/context';
import { FIELD } from '../conventions/catalogue';
import { daysUntil, formatDay } from '../conventions/dates';
import { type Agent, expiryOf, labelOf, sortAgents } from '../fleet/agent';
import { costsOf } from '../fleet/costs';
import { type Selection, select } from '../fleet/select';
import { agentAsJson, agentColumns, printAgents } from '../fleet/view';
import type { Output } from '../terminal/output';
import { plural, shorten } from '../values/text';

const DUE_SHOWN = 10;
const DUE_IN_PIPE = ['uuid', 'name', 'expire_time', 'price', 'price_unit'];

async function printDue(out: Output, due: Agent[]): Promise<void> {
  // Those that expired long ago must not crowd out those that fall due next.
  const upcoming = due.filter((agent) => daysUntil(expiryOf(agent) as number) >= 0);
  const shown = [
    ...due.slice(0, due.length - upcoming.length).slice(-DUE_SHOWN),
    ...upcoming.slice(0, DUE_SHOWN),
  ];
  await printAgents(
    out,
    shown,
    agentColumns(out, [], ['name', 'id', 'cost', 'expires', 'due'], true),
  );
  if (shown.length < due.length)
    out.note(`… and ${due.length - shown.length} more: ngkv agent list --sort due`);
}

export async function cost(context: Context, selection: Selection): Promise<void> {
  const { out } = context;
  const { fleet, agents } = await select(context, selection);
  const costs = costsOf(agents);
  const totals = costs.totals.map((total) => ({ ...total, unit: out.mask(total.unit) }));
  const due = sortAgents(
    agents.filter((agent) => expiryOf(agent) !== undefined),
    [FIELD.expiry.key],
  );
  const unread = fleet.unread(agents).length;
  if (unread > 0)
    out.warn(
      `The totals may miss ${plural(unread, 'agent')} whose metadata this token may not read in full.`,
    );
  if (costs.uncounted.length > 0) {
    out.warn(
      `Not counted, for an invalid price or cycle (see ngkv doctor): ${shorten(costs.uncounted.map(labelOf).join(', '), 300)}`,
    );
  }

  if (out.wantsJson) {
    const dated = due.map((agent) => {
      const time = expiryOf(agent) as number;
      return { ...agentAsJson(out, agent), date: formatDay(time), days: daysUntil(time) };
    });
    return out.json({ totals, due: dated });
  }
  if (totals.length === 0) out.note('No agent has a price.');
  const rows = totals.map(({ unit, monthly, yearly, agents: count }) => [
    unit,
    monthly.toFixed(2),
    yearly.toFixed(2),
    String(count),
  ]);
  if (!out.isTerminal) {
    // A pipe gets one list of rows, each of which says what it is.
    const columns = agentColumns(out, [], DUE_IN_PIPE, false);
    return out.table(
      [],
      [
        ...rows.map((row) => ['total', ...row]),
        ...due.map((agent) => ['due', ...columns.map(({ cell }) => cell(agent))]),
      ],
    );
  }
  await out.table(
    [
      { title: 'currency', least: 8 },
      ...['monthly', 'yearly', 'agents'].map((title) => ({ title, align: 'right' as const })),
    ],
    rows,
  );
  if (rows.length > 0 && due.length > 0) out.write('\n');
  await printDue(out, due);
  if (due.some((agent) => daysUntil(expiryOf(agent) as number) < 0))
    out.note('Expired agents count as 0, as on the dashboard.');
}
