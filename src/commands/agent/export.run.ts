import { usageError } from '../../errors';
import { keyColumns } from '../../fleet/columns';
import { deniedRead } from '../../nodeget/read-errors';
import { cellOf } from '../../sheets/cells';
import { formatCsv } from '../../sheets/csv';
import { plural } from '../../values/text';
import { Document } from '../../view/model';
import type { Handler } from '../define';
import { fileOf, leftOutNotes, saveExport } from '../deliver';
import { selectAgents } from '../selecting';
import type * as commands from './export';

export const exportAgents: Handler<typeof commands.exportAgents> = async (session, input) => {
  const { secrets } = session;
  const { fleet, agents } = await selectAgents(session, input);
  const unread = fleet.unread(agents);
  if (unread.length > 0)
    throw deniedRead(`all the metadata of ${plural(unread.length, 'agent')}`, unread.slice(0, 20));

  const columns = keyColumns(agents);
  const leftOut: string[] = [];
  const rows = agents.map(({ uuid, values }) => [
    uuid,
    ...columns.map(({ key }) => {
      if (input.secrets || !values.has(key) || !secrets.covers(uuid, key, values.get(key)))
        return cellOf(key, values.get(key));
      leftOut.push(`${uuid}/${key}`);
      return '';
    }),
  ]);
  const header = ['uuid', ...columns.map(({ name }) => name)];
  const text = formatCsv([header, ...rows]);
  const notes = leftOutNotes(leftOut, secrets);
  const file = fileOf(input);
  if (file && /\.(xlsx?|ods)$/i.test(file)) {
    throw usageError(
      'ngkv writes no workbooks.',
      'Any spreadsheet opens: ngkv agent export -o fleet.csv',
    );
  }
  if (file) return { ...saveExport(file, text, input, { agents: agents.length }), notes };
  return {
    json: () => ({ header, rows }),
    parts: () => [new Document(text.slice(1).replaceAll('\r\n', '\n'))],
    piped: () => [new Document(text)],
    showsSecrets: input.secrets,
    notes,
  };
};
