import { confirmRisks, willAsk } from '../changes/confirm';
import type { WriteOptions } from '../changes/model';
import { agentName } from '../changes/names';
import { shortfall } from '../changes/send';
import type { Context } from '../cli/context';
import { LIMIT_PREFIX, LIMITS } from '../conventions/catalogue';
import { readChecked } from '../conventions/checks';
import { formatTime } from '../conventions/dates';
import { parseCount } from '../conventions/decimals';
import { parseDuration } from '../conventions/durations';
import { GLOBAL } from '../conventions/namespaces';
import { limitNamed } from '../conventions/retention';
import { CliError, usageError } from '../errors';
import {
  assertNoStrayFlags,
  isSelecting,
  loadFleet,
  type Selection,
  selectToChange,
} from '../fleet/select';
import type { Snapshot } from '../nodeget/snapshot';
import { type Rows, TABLES, type Table } from '../nodeget/tables';
import { type Purge, type PurgeRule, planPurge } from '../purge/plan';
import { sendPurges } from '../purge/send';
import { printPurges, ruleInWords } from '../purge/view';
import { withProgress } from '../terminal/progress';
import { unique } from '../values/collections';
import { plural } from '../values/text';

interface Input extends Selection, WriteOptions {
  only?: string[];
  maxRecords?: string;
  olderThan?: string;
}

const PURGEABLE = LIMITS.filter(({ name }) => TABLES.some((table) => table.name === name));

function ruleOf({ olderThan, maxRecords, validate }: Input): PurgeRule {
  if (olderThan !== undefined)
    readChecked({ ...limitNamed('task'), key: '--older-than' }, olderThan, validate);
  return {
    olderThan: olderThan === undefined ? undefined : parseDuration(olderThan, '--older-than'),
    maxRecords: parseCount(maxRecords, '--max-records'),
  };
}

function tablesOf(input: Input): Table[] {
  const names = input.only
    ?.flatMap((text) => text.split(','))
    .map((name) => limitNamed(name, PURGEABLE).name);
  const tables = TABLES.filter(
    ({ name, perAgent }) => (names?.includes(name) ?? true) && (perAgent || !isSelecting(input)),
  );
  if (tables.length === 0)
    throw usageError('Those tables belong to no agent.', 'Leave out the selection.');
  return tables;
}

async function rowSets(
  context: Context,
  input: Input,
  tables: Table[],
): Promise<{ snapshot: Snapshot; sets: Rows[] }> {
  const setsFor = (uuids: string[]): Rows[] =>
    tables.flatMap((table) =>
      table.perAgent ? uuids.map((uuid) => ({ table, uuid })) : { table },
    );
  if (isSelecting(input)) {
    const { fleet, agents } = await selectToChange(context, input, { withLimits: true });
    return { snapshot: fleet.snapshot, sets: setsFor(agents.map(({ uuid }) => uuid)) };
  }
  if (!tables.some(({ perAgent }) => perAgent)) {
    const snapshot = await context.snapshot();
    await snapshot.loadUnder(LIMIT_PREFIX, [GLOBAL]);
    return { snapshot, sets: setsFor([]) };
  }
  const { snapshot, agents, roster } = await loadFleet(
    context,
    { deleted: true },
    { withLimits: true },
  );
  if (!roster.hasDeleted)
    context.out.warn(
      'This token cannot list every agent, deleted ones included, so some may be missed.',
    );
  return { snapshot, sets: setsFor(agents.map(({ uuid }) => uuid).sort()) };
}

function labelOf(snapshot: Snapshot, { table, uuid }: Purge): string {
  return uuid ? `${table.name} of ${agentName(snapshot, uuid) ?? uuid}` : table.name;
}

/** Shows each cut-off to whoever must confirm it, then deletes. Returns why not everything was deleted. */
async function carryOut(
  context: Context,
  snapshot: Snapshot,
  due: Purge[],
  input: Input,
): Promise<CliError | undefined> {
  const { out } = context;
  const risks = ['deletes monitoring rows for good: it cannot be undone'];
  if (willAsk(context, risks, input) || !(input.yes || out.wantsJson)) {
    for (const each of due) {
      const before = formatTime(each.keepFrom as number);
      out.note(
        `${labelOf(snapshot, each)}: delete rows before ${before} (keep ${ruleInWords(each)})`,
      );
    }
  }
  await confirmRisks(context, risks, snapshot.client.name, input);
  return sendPurges(context, snapshot.client, due);
}

function summary(due: Purge[], server: string, dryRun?: boolean): string {
  if (due.length === 0) return `Nothing to purge on ${server}: no limit cuts off any rows.`;
  if (dryRun) return `This would delete the older rows on ${server} for good: it cannot be undone.`;
  const total = due.reduce((sum, { deleted = 0 }) => sum + deleted, 0);
  return `Deleted ${plural(total, 'row')} on ${server}; this cannot be undone. A SQLite file may not shrink, but its space is used again.`;
}

export async function purge(context: Context, input: Input): Promise<void> {
  const { out } = context;
  assertNoStrayFlags(input);
  const rule = ruleOf(input);
  const { snapshot, sets } = await rowSets(context, input, tablesOf(input));
  const purges = await withProgress(out, 'Finding cut-offs', planPurge(snapshot, sets, rule));
  const due = purges.filter(({ status }) => status === 'planned');
  const deletes = due.length > 0 && !input.dryRun;
  const failure = deletes ? await carryOut(context, snapshot, due, input) : undefined;

  await printPurges(out, snapshot, purges);
  const label = (each: Purge): string => labelOf(snapshot, each);
  for (const each of purges.filter(({ inexact }) => inexact))
    out.warn(
      `${label(each)}: more rows share one time than the server lets us count, so more than the cap may stay.`,
    );
  const invalid = unique(purges.flatMap(({ invalid, reason }) => (invalid && reason) || []));
  if (failure) {
    for (const reason of invalid) out.warn(reason);
    throw shortfall(failure, due, label, 'Run the command again to finish it.');
  }
  if (!out.wantsJson || invalid.length === 0)
    out.note(summary(due, snapshot.client.name, input.dryRun));
  if (invalid.length > 0) {
    const message = `Nothing was deleted under ${plural(invalid.length, 'invalid limit')}.`;
    throw new CliError(
      deletes ? 'partial' : 'usage',
      message,
      'Mend each with `ngkv limits set`.',
      invalid,
    );
  }
}
