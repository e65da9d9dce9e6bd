import { FIELD, FIELDS } from '../../core/conventions/catalogue';
import { readCycle } from '../../core/conventions/cycles';
import { currencySign, DASHBOARD_SIGNS } from '../../core/conventions/money';
import { readRegion } from '../../core/conventions/places';
import { type CliError, usageError } from '../../core/errors';
import type { Text } from '../../core/language';
import { entryOf, groupBy } from '../../core/values/collections';
import { shellCommand } from '../../core/values/shell';
import { closest } from '../../core/values/typos';
import {
  BASELINE_COLUMN,
  foldTitle,
  type HeaderMap,
  type Heading,
  HOST_COLUMN,
  headingOf,
  IGNORED,
  UUID_COLUMN,
} from './headers';
import { msg } from './messages';
import { isEmptyCell, type Sheet, type SheetRow } from './model';
import { saysNothing } from './placeholders';

export interface SheetColumn extends Heading {
  index: number;
  title: string;
  /** For the price of one row: what its currency cell holds. */
  currency?: string;
}

export interface Columns {
  /** By key, from left to right. */
  used: Map<string, SheetColumn>;
  /** Those that hold keys' values. A price may have several, such as `月付` and `年付`. */
  fields: SheetColumn[];
  /** Titles of the filled columns that are the user's own. */
  ignored: Text[];
  problems: { title?: string; error: CliError }[];
}

/** Two letters off is a typo only after a long common start: `Reason` is no `region`. */
function isTypoFor(title: string, name: string): boolean {
  const letters = (text: string): string => [...text].sort().join('');
  if (title[0] !== name[0] || /[^a-z_ -]/.test(title)) return false;
  return (
    letters(title) === letters(name) ||
    Boolean(closest(title, [name], title.startsWith(name.slice(0, 4)) ? 2 : 1))
  );
}

/** The column that an unknown title was likely meant to be, among those that the sheet lacks. */
function misspelt(raw: string, used: Columns['used']): string | undefined {
  const title = raw.toLowerCase();
  return [{ key: UUID_COLUMN, name: UUID_COLUMN, flag: UUID_COLUMN }, ...FIELDS].find(
    ({ key, name, flag }) => (isTypoFor(title, name) || isTypoFor(title, flag)) && !used.has(key),
  )?.name;
}

/** The part of the price that these cells plainly hold. Without it, the price would be wrong. */
function partOfPrice(cells: string[], used: Columns['used']): string | undefined {
  if (!used.has(FIELD.price.key) || cells.length === 0) return undefined;
  const isMostly = (test: (cell: string) => unknown): boolean =>
    cells.filter(test).length > cells.length / 2;
  if (!used.has(FIELD.cycle.key) && isMostly(readCycle)) return FIELD.cycle.name;
  const isCurrency = (cell: string): boolean => DASHBOARD_SIGNS.includes(currencySign(cell));
  return !used.has(FIELD.unit.key) && isMostly(isCurrency) ? FIELD.unit.name : undefined;
}

/** The filled cells of each column but these, by its index. */
function filledCells({ rows }: Sheet, except: Set<number>): Map<number, string[]> {
  const filled = new Map<number, string[]>();
  for (const { cells } of rows) {
    for (const [index, cell] of cells.entries()) {
      if (!except.has(index) && !isEmptyCell(cell)) entryOf(filled, index, () => []).push(cell);
    }
  }
  return filled;
}

function mapping(title: string, field: string): string {
  return shellCommand('--map', `${title}=${field}`);
}

/** Whether both are prices, for other cycles or in other currencies, of which a row fills one. */
function areAlternatives({ implied: a }: SheetColumn, { implied: b }: SheetColumn): boolean {
  const differIn = (part: 'cycle' | 'unit'): boolean =>
    Boolean(a?.[part] && b?.[part]) && a?.[part] !== b?.[part];
  return differIn('cycle') || differIn('unit');
}

function secondColumn(first: SheetColumn, { key, title }: SheetColumn): CliError {
  const field = FIELDS.find((each) => each.key === key)?.name ?? key;
  return usageError(
    msg.secondColumn({ field, first: first.title }),
    msg.ignoreColumn({ option: mapping(title, IGNORED) }),
  );
}

