import { durationInWords } from '../../core/conventions/durations';
import { messages } from '../../core/language';
import { formatBytes, plural, showName, someOf } from '../../core/values/text';

type Count = { count: number };
type Server = { server: string };
type Labels = { labels: string[] };
type Cut = { time: string; keep: string };

export const msg = messages('purge', {
  // Refusals
  notPerAgent: 'Those tables belong to no agent.',
  mayNotJsResult: ({ action }: { action: 'read' | 'delete' }) =>
    `This token may not ${action} every worker's js-result rows.`,
  leaveTableOut: 'To purge the other tables, name them with --only.',
  limitChanged: ({ label }: { label: string }) =>
    `Someone else changed the limit for ${label} meanwhile; nothing was written.`,
  invalidLimits: ({ count }: Count) =>
    `${plural(count, 'limit is', 'limits are')} invalid, so no rows were deleted where ${count === 1 ? 'it applies' : 'they apply'}.`,
  fixLimits: 'Set a valid limit with `ngkv limits set`, then purge again.',

  // The plan
  findingCutoffs: 'Finding cut-offs',
  risk: 'This deletes monitoring rows for good: it cannot be undone.',
  wholeTable: ({ table }: { table: string }) => table,
  ofAgent: ({ table, name }: { table: string; name: string }) => `${table} of ${showName(name)}`,
  keep: ({ window, maxRecords }: { window?: number; maxRecords?: number }) =>
    [window !== undefined && durationInWords(window), maxRecords && plural(maxRecords, 'row')]
      .filter(Boolean)
      .join(', at most '),
  cutoff: ({ label, time, keep }: Cut & { label: string }) =>
    `${label}: delete rows before ${time} (keep ${keep})`,
  cutoffOfMany: ({ table, count, time, keep }: Cut & Count & { table: string }) =>
    `${table} of ${plural(count, 'agent')}: delete rows before ${time} at the latest (keep ${keep})`,

  // Why a table is skipped
  noLimit: 'no limit',
  noRows: 'no rows',
  withinLimit: 'every row is within the limit',

  // Notes
  mayMissAgents:
    'This token cannot list every agent, deleted ones included, so some may be missed.',
  longerKept: ({ labels }: Labels) =>
    `The agent's limit and global's differ, so the longer is kept for ${someOf(labels, 5)}. To choose one, add --prefer agent or --prefer global.`,
  inexact: ({ labels }: Labels) =>
    `${someOf(labels, 5)}: more rows share one time than the server can count in a query, so more rows than --max-records may stay.`,
  staticKept: ({ labels }: Labels) =>
    `${someOf(labels, 5)}: every row that may describe the machine now is kept, because this token may not read all of cpu, system and gpu. To make a token that may: ngkv token create --role purge`,

  // The report
  tableTitle: 'table',
  agentTitle: 'agent',
  keepTitle: 'keep',
  keepFromTitle: 'keep from',
  deletedTitle: 'deleted',
  totalTitle: 'total deleted',
  statusTitle: 'status',
  planned: 'planned',
  applied: 'applied',
  failed: 'failed',
  skipped: 'skipped',
  unknown: 'unknown',
  nothingToPurge: ({ server }: Server) =>
    `Nothing to purge on ${server}: no limit cuts off any rows.`,
  wouldDelete: ({ server }: Server) =>
    `This would delete the older rows on ${server} for good: it cannot be undone.`,
  deleted: ({ count, server }: Count & Server) =>
    count === 0
      ? `Deleted 0 rows on ${server}: none was due.`
      : `Deleted ${plural(count, 'row')} on ${server}; this cannot be undone. A SQLite file may not shrink, but its space is used again.`,
  canShrink: ({ bytes }: { bytes: number }) =>
    `The database file now has ${formatBytes(bytes)} of free space. To give it back to the system: ngkv limits shrink`,
});
