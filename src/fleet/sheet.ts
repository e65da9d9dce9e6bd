import { type SetIntent, set } from '../changes/model';
import { FIELD, FIELDS, METADATA_PREFIX, ruleNamed } from '../conventions/catalogue';
import { type CliError, catching, inOneLine, usageError } from '../errors';
import { type Sheet, unguardFormula } from '../formats/csv';
import { sameValue } from '../values/json';
import { closest, quote } from '../values/text';
import { type Agent, findField, thirdPartyKeys } from './agent';
import { readCell } from './cells';
import type { Fleet } from './fleet';

const UUID = 'uuid';

function isUuidTitle(title: string): boolean {
  return /^(agent[\s_-]*)?uuid$/i.test(title.trim());
}

/** How much a row looks like the header. It must have a column to match agents by. */
export function headerScore(cells: string[]): number {
  const known = cells.filter((title) => isUuidTitle(title) || findField(title));
  return known.some((title) => isUuidTitle(title) || findField(title) === FIELD.name) ? known.length : 0;
}

export interface SheetReading {
  wishes: { agent: Agent; intent: SetIntent }[];
  faults: CliError[];
  /** Titles of columns that are the user's own. */
  ignored: string[];
}

/** The key that each column stands for; `undefined` for one that is not ours. */
function columnKeys(
  { header, headerRow }: Sheet,
  thirdParty: string[],
  fault: (where: string, error: CliError) => void,
): (string | undefined)[] {
  const keys = header.map((raw) => {
    const title = raw.trim();
    if (isUuidTitle(title)) return UUID;
    if (thirdParty.includes(raw)) return raw;
    const field = findField(title);
    if (field) return field.key;
    if (/^metadata[\s_]./i.test(title)) {
      const spelt = title.toLowerCase().replaceAll(' ', '_');
      return (
        thirdParty.find((key) => key.toLowerCase() === spelt) ?? (title.startsWith(METADATA_PREFIX) ? title : spelt)
      );
    }
    const meant = closest(
      title,
      FIELDS.flatMap(({ name, flag }) => [name, flag]),
      title.length > 5 ? 2 : 1,
    );
    if (meant)
      fault(`row ${headerRow}, column ${quote(title)}`, usageError(`There is no such field. Did you mean ${meant}?`));
    return undefined;
  });
  for (const [i, key] of keys.entries()) {
    if (key && keys.indexOf(key) < i)
      fault(
        `row ${headerRow}, column ${quote(header[i] ?? '')}`,
        usageError('It is the second column for this field.'),
      );
  }
  return keys;
}

/** What a sheet asks of each agent, and every fault in it, each with its row and column. */
export function readSheet(sheet: Sheet, name: string, fleet: Fleet): SheetReading {
  const faults: CliError[] = [];
  const fault = (where: string, error: CliError): void => {
    error.message = `${name}: ${where}: ${[inOneLine(error), ...error.details].join(' ')}`;
    faults.push(error);
  };
  const keys = columnKeys(sheet, thirdPartyKeys(fleet.agents), fault);
  const byUuid = keys.includes(UUID);
  const matchAt = keys.indexOf(byUuid ? UUID : FIELD.name.key);
  const numberColumns = [...keys.keys()].filter((i) => ruleNamed(keys[i] ?? '')?.type?.kind === 'number');
  const decimalCommas = sheet.rows.some(({ cells }) =>
    numberColumns.some((i) => /,(\d\d?|\d{4,})\s*$/.test(cells[i] ?? '')),
  );

  function agentOf(cell: string): Agent {
    const text = unguardFormula(cell.trim());
    if (text === '') throw usageError('It is empty, so the row matches no agent.');
    return byUuid ? fleet.find(text) : fleet.withName(text);
  }

  const wishes = new Map<string, { agent: Agent; intent: SetIntent; row: number }>();
  for (const { row, cells } of sheet.rows) {
    const at = (i: number): string => `row ${row}, column ${sheet.header[i]?.trim()}`;
    // A header printed again, as on a second page, is no agent.
    if (cells.every((cell, i) => cell === sheet.header[i])) continue;
    if (cells.slice(sheet.header.length).some((cell) => cell.trim() !== '')) {
      fault(
        `row ${row}`,
        usageError(
          'It has more cells than the header.',
          `Put quotes around a cell that holds ${quote(sheet.delimiter)}.`,
        ),
      );
      continue;
    }
    const agent = catching(
      () => agentOf(cells[matchAt] ?? ''),
      (error) => fault(at(matchAt), error),
    );
    if (!agent) continue;
    for (const [i, key] of keys.entries()) {
      if (!key || i === matchAt) continue;
      const value = catching(
        () => readCell(key, cells[i] ?? '', agent.values.get(key), { decimalCommas }),
        (error) => fault(at(i), error),
      );
      if (value === undefined) continue;
      const earlier = wishes.get(agent.uuid + key);
      if (earlier && !sameValue(earlier.intent.value, value))
        fault(at(i), usageError(`Row ${earlier.row} gives this agent another value.`));
      wishes.set(agent.uuid + key, {
        agent,
        row,
        intent: { ...set(agent.uuid, key, { value }), origin: `${name}: ${at(i)}` },
      });
    }
  }
  const isFilled = (i: number): boolean => sheet.rows.some(({ cells }) => cells[i]?.trim());
  const ignored = sheet.header.flatMap((title, i) =>
    keys[i] || !isFilled(i) ? [] : title.trim() || `number ${i + 1}`,
  );
  return { wishes: [...wishes.values()], faults, ignored };
}
