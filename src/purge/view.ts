import { agentName } from '../changes/names';
import { formatTime } from '../conventions/dates';
import { durationInWords } from '../conventions/durations';
import type { Snapshot } from '../nodeget/snapshot';
import type { Output } from '../terminal/output';
import { plural } from '../values/text';
import type { Purge } from './plan';

export function ruleInWords({ window, maxRecords }: Purge): string {
  return [window !== undefined && durationInWords(window), maxRecords && plural(maxRecords, 'row')]
    .filter(Boolean)
    .join(', at most ');
}

/** JSON has every set of rows; the table, those that have a cut-off. */
export async function printPurges(out: Output, snapshot: Snapshot, purges: Purge[]): Promise<void> {
  if (out.wantsJson) {
    const tables = purges.map(({ table, uuid, keepFrom, deleted, status, reason, error }) => ({
      name: table.name,
      uuid: uuid ?? null,
      keep_from: keepFrom ?? null,
      deleted: deleted ?? (status === 'skipped' || status === 'failed' ? 0 : null),
      status,
      reason: reason ?? error,
    }));
    out.json({ server: snapshot.client.connection.endpoint.url, tables });
  } else {
    await out.table(
      [
        { title: 'table' },
        { title: 'agent', least: 16 },
        { title: 'keep', least: 10, dispensable: 2 },
        { title: 'keep from' },
        { title: 'deleted', align: 'right', dispensable: 1 },
        { title: 'status' },
      ],
      purges
        .filter(({ keepFrom }) => keepFrom !== undefined)
        .map((each) => [
          each.table.name,
          {
            text: each.uuid ? (agentName(snapshot, each.uuid) ?? each.uuid) : '',
            piped: each.uuid ?? '',
          },
          ruleInWords(each),
          formatTime(each.keepFrom as number),
          String(each.deleted ?? ''),
          each.status,
        ]),
    );
  }
}
