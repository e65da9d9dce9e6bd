import { CliError, usageError } from '../../../core/errors';
import { quote } from '../../../core/values/text';
import { findHeader, HEADER_WITHIN, type HeaderScore, type Sheet, sheetOf } from '../model';
import { openBook } from './book';
import { fullRows, type Grid, GridReader } from './grid';
import { unpack } from './unpack';

interface Tab {
  sheet: string;
  /** A tab that is only a chart has none. */
  grid?: Grid;
}

function tabsOf(bytes: Uint8Array, name: string): Tab[] {
  try {
    const parts = unpack(bytes, name);
    const book = openBook(parts);
    const reader = new GridReader(book, name);
    return book.tabs.map(({ name: sheet, part }) => ({
      sheet,
      grid: part ? reader.read(parts.take(part)) : undefined,
    }));
  } catch (error) {
    if (error instanceof CliError) throw error;
    throw usageError(
      `${name} is damaged, or is not an .xlsx workbook.`,
      'Open it in a spreadsheet, and save it as .xlsx or as "CSV UTF-8".',
    );
  }
}

/** The sheet that is named, or else the only one that has a header. */
export function parseWorkbook(
  bytes: Uint8Array,
  name: string,
  scoreOf: HeaderScore,
  wanted?: string,
): Sheet | undefined {
  const tabs = tabsOf(bytes, name);
  const listed = (some: Tab[]): string => some.map(({ sheet }) => quote(sheet)).join(', ');
  const named = tabs.filter(({ sheet }) => wanted === undefined || sheet === wanted);
  if (wanted !== undefined && named.length === 0) {
    throw usageError(`${name} has no sheet ${quote(wanted)}.`, `It has ${listed(tabs)}.`);
  }
  const headed = named.flatMap(({ sheet, grid }) => {
    if (!grid) return [];
    const top = fullRows(grid, HEADER_WITHIN).map(({ cells }) => cells);
    const header = findHeader(top, scoreOf);
    return header ? { sheet, grid, ...header } : [];
  });
  // A sheet with names and no field, such as a list of passwords, is not the fleet's.
  const filled = headed.filter(({ score }) => score > 1);
  if (filled.length > 1) {
    const message = `${name} has more than one sheet of machines: ${listed(filled)}.`;
    throw usageError(message, 'Choose one with --sheet NAME.');
  }
  const tab = filled[0] ?? headed[0];
  return tab && sheetOf(fullRows(tab.grid), tab.index);
}
