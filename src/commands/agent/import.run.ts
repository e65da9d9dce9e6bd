import { MASK } from '../../core/conventions/secret-signs';
import { CliError } from '../../core/errors';
import { inEnglish, type Message } from '../../core/language';
import { at, sentences } from '../../core/messages';
import type { Json } from '../../core/values/json';
import { quote } from '../../core/values/text';
import { expiryWriter } from '../../features/fleet/expiry';
import { cellText } from '../../features/sheets/cells';
import { parseHeaderMap } from '../../features/sheets/headers';
import { loadSheet } from '../../features/sheets/load';
import { readMarkSecret } from '../../features/sheets/mark-secret';
import { msg } from '../../features/sheets/messages';
import { PastImports } from '../../features/sheets/past-imports';
import { readSheet, type SheetReading } from '../../features/sheets/sheet';
import type { Conflict } from '../../features/sheets/three-way-merge';
import { set } from '../../plan/model';
import { inputName } from '../../state/local/input';
import type { Handler } from '../define';
import { loadFleet } from '../selecting';
import type { Session } from '../session';
import { planForAgents } from '../writing/agent-plan';
import { carryOut } from '../writing/carry-out';
import type * as commands from './import';

/** Rows that match no agent have an exit code of their own, unless there are other problems. */
function assertMatched({ findings: { problems } }: SheetReading): void {
  const code = problems[0]?.code;
  if (!code || code === 'usage' || problems.some((problem) => problem.code !== code)) return;
  const hint = code === 'not-found' ? msg.skipUnknown : undefined;
  const details = problems.map(({ text }) => text);
  throw new CliError(code, msg.unmatched, hint, details);
}

function conflictMessage({ secrets }: Session, { edit, changedKey: key }: Conflict): Message {
  const shown = (of: string, value: Json): string =>
    secrets.covers(edit.agent.uuid, of, value) ? MASK : quote(cellText(of, value));
  const cell = shown(edit.key, edit.value);
  const value = edit.agent.values.get(key);
  const isSameKey = key === edit.key;
  if (value === undefined) {
    return isSameKey ? msg.deletedOnServer({ cell }) : msg.billDeletedOnServer({ cell, key });
  }
  const stored = shown(key, value);
  return isSameKey
    ? msg.changedOnServer({ cell, stored })
    : msg.billChangedOnServer({ cell, key, stored });
}

function assertNoConflict(
  session: Session,
  { merge: { conflicts }, findings }: SheetReading,
): void {
  if (conflicts.length === 0) return;
  const hasBill = conflicts.some(({ edit, changedKey }) => edit.key !== changedKey);
  throw new CliError(
    'refused',
    msg.conflicts({ count: conflicts.length }),
    sentences(msg.settleConflicts, hasBill && msg.settleBill),
    conflicts.map((each) => at(findings.where(each.edit.place), conflictMessage(session, each))),
  );
}

export const importAgents: Handler<typeof commands.importAgents> = async (session, input) => {
  const { surroundings } = session;
  const map = parseHeaderMap(input.map);
  const { timeZone } = input;
  const sheet = await loadSheet(input.file, surroundings, {
    map,
    timeZone,
    now: surroundings.now(),
    encoding: input.encoding,
    sheet: input.sheet,
  });
  const fleet = await loadFleet(session, { deleted: input.deleted, createNs: input.createNs });
  const [serverUuid] = await Promise.all([
    fleet.snapshot.client.serverUuid(),
    // A full UUID reaches an agent that no list shows, such as a deleted one.
    fleet.readAlso(sheet.rows.flatMap(({ cells }) => cells)),
  ]);
  const pastImports = new PastImports(session);
  const sources = { serverUuid, pastImports, markSecret: readMarkSecret(surroundings) };
  const reading = readSheet(sheet, inputName(input.file), fleet, sources, {
    map,
    timeZone,
    dateOrder: input.dateOrder,
    skipUnknown: input.skipUnknown,
    createNs: input.createNs,
    overwrite: input.overwrite,
    deleted: input.deleted,
    validate: input.validate,
  });
  const { merge, findings, notes } = reading;
  assertMatched(reading);
  notes.forEach(session.note);

  const inForm = await expiryWriter(fleet, [], input.expireFormat);
  const intents = merge.toWrite.map(({ agent, key, value, place }) =>
    set(agent.uuid, key, { value: inForm(agent, key, value), origin: findings.origin(place) }),
  );
  const problems = findings.problems.map(({ text }) => text);
  const plan = await planForAgents(session, fleet, { intents, problems }, input);
  assertNoConflict(session, reading);

  const remember = (entry?: string): void =>
    pastImports.add(merge.agreedAfter(plan.changes), entry);
  if (plan.changes.length === 0 && !input.dryRun) remember();
  return carryOut(session, { ...plan, risks: [...plan.risks, ...merge.risks] }, input, {
    json: {
      passed_over: findings.passedOver.map((each) => ({
        ...each,
        detail: each.detail && inEnglish(each.detail),
      })),
    },
    onSent: remember,
  });
};
