import { usageError } from '../../errors';
import { deniedRead } from '../../nodeget/read-errors';
import { exportCsv, exportTable, holdsPrivate, textRows, withBaseline } from '../../sheets/export';
import { MAX_CELL_LENGTH } from '../../sheets/model';
import { bare } from '../../values/json';
import { plural, showPath } from '../../values/text';
import { Document } from '../../view/model';
import type { Handler } from '../define';
import { fileOf, leftOutNotes, saveExport } from '../deliver';
import { selectAgents } from '../selecting';
import type * as commands from './export';

export const exportAgents: Handler<typeof commands.exportAgents> = async (session, input) => {
  const { secrets } = session;
  const file = fileOf(input);
  if (/\.(xls[mb]?|ods|numbers|et)$/i.test(file ?? '')) {
    throw usageError('The only workbook that ngkv writes is .xlsx.', 'Use -o fleet.xlsx.');
  }
  const { fleet, agents } = await selectAgents(session, input);
  const unread = fleet.unread(agents);
  if (unread.length > 0) {
    throw deniedRead(`all the metadata of ${plural(unread.length, 'agent')}`, unread.slice(0, 20));
  }

  if (file && /\.ics$/i.test(file)) {
    const { expiryCalendar } = await import('../../bills/calendar');
    const { text, events, notes } = expiryCalendar(agents, fleet.now, secrets);
    return { ...saveExport(file, text, {}, { events }), notes };
  }

  const isWorkbook = /\.xlsx$/i.test(file ?? '');
  const [leftOut, tooLong]: [string[], string[]] = [[], []];
  const values = exportTable(agents, (uuid, key, value) => {
    const isSecret = !input.secrets && secrets.covers(uuid, key, value);
    const isTooLong = isWorkbook && bare(value).length > MAX_CELL_LENGTH;
    if (isSecret || isTooLong) (isSecret ? leftOut : tooLong).push(showPath(uuid, key));
    return isSecret || isTooLong;
  });
  const notes = leftOutNotes(leftOut, secrets);
  if (tooLong.length > 0) {
    notes.push(
      `Left out what is too long for a workbook's cell (CSV holds it): ${tooLong.join(', ')}`,
    );
  }
  const serverUuid = await fleet.snapshot.client.serverUuid();
  const table = input.baseline === false ? values : withBaseline(values, serverUuid);

  if (file) {
    const content = isWorkbook
      ? await (await import('../../sheets/workbook/write')).formatWorkbook(table)
      : exportCsv(table);
    // People keep passwords in remarks, so a file that has any is its owner's alone.
    const destination = { secrets: input.secrets || holdsPrivate(table) };
    return { ...saveExport(file, content, destination, { agents: agents.length }), notes };
  }
  return {
    json: () => ({ header: values.header, rows: textRows(values) }),
    parts: () => [new Document(exportCsv(table).slice(1).replaceAll('\r\n', '\n'))],
    piped: () => [new Document(exportCsv(table))],
    showsSecrets: input.secrets,
    notes,
  };
};