/** Whether the row has something like `rack 4` under a title like `Location`. */
export function isNoPlace({ isLoose, key, index }: SheetColumn, cells: string[]): boolean {
  const cell = cells[index] ?? '';
  return Boolean(isLoose) && !saysNothing(key, cell) && readRegion(cell) === undefined;
}

/** The fields' columns for one row: of several prices, the one that it fills. */
export function columnsFor(
  { cells }: SheetRow,
  { fields }: Columns,
  report: (column: SheetColumn, error: CliError) => void,
): SheetColumn[] {
  const said = fields.filter(
    (column) => !saysNothing(column.key, cells[column.index]) && !isNoPlace(column, cells),
  );
  const currency = cells[said.find(({ key }) => key === FIELD.unit.key)?.index ?? -1];
  const filled = said.map((each) => (each.key === FIELD.price.key ? { ...each, currency } : each));
  const [first, second, ...more] = filled.filter(({ key }) => key === FIELD.price.key);
  if (!first || !second) return filled;
  if (second.rank === first.rank) {
    const hint = msg.keepOnePrice({ option: mapping(second.title, IGNORED) });
    report(second, usageError(msg.secondPrice({ first: first.title }), hint));
  }
  return filled.filter((column) => column !== second && !more.includes(column));
}

/** Which column holds which key. `held` are the keys of other programs that the fleet has. */
export function columnsOf(sheet: Sheet, map: HeaderMap, held: string[]): Columns {
  const problems: Columns['problems'] = [];
  const titles = sheet.header.map((title) => title.trim());
  const headed = sheet.header.flatMap((raw, index): SheetColumn[] => {
    const heading = headingOf(raw, map, held);
    return heading ? [{ ...heading, index, title: raw.trim() }] : [];
  });

  const used: Columns['used'] = new Map();
  const fields: SheetColumn[] = [];
  const accounted = new Set<number>();
  for (const [key, rivals] of groupBy(headed, (column) => column.key)) {
    const [first, ...others] = rivals.toSorted((a, b) => a.rank - b.rank) as [
      SheetColumn,
      ...SheetColumn[],
    ];
    const taken = [first];
    for (const column of others) {
      const { title, rank, index } = column;
      if (taken.every((each) => areAlternatives(each, column))) taken.push(column);
      else if (rank === first.rank) {
        accounted.add(index);
        if (key !== IGNORED) problems.push({ title, error: secondColumn(first, column) });
      }
    }
    for (const { index } of taken) accounted.add(index);
    if (key === IGNORED) continue;
    used.set(key, first);
    if (isFieldColumn(key)) fields.push(...taken);
  }

  const unaccounted = filledCells(sheet, accounted);
  const ignored: Text[] = [];
  for (const [index, title] of titles.entries()) {
    if (accounted.has(index)) continue;
    const filled = unaccounted.get(index) ?? [];
    if (filled.length > 0) ignored.push(title || msg.untitledColumn({ number: index + 1 }));
    const meant = title && (misspelt(title, used) ?? partOfPrice(filled, used));
    if (!meant) continue;
    const hint = msg.mapOrIgnore({ map: mapping(title, meant), ignore: mapping(title, IGNORED) });
    problems.push({ title, error: usageError(msg.misspeltTitle({ field: meant }), hint) });
  }

  const folded = new Set(titles.map(foldTitle));
  for (const title of [...map.keys()].filter((each) => !folded.has(each))) {
    problems.push({ error: usageError(msg.noColumnToMap({ title })) });
  }
  const namesOnlyMatch = used.has(FIELD.name.key) && used.size === 1;
  if (ignored.length > 0 && (fields.length === 0 || namesOnlyMatch)) {
    const hint = msg.mapAField({ fields: FIELDS.map(({ name }) => name) });
    problems.push({ error: usageError(msg.noFields({ titles: ignored }), hint) });
  }
  return { used, fields, ignored, problems };
}

/** Whether the column holds the values of a key. */
function isFieldColumn(key: string): boolean {
  return ![UUID_COLUMN, HOST_COLUMN, BASELINE_COLUMN].includes(key);
}
