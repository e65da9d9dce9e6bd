import { LIMIT_PREFIX, LIMITS } from '../../core/conventions/catalogue';
import { readChecked } from '../../core/conventions/checks';
import { parseDuration } from '../../core/conventions/durations';
import { GLOBAL } from '../../core/conventions/namespaces';
import { limitNamed, type Preference } from '../../core/conventions/retention';
import { CliError, usageError } from '../../core/errors';
import { unique } from '../../core/values/collections';
import { plural } from '../../core/values/text';
import { nothing, type View } from '../../core/view';
import { assertNoStrayFlags, isSelecting, type Selection } from '../../features/fleet/select';
import { deletedBy, type Purge, planPurge } from '../../features/purge/plan';
import { cutoffsInWords, purgeAsJson, purgeNotes, purgeTable } from '../../features/purge/view';
import { storedWindow } from '../../features/purge/windows';
import { confirmRisks, openRisks } from '../../plan/approve';
import { planActions } from '../../plan/model';
import { labelledSteps } from '../../plan/report';
import { shortfall } from '../../plan/steps';
import type { Snapshot } from '../../server/snapshot';
import { type Rows, TABLES, type Table } from '../../server/tables';
import type { Handler } from '../define';
import { loadFleet, selectToChange } from '../selecting';
import type { Session } from '../session';
import { type Committed, changedMeanwhile, send } from '../writing/commit';
import type * as commands from './purge';

const PURGEABLE = LIMITS.filter(({ name }) => TABLES.some((table) => table.name === name));
const RISK = 'deletes monitoring rows for good: it cannot be undone';

function readOlderThan(text: string, validate?: boolean): number {
  readChecked({ ...limitNamed('task'), key: '--older-than' }, text, validate);
  return parseDuration(text, '--older-than');
}

function tablesOf(input: Selection & { only?: string[] }): Table[] {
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

async function agentsFor(
  session: Session,
  input: Selection,
  tables: Table[],
): Promise<{ snapshot: Snapshot; uuids: string[] }> {
  if (isSelecting(input)) {
    const { fleet, agents } = await selectToChange(session, input, { withLimits: true });
    return { snapshot: fleet.snapshot, uuids: agents.map(({ uuid }) => uuid) };
  }
  if (!tables.some(({ perAgent }) => perAgent)) {
    const snapshot = await session.snapshot();
    await snapshot.loadUnder(LIMIT_PREFIX, [GLOBAL]);
    return { snapshot, uuids: [] };
  }
  const { snapshot, agents, roster } = await loadFleet(
    session,
    { deleted: true },
    { withLimits: true },
  );
  if (!roster.hasDeleted)
    session.note(
      'This token cannot list every agent, deleted ones included, so some may be missed.',
    );
  return { snapshot, uuids: agents.map(({ uuid }) => uuid).sort() };
}

/** Rows go for good, so the limits are read again just before. */
async function assertSameLimits(fresh: Snapshot, due: Purge[], prefer?: Preference): Promise<void> {
  await fresh.loadUnder(LIMIT_PREFIX, unique([GLOBAL, ...due.flatMap(({ uuid }) => uuid ?? [])]));
  const moved = due.find((each) => {
    const { window, problem } = storedWindow(fresh, each, prefer);
    return problem || window !== each.window;
  });
  if (moved) throw changedMeanwhile(`the limit for ${moved.label}`);
}

function summary(due: Purge[], server: string, dryRun?: boolean): string {
  if (due.length === 0) return `Nothing to purge on ${server}: no limit cuts off any rows.`;
  if (dryRun) return `This would delete the older rows on ${server} for good: it cannot be undone.`;
  const total = due.reduce((sum, each) => sum + (deletedBy(each) ?? 0), 0);
  return (
    `Deleted ${plural(total, 'row')} on ${server}; this cannot be undone. ` +
    'A SQLite file may not shrink, but its space is used again.'
  );
}

export const purge: Handler<typeof commands.purge> = async (session, input) => {
  assertNoStrayFlags(input);
  const olderThan =
    input.olderThan === undefined ? undefined : readOlderThan(input.olderThan, input.validate);
  const { maxRecords, prefer } = input;
  const tables = tablesOf(input);
  const { snapshot, uuids } = await agentsFor(session, input, tables);
  // Deleting rows takes long, and no other write depends on it.
  await session.unlock();
  const sets = tables.flatMap((table): Rows[] =>
    table.perAgent ? uuids.map((uuid) => ({ table, uuid })) : [{ table }],
  );
  const purges = await session.progress('Finding cut-offs', () =>
    planPurge(snapshot, sets, { olderThan, maxRecords, prefer }),
  );
  const due = purges.filter(({ deletes }) => deletes.length > 0);
  const plan = planActions(snapshot, [due.flatMap(({ deletes }) => deletes)], [RISK]);
  purgeNotes(purges).forEach(session.note);

  const deletes = due.length > 0 && !input.dryRun;
  async function deleteRows(): Promise<Committed> {
    const cutoffs = cutoffsInWords(due).map((say) => ({ say }));
    if (openRisks(plan, input).length > 0) await session.tell(cutoffs, session.isInteractive);
    await confirmRisks(plan, session, input);
    if (olderThan === undefined)
      await assertSameLimits(await session.unlockedSnapshot(), due, prefer);
    return send(session, plan, input);
  }
  const { failure } = deletes ? await deleteRows() : {};

  const view: View = {
    json: () => ({ server: snapshot.client.url, tables: purges.map(purgeAsJson) }),
    parts: () => [purgeTable(snapshot, purges)],
  };
  await session.show(view);
  const problems = unique(purges.flatMap(({ problem }) => problem ?? []));
  if (failure) {
    problems.forEach(session.note);
    throw shortfall(failure, labelledSteps(plan), 'Run the command again to finish it.');
  }
  const done = summary(due, snapshot.client.name, input.dryRun);
  if (problems.length === 0) {
    session.say(done);
    return nothing();
  }
  session.tell(done);
  const message = `Nothing was deleted under ${plural(problems.length, 'invalid limit')}.`;
  throw new CliError(
    deletes ? 'partial' : 'usage',
    message,
    'Mend each with `ngkv limits set`.',
    problems,
  );
};
