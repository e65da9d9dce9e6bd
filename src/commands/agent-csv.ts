import type { WriteOptions } from '../changes/model';
import type { Context } from '../cli/context';
import { METADATA_PREFIX } from '../conventions/catalogue';
import { CliError, usageError } from '../errors';
import { fieldsOf } from '../fleet/agent';
import { changeAgents } from '../fleet/change';
import { type ExpiryForm, expiryWriter } from '../fleet/expiry';
import type { Reach } from '../fleet/fleet';
import { loadFleet, type Selection, select } from '../fleet/select';
import { type Destination, deliver, fileOf } from '../local/deliver';
import { garbledText, inputName, REPLACEMENT, readLossy } from '../local/input';
import { deniedRead } from '../nodeget/snapshot';
import { cellOf } from '../sheets/cells';
import { headerScore } from '../sheets/columns';
import { formatCsv, MAX_CSV_BYTES, parseSheet, type Sheet } from '../sheets/csv';
import { readSheet } from '../sheets/sheet';
import { plural, shorten } from '../values/text';

export async function exportCsv(context: Context, input: Selection & Destination): Promise<void> {
  const { out } = context;
  const { fleet, agents } = await select(context, input);
  const unread = fleet.unread(agents);
  if (unread.length > 0)
    throw deniedRead(`all the metadata of ${plural(unread.length, 'agent')}`, unread.slice(0, 20));

  const columns = fieldsOf(agents);
  const leftOut: string[] = [];
  const rows = agents.map(({ uuid, values }) => [
    uuid,
    ...columns.map(({ key }) => {
      if (input.secrets || !values.has(key) || !out.isSecret(uuid, key, values.get(key)))
        return cellOf(key, values.get(key));
      leftOut.push(`${uuid}/${key}`);
      return '';
    }),
  ]);
  const header = ['uuid', ...columns.map(({ name }) => name)];
  const text = formatCsv([header, ...rows]);
  const toScreen = out.isTerminal && !fileOf(input);
  if (out.wantsJson && !fileOf(input)) out.json({ header, rows });
  else
    deliver(out, input, toScreen ? text.slice(1).replaceAll('\r\n', '\n') : text, {
      agents: agents.length,
    });
  out.warnOfLeftOut(leftOut);
}

async function loadSheet(
  { surroundings }: Context,
  path: string,
  encoding?: string,
): Promise<Sheet> {
  const name = inputName(path);
  const { text, garbled } = await readLossy(path, { surroundings, encoding, limit: MAX_CSV_BYTES });
  if (text.startsWith('PK\x03\x04'))
    throw usageError(`${name} is a workbook, not CSV.`, 'Save it as "CSV UTF-8".');
  const sheet = parseSheet(text, name, headerScore);
  if (garbled && sheet) {
    for (const { row, cells } of [{ row: sheet.headerRow, cells: sheet.header }, ...sheet.rows]) {
      const column = cells.findIndex((cell) => cell.includes(REPLACEMENT));
      if (column >= 0)
        throw usageError(
          `${name}: row ${row}, column ${sheet.header[column] ?? column + 1}: ${garbledText(encoding)}`,
        );
    }
  }
  if (sheet) return sheet;
  if (garbled || text.includes('\0')) throw usageError(`${name}: ${garbledText(encoding)}`);
  throw usageError(
    text.trim() === ''
      ? `${name} is empty.`
      : `${name} has no header row with a uuid or a name column.`,
    'Start from: ngkv agent export -o fleet.csv',
  );
}

export async function importCsv(
  context: Context,
  input: Reach & WriteOptions & { file: string; encoding?: string; expireFormat?: ExpiryForm },
): Promise<void> {
  const sheet = await loadSheet(context, input.file, input.encoding);
  const fleet = await loadFleet(context, input);
  // A full UUID reaches an agent that no list shows, such as a deleted one.
  await fleet.readAlso(sheet.rows.flatMap(({ cells }) => cells));
  const {
    wishes,
    problems: errors,
    ignored,
    respelt,
  } = readSheet(sheet, inputName(input.file), fleet);
  const problems = errors.map(({ message }) => message);
  const [first] = errors;
  if (first && first.code !== 'usage' && errors.every(({ code }) => code === first.code)) {
    throw new CliError(
      first.code,
      'Not every row matches an agent; nothing was written.',
      undefined,
      problems,
    );
  }
  if (ignored.length > 0)
    context.out.warn(
      `Ignored ${plural(ignored.length, 'column')} that ngkv does not know: ${ignored.join(', ')}. A third party's key needs its full name, ${METADATA_PREFIX}….`,
    );
  if (respelt.length > 0)
    context.out.warn(
      `Kept the stored text where a spreadsheet seems to have respelt it, as 007 to 7: ${shorten(respelt.join('; '), 300)}. To change it so, use agent meta set or key set.`,
    );

  const inForm = await expiryWriter(fleet, [], input.expireFormat);
  const intents = wishes.map(({ agent, intent }) => ({
    ...intent,
    value: inForm(agent, intent.key, intent.value),
  }));
  await changeAgents(context, fleet, { intents, problems }, input);
}
