import { usageError } from '../../core/errors';
import type { Message } from '../../core/language';
import { bare } from '../../core/values/json';
import { showPath } from '../../core/values/text';
import { Document } from '../../core/view';
import { isSelecting } from '../../features/fleet/select';
import {
  type ExportTable,
  exportCsv,
  exportTable,
  holdsPrivate,
  textRows,
  withMarks,
} from '../../features/sheets/export';
import { msg } from '../../features/sheets/export.messages';
import { marksWriter } from '../../features/sheets/export-marks';
import { ensureMarkSecret } from '../../features/sheets/mark-secret';
import { MAX_CELL_LENGTH } from '../../features/sheets/model';
import { scopeOf } from '../../plan/scope';
import { deniedRead } from '../../server/read-errors';
import type { Handler } from '../define';
import { type Export, fileOf, leftOutNotes, saveExport } from '../save-export';
import { selectAgents } from '../selecting';
import type { Session } from '../session';
import type * as commands from './export';

const MAX_CALENDAR_BYTES = 64 * 2 ** 20;

/** A calendar names the program that made it. */
function oldCalendar({ surroundings }: Session, file: string, text: string): Export['readOld'] {
  const makerOf = (calendar: string): string | undefined => /^PRODID:.*/m.exec(calendar)?.[0];
  return async () => {
    const { readText } = await import('../../state/local/input');
    const old = await readText(file, { surroundings, limit: MAX_CALENDAR_BYTES });
    return makerOf(old) === makerOf(text) ? new Map() : undefined;
  };
}

function filledCells({ rows }: ExportTable): Export['holds'] {
  return new Map(
    rows.map(([uuid, ...cells]) => [
      uuid?.text ?? '',
      new Set(cells.filter(({ text }) => text !== '').map(({ key }) => key)),
    ]),
  );
}

export const exportAgents: Handler<typeof commands.exportAgents> = async (session, input) => {
  const { secrets } = session;
  const file = fileOf(input);
  if (/\.(xls[mb]?|ods|numbers|et)$/i.test(file ?? '')) {
    throw usageError(msg.onlyXlsx, msg.useXlsx);
  }
  const { fleet, agents } = await selectAgents(session, input);
  const unread = fleet.unread(agents);
  if (unread.length > 0) {
    throw deniedRead(msg.denied({ count: unread.length }), unread.slice(0, 20));
  }

  const { agent, where, missing, has, search, due, offline, deleted } = input;
  const selection = [agent, where, missing, has, search, due, offline, deleted];
  if (file && /\.ics$/i.test(file)) {
    const { expiryCalendar } = await import('../../features/bills/calendar');
    const { text, events, notes } = await expiryCalendar(agents, fleet.now, secrets);
    const saved = {
      file,
      content: () => text,
      counts: { events },
      holds: new Map(),
      selection,
      readOld: oldCalendar(session, file, text),
    };
    return { ...(await saveExport(session, saved, { yes: input.yes })), notes };
  }

  const isWorkbook = /\.xlsx$/i.test(file ?? '');
  const [leftOut, tooLong]: [string[], string[]] = [[], []];
  const values = exportTable(agents, (uuid, key, value) => {
    const isSecret = !input.secrets && secrets.covers(uuid, key, value);
    const isTooLong = isWorkbook && bare(value).length > MAX_CELL_LENGTH;
    if (isSecret || isTooLong) (isSecret ? leftOut : tooLong).push(showPath(uuid, key));
    return isSecret || isTooLong;
  });
  const notes: Message[] = leftOutNotes(leftOut);
  if (tooLong.length > 0) notes.push(msg.tooLong({ paths: tooLong }));
  const serverUuid = await fleet.snapshot.client.serverUuid();
  // The marks take a hash of every cell, and JSON has no use for them.
  const table = (): ExportTable => {
    if (input.baseline === false) return values;
    const marksOf = marksWriter(serverUuid, () => ensureMarkSecret(session.surroundings));
    // Without --secrets, the table holds none.
    return withMarks(
      values,
      marksOf,
      (...cell) => Boolean(input.secrets) && secrets.covers(...cell),
    );
  };

  if (file) {
    const content = isWorkbook
      ? await (await import('../../features/sheets/workbook/write')).formatWorkbook(table())
      : exportCsv(table());
    // People keep passwords in remarks, so a file that has any is its owner's alone.
    const destination = { secrets: input.secrets || holdsPrivate(values), yes: input.yes };
    const saved: Export = {
      file,
      content: () => content,
      counts: { agents: agents.length },
      holds: filledCells(values),
      selection,
      whole: isSelecting({ ...input, all: false }) ? undefined : scopeOf({}),
      withholds: (uuid, key, value) => !input.secrets && secrets.covers(uuid, key, value),
      async readOld() {
        const { readExportedSheet } = await import('../../features/sheets/exported');
        return readExportedSheet(file, session.surroundings);
      },
    };
    return { ...(await saveExport(session, saved, destination)), notes };
  }
  return {
    json: () => ({ header: values.header, rows: textRows(values) }),
    parts: () => [new Document(exportCsv(table()).slice(1).replaceAll('\r\n', '\n'))],
    piped: () => [new Document(exportCsv(table()))],
    showsSecrets: input.secrets,
    notes,
  };
};
