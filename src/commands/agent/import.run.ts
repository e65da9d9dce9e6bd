import { MASK } from '../../core/conventions/secret-signs';
import { CliError } from '../../core/errors';
import type { Json } from '../../core/values/json';
import { plural, quote } from '../../core/values/text';
import { expiryWriter } from '../../features/fleet/expiry';
import { cellText } from '../../features/sheets/cells';
import { parseHeaderMap } from '../../features/sheets/headers';
import { loadSheet } from '../../features/sheets/load';
import { readMarkSecret } from '../../features/sheets/mark-secret';
import { PastImports } from '../../features/sheets/past-imports';
import { readSheet, type SheetReading } from '../../features/sheets/sheet';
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
  throw new CliError(
    code,
    'Not every row matches an agent; nothing was written.',
    code === 'not-found'
      ? 'To pass over machines that have none yet, add --skip-unknown.'
      : undefined,
    problems.map(({ message }) => message),
  );
}

function assertNoConflict({ secrets }: Session, { merge, findings }: SheetReading): void {
  if (merge.conflicts.length === 0) return;
  const details = merge.conflicts.map(({ edit: { agent, key, value, place }, changedKey }) => {
    const shown = (of: string, each: Json): string =>
      secrets.covers(agent.uuid, of, each) ? MASK : quote(cellText(of, each));
    const stored = agent.values.get(changedKey);
    const what = changedKey === key ? 'it' : `the same bill's ${changedKey}`;
    const change =
      stored === undefined ? `deleted ${what}` : `changed ${what} to ${shown(changedKey, stored)}`;
    const both = `the sheet has ${shown(key, value)}, and the server has ${change}`;
    return `${findings.inWords(place)}: ${both}`;
  });
  const hasBill = merge.conflicts.some(({ edit, changedKey }) => edit.key !== changedKey);
  throw new CliError(
    'refused',
    `${plural(details.length, 'cell')} changed both in the sheet and on the server; nothing was written.`,
    "Empty a cell to keep the server's value, or add --overwrite to make the whole sheet win." +
      (hasBill ? " To keep an edit to a bill, copy the server's change into the sheet." : ''),
    details,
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
  const problems = findings.problems.map(({ message }) => message);
  const plan = await planForAgents(session, fleet, { intents, problems }, input);
  assertNoConflict(session, reading);

  const remember = (entry?: string): void =>
    pastImports.add(merge.agreedAfter(plan.changes), entry);
  if (plan.changes.length === 0 && !input.dryRun) remember();
  return carryOut(session, { ...plan, risks: [...plan.risks, ...merge.risks] }, input, {
    json: { passed_over: findings.passedOver },
    onSent: remember,
  });
};
