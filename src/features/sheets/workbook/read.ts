import { zipSync } from 'fflate';
import readExcelFile from 'read-excel-file/universal';
import { formatDay } from '../../../core/conventions/dates';
import { SECOND } from '../../../core/conventions/durations';
import { CliError, usageError } from '../../../core/errors';
import { quote } from '../../../core/values/text';
import { unifyLineEnds } from '../csv';
import {
  findHeader,
  HEADER_WITHIN,
  type HeaderScore,
  type Sheet,
  type SheetRow,
  sheetOf,
} from '../model';
import { fillMerged, mergedRanges } from './merges';
import { prepare, shownNumber } from './prepare';
import { MAX_UNPACKED_BYTES, tooLarge, unpack } from './unpack';

interface Tab {
  sheet: string;
  data: unknown[][];
}

function textOf(value: unknown): string {
  if (typeof value === 'string') return unifyLineEnds(value);
  if (!(value instanceof Date)) return String(value ?? '');
  // A day is held as a fraction, which may fall a hair short of midnight.
  const time = value.getTime() + SECOND / 2;
  if (Number.isNaN(time)) return '#NUM!';
  // A time with no date is on the day from which a spreadsheet counts.
  return time < Date.UTC(1900, 0) ? new Date(time).toISOString().slice(11, 19) : formatDay(time);
}

function rowsOf(data: unknown[][]): SheetRow[] {
  return data.map((values, i) => ({
    row: i + 1,
    cells: values.map(textOf),
    dates: [...values.keys()].filter((column) => values[column] instanceof Date),
  }));
}

/** A long text may be stored once and shown in a million cells, so its length counts each time. */
function assertLittleText(tabs: Tab[], name: string): void {
  let length = 0;
  for (const { data } of tabs) {
    for (const values of data) {
      for (const value of values) length += typeof value === 'string' ? value.length : 0;
    }
  }
  if (length > MAX_UNPACKED_BYTES) throw tooLarge(name);
}

async function tabsOf(bytes: Uint8Array, name: string): Promise<Tab[]> {
  try {
    const parts = unpack(bytes, name);
    // Packed again without compression, the parts are only copied.
    const stored = zipSync(prepare(parts, name), { level: 0 });
    const tabs = await readExcelFile(stored.buffer, { parseNumber: shownNumber, trim: false });
    const merged = mergedRanges(parts);
    for (const [i, { data }] of tabs.entries()) fillMerged(data, merged[i] ?? [], name);
    // A tab that is only a chart has no cells.
    return tabs.filter(({ data }) => data);
  } catch (error) {
    if (error instanceof CliError) throw error;
    throw usageError(
      `${name} is damaged, or is not an .xlsx workbook.`,
      'Open it in a spreadsheet, and save it as .xlsx or as "CSV UTF-8".',
    );
  }
}

/** The sheet that is named, or else the only one that has a header. */
export async function parseWorkbook(
  bytes: Uint8Array,
  name: string,
  scoreOf: HeaderScore,
  wanted?: string,
): Promise<Sheet | undefined> {
  const tabs = await tabsOf(bytes, name);
  assertLittleText(tabs, name);
  const listed = (some: Tab[]): string => some.map(({ sheet }) => quote(sheet)).join(', ');
  const named = tabs.filter(({ sheet }) => wanted === undefined || sheet === wanted);
  if (wanted !== undefined && named.length === 0) {
    throw usageError(`${name} has no sheet ${quote(wanted)}.`, `It has ${listed(tabs)}.`);
  }
  const headed = named.flatMap((tab) => {
    const top = tab.data.slice(0, HEADER_WITHIN).map((values) => values.map(textOf));
    const header = findHeader(top, scoreOf);
    return header ? { ...tab, ...header } : [];
  });
  // A sheet with names and no field, such as a list of passwords, is not the fleet's.
  const filled = headed.filter(({ score }) => score > 1);
  if (filled.length > 1) {
    const message = `${name} has more than one sheet of machines: ${listed(filled)}.`;
    throw usageError(message, 'Choose one with --sheet NAME.');
  }
  const tab = filled[0] ?? headed[0];
  return tab && { ...sheetOf(rowsOf(tab.data), tab.index), hasOtherTabs: tabs.length > 1 };
}
