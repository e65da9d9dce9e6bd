import { formatTime } from '../../core/conventions/dates';
import { inEnglish, type Message } from '../../core/language';
import { groupBy } from '../../core/values/collections';
import { showName } from '../../core/values/text';
import { type ListColumn, type Part, table } from '../../core/view';
import { nameFor } from '../../plan/names';
import type { Snapshot } from '../../server/snapshot';
import { msg } from './messages';
import { deletedBy, type Purge, statusOf, totalDeleted } from './plan';

const FEW = 3;

function keepOf({ window, maxRecords }: Purge): Message {
  return msg.keep({ window, maxRecords });
}

/** A line for each table and limit; where few agents have it, one for each. */
export function describeCutoffs(purges: Purge[]): Message[] {
  const cutOf = (purge: Purge) => ({
    time: formatTime(purge.keepFrom as number),
    keep: keepOf(purge),
  });
  const groups = groupBy(purges, (each) => `${each.table.name} ${each.window} ${each.maxRecords}`);
  return [...groups.values()].flatMap((group) => {
    if (group.length <= FEW)
      return group.map((each) => msg.cutoff({ label: each.label, ...cutOf(each) }));
    const latest = group.reduce((a, b) =>
      (b.keepFrom as number) > (a.keepFrom as number) ? b : a,
    );
    return msg.cutoffOfMany({ table: latest.table.name, count: group.length, ...cutOf(latest) });
  });
}

export function purgeAsJson(purge: Purge): object {
  const reason = purge.reason ?? purge.deletes.find(({ error }) => error)?.error;
  return {
    name: purge.table.name,
    uuid: purge.uuid ?? null,
    keep_from: purge.keepFrom ?? null,
    deleted: deletedBy(purge) ?? null,
    status: statusOf(purge),
    reason: reason && inEnglish(reason),
    conflict: purge.isLonger || undefined,
  };
}

/** Those that have a cut-off. */
export function purgeTable(snapshot: Snapshot, purges: Purge[]): Part {
  const columns: ListColumn<Purge>[] = [
    { title: msg.tableTitle, cell: (each) => each.table.name },
    {
      title: msg.agentTitle,
      least: 16,
      cell: ({ uuid = '' }) => ({ text: showName(nameFor(snapshot, uuid)), piped: uuid }),
    },
    { title: msg.keepTitle, least: 10, dispensable: 2, cell: keepOf },
    { title: msg.keepFromTitle, cell: ({ keepFrom }) => formatTime(keepFrom as number) },
    {
      title: msg.deletedTitle,
      align: 'right',
      dispensable: 1,
      cell: (each) => (statusOf(each) === 'applied' ? String(deletedBy(each)) : ''),
    },
    { title: msg.statusTitle, cell: (each) => msg[statusOf(each)] },
  ];
  return table(
    columns,
    purges.filter(({ keepFrom }) => keepFrom !== undefined),
  );
}

/** How many rows went from each table, to follow `purgeTable`. */
export function purgeTotals(due: Purge[]): Part[] {
  const columns: ListColumn<[string, Purge[]]>[] = [
    { title: msg.tableTitle, cell: ([name]) => name },
    { title: msg.totalTitle, align: 'right', cell: ([, own]) => String(totalDeleted(own)) },
  ];
  return [{ lines: [''] }, table(columns, [...groupBy(due, (each) => each.table.name)])];
}

/** Where more is kept than one might expect, and why. */
export function purgeNotes(purges: Purge[]): Message[] {
  const note = (flag: keyof Purge, say: typeof msg.inexact): Message[] => {
    const labels = purges.filter((each) => each[flag]).map(({ label }) => label);
    return labels.length > 0 ? [say({ labels })] : [];
  };
  return [
    ...note('isLonger', msg.longerKept),
    ...note('inexact', msg.inexact),
    ...note('isUnsure', msg.staticKept),
  ];
}
