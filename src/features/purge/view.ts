import { formatTime } from '../../core/conventions/dates';
import { durationInWords } from '../../core/conventions/durations';
import { groupBy } from '../../core/values/collections';
import { plural, showName, someOf } from '../../core/values/text';
import { type ListColumn, type Part, table } from '../../core/view';
import { nameFor } from '../../plan/names';
import type { Snapshot } from '../../server/snapshot';
import { deletedBy, type Purge, statusOf } from './plan';

const FEW = 3;

function ruleInWords({ window, maxRecords }: Purge): string {
  const parts = [
    window !== undefined && durationInWords(window),
    maxRecords && plural(maxRecords, 'row'),
  ];
  return parts.filter(Boolean).join(', at most ');
}

/** A line for each table and limit; where few agents have it, one for each. */
export function cutoffsInWords(purges: Purge[]): string[] {
  const groups = groupBy(purges, (each) => `${each.table.name} ${ruleInWords(each)}`);
  return [...groups.values()].flatMap((group) => {
    const latest = group.reduce((a, b) =>
      (b.keepFrom as number) > (a.keepFrom as number) ? b : a,
    );
    const line = (what: string, purge: Purge, atMost = ''): string =>
      `${what}: delete rows before ${formatTime(purge.keepFrom as number)}${atMost} (keep ${ruleInWords(purge)})`;
    if (group.length <= FEW) return group.map((each) => line(each.label, each));
    return line(
      `${latest.table.name} of ${plural(group.length, 'agent')}`,
      latest,
      ' at the latest',
    );
  });
}

export function purgeAsJson(purge: Purge): object {
  return {
    name: purge.table.name,
    uuid: purge.uuid ?? null,
    keep_from: purge.keepFrom ?? null,
    deleted: deletedBy(purge) ?? null,
    status: statusOf(purge),
    reason: purge.reason ?? purge.deletes.find(({ error }) => error)?.error,
    conflict: purge.isLonger || undefined,
  };
}

/** Those that have a cut-off. */
export function purgeTable(snapshot: Snapshot, purges: Purge[]): Part {
  const columns: ListColumn<Purge>[] = [
    { title: 'table', cell: (each) => each.table.name },
    {
      title: 'agent',
      least: 16,
      cell: ({ uuid = '' }) => ({ text: showName(nameFor(snapshot, uuid)), piped: uuid }),
    },
    { title: 'keep', least: 10, dispensable: 2, cell: ruleInWords },
    { title: 'keep from', cell: ({ keepFrom }) => formatTime(keepFrom as number) },
    {
      title: 'deleted',
      align: 'right',
      dispensable: 1,
      cell: (each) => (statusOf(each) === 'applied' ? String(deletedBy(each)) : ''),
    },
    { title: 'status', cell: statusOf },
  ];
  return table(
    columns,
    purges.filter(({ keepFrom }) => keepFrom !== undefined),
  );
}

/** Where more is kept than one might expect, and why. */
export function purgeNotes(purges: Purge[]): string[] {
  const about = (those: Purge[], say: (labels: string) => string): string[] =>
    those.length === 0
      ? []
      : [
          say(
            someOf(
              those.map(({ label }) => label),
              5,
            ),
          ),
        ];
  return [
    ...about(
      purges.filter(({ isLonger }) => isLonger),
      (labels) =>
        `The agent's limit and global's differ, so the longer is kept (--prefer agent|global chooses): ${labels}`,
    ),
    ...about(
      purges.filter(({ inexact }) => inexact),
      (labels) =>
        `${labels}: more rows share one time than the server lets us count, so more than the cap may stay.`,
    ),
    ...about(
      purges.filter(({ isUnsure }) => isUnsure),
      (labels) =>
        `${labels}: every row that may describe the machine now is kept. Telling them apart takes the ` +
        'right to read cpu, system and gpu: ngkv token create --role purge',
    ),
  ];
}
