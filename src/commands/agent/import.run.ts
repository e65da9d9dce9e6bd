import { METADATA_PREFIX } from '../../conventions/catalogue';
import { CliError, usageError } from '../../errors';
import { expiryWriter } from '../../fleet/expiry';
import { decodeLossy, garbledText, inputName, REPLACEMENT, readBytes } from '../../local/input';
import { headerScore } from '../../sheets/columns';
import { MAX_CSV_BYTES, parseSheet, type Sheet } from '../../sheets/csv';
import { readSheet } from '../../sheets/sheet';
import { plural, shorten } from '../../values/text';
import type { Handler } from '../define';
import { loadFleet, planForAgents } from '../selecting';
import type { Session } from '../session';
import { carryOut } from '../writing/carry-out';
import type * as commands from './import';

async function loadSheet(
  { surroundings }: Session,
  path: string,
  encoding?: string,
): Promise<Sheet> {
  const name = inputName(path);
  const { text, garbled } = decodeLossy(
    await readBytes(path, { surroundings, limit: MAX_CSV_BYTES }),
    encoding,
  );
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

export const importAgents: Handler<typeof commands.importAgents> = async (session, input) => {
  const sheet = await loadSheet(session, input.file, input.encoding);
  const fleet = await loadFleet(session, input);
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
    session.note(
      `Ignored ${plural(ignored.length, 'column')} that ngkv does not know: ${ignored.join(', ')}. A third party's key needs its full name, ${METADATA_PREFIX}….`,
    );
  if (respelt.length > 0)
    session.note(
      `Kept the stored text where a spreadsheet seems to have respelt it, as 007 to 7: ${shorten(respelt.join('; '), 300)}. To change it so, use agent meta set or key set.`,
    );

  const inForm = await expiryWriter(fleet, [], input.expireFormat);
  const intents = wishes.map(({ agent, intent }) => ({
    ...intent,
    value: inForm(agent, intent.key, intent.value),
  }));
  return carryOut(
    session,
    await planForAgents(session, fleet, { intents, problems }, input),
    input,
  );
};
