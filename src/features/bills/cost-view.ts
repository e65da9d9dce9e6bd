import type { Column, Part, Row, View } from '../../core/view';
import type { Agent } from '../fleet/agent';
import { tidy } from '../fleet/costs';
import { type Group, groupAsJson, groupCell } from '../fleet/groups';
import { msg as fleetMsg } from '../fleet/messages';
import { dueAsJson, dueParts, dueRows } from './due-view';
import { type Conversion, converted } from './exchange';
import { msg } from './messages';
import { formatAmount, type Sum } from './sums';
import { monthlySums, totalOf } from './totals';

export interface Costs {
  now: number;
  /** A month's cost in each currency. */
  sums: Sum[];
  due: Agent[];
  exchange?: Conversion;
  grouping?: { by: string; groups: Group[] };
}

const TOTAL_COLUMNS: Column[] = [
  { title: fleetMsg.columnTitle({ name: 'currency' }), least: 8 },
  ...['monthly', 'yearly', 'agents'].map((name) => ({
    title: fleetMsg.columnTitle({ name }),
    align: 'right' as const,
  })),
];

function totalRow({ unit, amount, agents }: Sum): Row {
  return [unit, formatAmount(amount), formatAmount(amount * 12), String(agents)];
}

/** One for each group and currency; in one currency, one for each group, dearest first. */
function groupSums({ grouping, exchange }: Costs): [Group, Sum][] {
  const all = (grouping?.groups ?? []).flatMap((group) => {
    const sums = monthlySums(group.agents);
    return (exchange ? [converted(sums, exchange)] : sums).map((sum): [Group, Sum] => [group, sum]);
  });
  return exchange ? all.sort(([, a], [, b]) => b.amount - a.amount) : all;
}

function exchangeAsJson(sums: Sum[], exchange: Conversion): Record<string, unknown> {
  const { unit, monthly, yearly } = totalOf(converted(sums, exchange));
  return {
    total: { unit, monthly, yearly },
    rates: Object.fromEntries([...exchange.rates].map(([code, rate]) => [code, tidy(rate)])),
    rates_fetched_at: exchange.sources.find(({ saved }) => !saved)?.time ?? null,
    saved_rates: exchange.sources.flatMap(({ saved, time }) =>
      saved ? { ...saved, saved_at: time } : [],
    ),
  };
}

/** On a terminal the totals come last, so that they stay on screen. */
export function costView(costs: Costs): View {
  const { now, sums, due, exchange, grouping } = costs;
  const groups = groupSums(costs);
  const groupRows = groups.map(([group, sum]) => [groupCell(group), ...totalRow(sum)]);
  const totalRows = (exchange ? [converted(sums, exchange)] : sums).map(totalRow);
  const none: Part[] = sums.length === 0 ? [{ say: msg.noCost }] : [];
  const labelled = (label: string, rows: Row[]): Row[] => rows.map((row) => [label, ...row]);
  const groupParts = (name: string): Part[] => [
    {
      columns: [{ title: fleetMsg.columnTitle({ name }), least: 16 }, ...TOTAL_COLUMNS],
      rows: groupRows,
    },
    { lines: groupRows.length > 0 ? [''] : [] },
  ];
  return {
    json: () => ({
      totals: sums.map(totalOf),
      ...(exchange && exchangeAsJson(sums, exchange)),
      groups:
        grouping && groups.map(([group, sum]) => ({ name: groupAsJson(group), ...totalOf(sum) })),
      due: dueAsJson(due, now),
    }),
    parts: () => [
      ...(grouping ? groupParts(grouping.by) : dueParts(due, now)),
      { columns: TOTAL_COLUMNS, rows: totalRows },
      ...none,
    ],
    // A pipe gets one list of rows, each of which says what it is.
    piped() {
      const rows = [
        ...labelled('total', totalRows),
        ...labelled('group', groupRows),
        ...labelled('due', dueRows(due, now)),
      ];
      return [...none, { columns: [], rows }];
    },
  };
}
