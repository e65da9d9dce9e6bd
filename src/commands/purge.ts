import { confirmRisks, willAsk } from '../changes/confirm';
import type { WriteOptions } from '../changes/model';
import { agentName } from '../changes/names';
import { shortfall } from '../changes/send';
import { sendPurges } from '../changes/send-purges';
import type { Context } from '../cli/context';
import { LIMIT_PREFIX, LIMITS } from '../conventions/catalogue';
import { readChecked } from '../conventions/checks';
import { formatTime } from '../conventions/dates';
import { parseCount } from '../conventions/decimals';
import { parseDuration } from '../conventions/durations';
import { GLOBAL } from '../conventions/namespaces';
import { limitNamed } from '../conventions/retention';
import { CliError, usageError } from '../errors';
import { isSelecting, loadFleet, type Selection, selectToChange } from '../fleet/select';
import type { Snapshot } from '../nodeget/snapshot';
import { type Rows, TABLES, type Table } from '../nodeget/tables';
import { type Purge, type PurgeRule, planPurge } from '../retention/purge-plan';
import { printPurges, ruleInWords } from '../retention/purge-view';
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
  if (olderThan !== undefined) readChecked({ ...limitNamed('task'), key: '--older-than' }, olderThan, validate);
  return {
    olderThan: olderThan === undefined ? undefined : parseDuration(olderThan, '--older-than'),
    maxRecords: parseCount(maxRecords, '--max-records'),
  };
}

function tablesOf(input: Input): Table[] {
  const names = input.only?.flatMap((text) => text.split(',')).map((name) => limitNamed(name, PURGEABLE).name);
  const tables = TABLES.filter(
    ({ name, perAgent }) => (names?.includes(name) ?? true) && (perAgent || !isSelecting(input)),
  );
  if (tables.length === 0) throw usageError('Those tables belong to no agent.', 'Leave out the selection.');
  return tables;
}

async function rowSets(context: Context, input: Input, tables: Table[]): Promise<{ snapshot: Snapshot; sets: Rows[] }> {
  const setsFor = (uuids: string[]): Rows[] =>
    tables.flatMap((table) => (table.perAgent ? uuids.map((uuid) => ({ table, uuid })) : { table }));
  if (isSelecting(input)) {
    const { fleet, agents } = await selectToChange(context, input, { withLimits: true });
    return { snapshot: fleet.snapshot, sets: setsFor(agents.map(({ uuid }) => uuid)) };
  }
  if (!tables.some(({ perAgent }) => perAgent)) {
    const snapshot = await context.snapshot();
    await snapshot.loadUnder(LIMIT_PREFIX, [GLOBAL]);
    return { snapshot, sets: setsFor([]) };
  }
  const { snapshot, agents, roster } = await loadFleet(context, { deleted: true }, { withLimits: true });
  if (!roster.hasDeleted)
    context.out.warn('This token cannot list every agent, deleted ones included, so some may be missed.');
  return { snapshot, sets: setsFor(agents.map(({ uuid }) => uuid).sort()) };
}

export async function purge(context: Context, input: Input): Promise<void> {
  const { out } = context;
  const rule = ruleOf(input);
  const { snapshot, sets } = await rowSets(context, input, tablesOf(input));
  const { client } = snapshot;
  const purges = await withProgress(out, 'Finding cut-offs', planPurge(snapshot, sets, rule));
  const due = purges.filter(({ status }) => status === 'planned');
  const label = ({ table, uuid }: Purge): string =>
    uuid ? `${table.name} of ${agentName(snapshot, uuid) ?? uuid}` : table.name;
  const risks = due.length > 0 ? ['deletes monitoring rows for good: it cannot be undone'] : [];

  if (!input.dryRun && (!out.wantsJson || willAsk(context, risks, input))) {
    for (const each of due)
      out.note(`${label(each)}: delete rows before ${formatTime(each.keepFrom as number)} (keep ${ruleInWords(each)})`);
  }
  let failure: CliError | undefined;
  if (!input.dryRun) {
    await confirmRisks(context, risks, client.name, input);
    failure = await sendPurges(context, client, due);
  }

  await printPurges(out, snapshot, purges);

  if (failure) throw shortfall(failure, due, label, 'Run the command again to finish it.');
  const total = due.reduce((sum, { deleted = 0 }) => sum + deleted, 0);
  for (const each of due.filter(({ inexact }) => inexact))
    out.warn(`${label(each)}: over 10,000 rows share one time, so more than the cap may stay.`);
  const invalid = unique(purges.flatMap(({ invalid, reason }) => (invalid && reason) || []));
  if (due.length === 0) out.note(`Nothing to purge on ${client.name}: no table has both rows and a limit.`);
  else if (input.dryRun) out.note(`This would delete the older rows on ${client.name} for good: it cannot be undone.`);
  else
    out.note(
      `Deleted ${plural(total, 'row')} on ${client.name}; this cannot be undone. A SQLite file may not shrink, but its space is used again.`,
    );
  if (invalid.length > 0) {
    const message = `Nothing was deleted under ${plural(invalid.length, 'invalid limit')}.`;
    throw new CliError(
      due.length > 0 && !input.dryRun ? 'partial' : 'usage',
      message,
      'Mend each with `ngkv limits set`.',
      invalid,
    );
  }
}
