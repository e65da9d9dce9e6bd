import type { Context } from '../cli/context';
import { FIELD, METADATA_PREFIX } from '../conventions/catalogue';
import { daysUntil, formatDay } from '../conventions/dates';
import { expiryOf, labelOf, sortAgents } from '../fleet/agent';
import { costsOf } from '../fleet/costs';
import { type Selection, select } from '../fleet/select';
import { agentAsJson, agentColumns, printAgents } from '../fleet/view';
import { plural, shorten } from '../values/text';

const DUE_SHOWN = 10;

export async function cost(context: Context, selection: Selection): Promise<void> {
  const { out } = context;
  const { fleet, agents } = await select(context, selection);
  const { totals, uncounted } = costsOf(agents);
  const due = sortAgents(
    agents.filter((agent) => expiryOf(agent) !== undefined),
    [FIELD.expiry.key],
  );
  const unread = agents.filter(({ uuid }) => !fleet.snapshot.isComplete(uuid, METADATA_PREFIX)).length;
  if (unread > 0)
    out.warn(`The totals may miss ${plural(unread, 'agent')} whose metadata this token may not read in full.`);
  if (uncounted.length > 0) {
    out.warn(
      `Not counted, for an invalid price or cycle (see ngkv doctor): ${shorten(uncounted.map(labelOf).join(', '), 300)}`,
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
  await out.table(
    [
      { title: 'currency', least: 8 },
      ...['monthly', 'yearly', 'agents'].map((title) => ({ title, align: 'right' as const })),
    ],
    totals.map(({ unit, monthly, yearly, agents: count }) => [
      unit,
      monthly.toFixed(2),
      yearly.toFixed(2),
      String(count),
    ]),
  );
  if (due.length === 0) return;
  out.write('\n');
  // Those that expired long ago must not crowd out those that fall due next.
  const upcoming = due.filter((agent) => daysUntil(expiryOf(agent) as number) >= 0);
  const shown = [...due.slice(0, due.length - upcoming.length).slice(-DUE_SHOWN), ...upcoming.slice(0, DUE_SHOWN)];
  await printAgents(out, shown, agentColumns(out, [], ['name', 'id', 'cost', 'expires', 'due'], true));
  if (shown.length < due.length) out.note(`… and ${due.length - shown.length} more: ngkv agent list --sort due`);
}
