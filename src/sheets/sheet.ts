import { type SetIntent, set } from '../changes/model';
import { FIELD, FIELDS, ruleNamed } from '../conventions/catalogue';
import { CliError, catching, inOneLine, usageError } from '../errors';
import { type Agent, thirdPartyKeys } from '../fleet/agent';
import type { Fleet } from '../fleet/fleet';
import { bare, isNumeric, sameValue } from '../values/json';
import { quote } from '../values/text';
import { isRespelt, readCell } from './cells';
import { columnKey, misspeltColumn, UUID_COLUMN } from './columns';
import { type Sheet, unguardFormula } from './csv';

export interface SheetReading {
  wishes: { agent: Agent; intent: SetIntent }[];
  problems: CliError[];
  /** Titles of columns that are the user's own. */
  ignored: string[];
  /** Cells that were taken for a spreadsheet's respelling of stored text. */
  respelt: string[];
}

type Report = (where: string, error: CliError) => void;

/** Looking for a near name takes a pass over the fleet, so a sheet for another server is not read to its end. */
const MOST_PROBLEMS = 200;

function columnKeys(
  { header, headerRow }: Sheet,
  thirdParty: string[],
  problem: Report,
): (string | undefined)[] {
  const keys = header.map((title) => columnKey(title, thirdParty));
  for (const [i, title] of header.entries()) {
    const where = `row ${headerRow}, column ${quote(title.trim())}`;
    const meant = keys[i] ? undefined : misspeltColumn(title, keys);
    if (meant)
      problem(
        where,
        usageError(
          `There is no such field. Did you mean ${meant}?`,
          'If not, give it another title.',
        ),
      );
    if (keys[i] && keys.indexOf(keys[i]) < i)
      problem(where, usageError('It is the second column for this field.'));
  }
  return keys;
}

/** Whether `1.234` could be thousands here. Semicolons suggest so, unless another number has a decimal point. */
function mayUseDecimalCommas({ rows, delimiter }: Sheet, keys: (string | undefined)[]): boolean {
  const columns = [...keys.keys()].filter((i) => ruleNamed(keys[i] ?? '')?.type?.kind === 'number');
  const has = (decimals: RegExp): boolean =>
    rows.some(({ cells }) => columns.some((i) => decimals.test(cells[i] ?? '')));
  return has(/,(\d\d?|\d{4,})\D*$/) || (delimiter === ';' && !has(/\.(\d\d?|\d{4,})\D*$/));
}

/** What a sheet asks of each agent, and every problem in it, each with its row and column. */
export function readSheet(sheet: Sheet, name: string, fleet: Fleet): SheetReading {
  const problems: CliError[] = [];
  const respelt: string[] = [];
  const problem: Report = (where, error) =>
    problems.push(
      new CliError(
        error.code,
        `${name}: ${where}: ${[inOneLine(error), ...error.details].join(' ')}`,
      ),
    );
  const keys = columnKeys(sheet, thirdPartyKeys(fleet.agents), problem);
  const byUuid = keys.includes(UUID_COLUMN);
  const matchAt = keys.indexOf(byUuid ? UUID_COLUMN : FIELD.name.key);
  const unitAt = keys.indexOf(FIELD.unit.key);
  const decimalCommas = mayUseDecimalCommas(sheet, keys);
  const at = (row: number, i: number): string => `row ${row}, column ${sheet.header[i]?.trim()}`;
  const said = new Map<string, { agent: Agent; intent: SetIntent; row: number }>();

  function agentOf(cell: string): Agent {
    const text = unguardFormula(cell.trim());
    if (text === '') throw usageError('It is empty, so the row matches no agent.');
    return byUuid ? fleet.find(text) : fleet.withName(text);
  }

  function readRow(agent: Agent, row: number, cells: string[]): void {
    const unit = cells[unitAt]?.trim() || bare(agent.values.get(FIELD.unit.key) ?? '');
    for (const [i, cell] of cells.entries()) {
      const key = keys[i];
      // A lone dash is how people, and ngkv's own lists, write an empty cell.
      if (!key || i === matchAt || ['', '-'].includes(cell.trim())) continue;
      const stored = agent.values.get(key);
      const value = catching(
        () => readCell(key, cell, stored, { decimalCommas, unit }),
        (error) => problem(at(row, i), error),
      );
      if (value === undefined) continue;
      if (!isNumeric(stored) && typeof stored !== 'boolean' && isRespelt(key, cell, stored))
        respelt.push(at(row, i));
      const earlier = said.get(agent.uuid + key);
      if (earlier && !sameValue(earlier.intent.value, value))
        problem(at(row, i), usageError(`Row ${earlier.row} gives this agent another value.`));
      const intent = { ...set(agent.uuid, key, { value }), origin: `${name}: ${at(row, i)}` };
      said.set(agent.uuid + key, { agent, row, intent });
    }
  }

  for (const { row, cells } of sheet.rows) {
    const last = problems[MOST_PROBLEMS - 1];
    if (last) {
      problem(`row ${row}`, new CliError(last.code, 'The rows from here on were not checked.'));
      break;
    }
    // A header printed again, as on a second page, is no agent.
    if (cells.every((cell, i) => cell === sheet.header[i])) continue;
    if (cells.slice(sheet.header.length).some((cell) => cell.trim() !== '')) {
      const hint = `Put quotes around a cell that holds ${quote(sheet.delimiter)}.`;
      problem(`row ${row}`, usageError('It has more cells than the header.', hint));
      continue;
    }
    const agent = catching(
      () => agentOf(cells[matchAt] ?? ''),
      (error) => problem(at(row, matchAt), error),
    );
    if (agent) readRow(agent, row, cells);
  }

  const isFilled = (i: number): boolean => sheet.rows.some(({ cells }) => cells[i]?.trim());
  const ignored = sheet.header.flatMap((title, i) =>
    keys[i] || !isFilled(i) ? [] : title.trim() || `number ${i + 1}`,
  );
  if (ignored.length > 0 && keys.every((key, i) => !key || i === matchAt)) {
    problem(
      `row ${sheet.headerRow}`,
      usageError(
        `No column is a field: ${ignored.join(', ')}.`,
        `The fields are: ${FIELDS.map((field) => field.name).join(', ')}.`,
      ),
    );
  }
  const wishes = [...said.values()].filter(
    ({ agent, intent }) => intent.value !== agent.values.get(intent.key),
  );
  return { wishes, problems, ignored, respelt };
}
