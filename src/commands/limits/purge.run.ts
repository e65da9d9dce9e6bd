import { LIMIT_PREFIX, LIMITS } from '../../core/conventions/catalogue';
import { readChecked } from '../../core/conventions/checks';
import { parseDuration } from '../../core/conventions/durations';
import { GLOBAL } from '../../core/conventions/namespaces';
import { limitNamed, type Preference } from '../../core/conventions/retention';
import { CliError, usageError } from '../../core/errors';
import { inEnglish, type Message, uniqueMessages } from '../../core/language';
import { groupBy, unique } from '../../core/values/collections';
import { nothing, type Part, type View } from '../../core/view';
import { assertNoStrayFlags, isSelecting, type Selection } from '../../features/fleet/select';
import { msg } from '../../features/purge/messages';
import { type Purge, planPurge, totalDeleted } from '../../features/purge/plan';
import {
  describeCutoffs,
  purgeAsJson,
  purgeNotes,
  purgeTable,
  purgeTotals,
} from '../../features/purge/view';
import { storedWindow } from '../../features/purge/windows';
import { readDatabase } from '../../features/shrink/database';
import { confirmRisks, openRisks } from '../../plan/approve';
import { msg as planMsg } from '../../plan/messages';
import { planActions, risk } from '../../plan/model';
import { labelledSteps, risksAsJson } from '../../plan/report';
import { shortfall } from '../../plan/steps';
import type { Client } from '../../server/client';
import type { Snapshot } from '../../server/snapshot';
import { type Rows, TABLES, type Table } from '../../server/tables';
import type { Handler } from '../define';
import { loadFleet, selectToChange } from '../selecting';
import type { Session } from '../session';
import { type Committed, changedMeanwhile, send } from '../writing/commit';
import { msg as limitsMsg } from './messages';
import type * as commands from './purge';

const PURGEABLE = LIMITS.filter(({ name }) => TABLES.some((table) => table.name === name));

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
  if (tables.length === 0) throw usageError(msg.notPerAgent, limitsMsg.dropSelection);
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
  if (!roster.hasDeleted) session.note(msg.mayMissAgents);
  return { snapshot, uuids: agents.map(({ uuid }) => uuid).sort() };
}

/** Rows go for good, so the limits are read again just before. */
async function assertSameLimits(fresh: Snapshot, due: Purge[], prefer?: Preference): Promise<void> {
  await fresh.loadUnder(LIMIT_PREFIX, unique([GLOBAL, ...due.flatMap(({ uuid }) => uuid ?? [])]));
  const moved = due.find((each) => {
    const { window, problem } = storedWindow(fresh, each, prefer);
    return problem || window !== each.window;
  });
  if (moved) throw changedMeanwhile(msg.limitChanged({ label: moved.label }));
}

/** Less than this is not worth a word. */
const WORTH_SHRINKING = 1024 * 1024;

/** Only a courtesy, so a token that may not ask is told nothing. */
async function pointerToShrink(client: Client): Promise<Part[]> {
  const database = await readDatabase(client).catch(() => undefined);
  const bytes = database?.file?.freeBytes ?? 0;
  return bytes >= WORTH_SHRINKING ? [{ say: msg.canShrink({ bytes }) }] : [];
}

function summary(due: Purge[], server: string, dryRun?: boolean): Message {
  if (due.length === 0) return msg.nothingToPurge({ server });
  if (dryRun) return msg.wouldDelete({ server });
  return msg.deleted({ server, count: totalDeleted(due) });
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
  const purges = await session.progress(msg.findingCutoffs, () =>
    planPurge(snapshot, sets, { olderThan, maxRecords, prefer }),
  );
  const due = purges.filter(({ deletes }) => deletes.length > 0);
  const risks = due.length > 0 ? [risk('purge', msg.risk)] : [];
  // Agent by agent, so that every batch has its share of the large tables, and takes about as long.
  const inOrder = [...groupBy(due, ({ uuid }) => uuid).values()].flat();
  const plan = planActions(snapshot, [inOrder.flatMap(({ deletes }) => deletes)], risks);
  purgeNotes(purges).forEach(session.note);

  const deletes = due.length > 0 && !input.dryRun;
  async function deleteRows(): Promise<Committed> {
    const cutoffs = describeCutoffs(due).map((say) => ({ say }));
    if (openRisks(plan, input).length > 0) await session.tell(cutoffs, session.isInteractive);
    await confirmRisks(plan, session, input);
    if (olderThan === undefined)
      await assertSameLimits(await session.unlockedSnapshot(), due, prefer);
    return send(session, plan, input);
  }
  const { failure } = deletes ? await deleteRows() : {};

  const view: View = {
    json: (notes = []) => ({
      server: snapshot.client.url,
      ...risksAsJson(risks),
      tables: purges.map(purgeAsJson),
      notes: notes.map(inEnglish),
    }),
    parts: () => [purgeTable(snapshot, purges), ...(deletes ? purgeTotals(due) : [])],
    piped: () => [purgeTable(snapshot, purges)],
  };
  await session.show(view);
  const problems = uniqueMessages(purges.flatMap(({ problem }) => problem ?? []));
  if (failure) {
    problems.forEach(session.note);
    throw shortfall(failure, labelledSteps(plan), planMsg.runAgain);
  }
  const done = summary(due, snapshot.client.name, input.dryRun);
  if (problems.length === 0) {
    session.say(done);
    if (!deletes) return nothing();
    return { ...nothing(), parts: () => pointerToShrink(snapshot.client), piped: () => [] };
  }
  session.tell(done);
  const text = msg.invalidLimits({ count: problems.length });
  throw new CliError(deletes ? 'partial' : 'usage', text, msg.fixLimits, problems);
};
