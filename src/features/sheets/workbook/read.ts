import { CliError, usageError } from '../../../core/errors';
import type { Text } from '../../../core/language';
import { findHeader, HEADER_WITHIN, type HeaderScore, type Sheet, sheetOf } from '../model';
import { openBook } from './book';
import { fullRows, type Grid, GridReader } from './grid';
import { msg } from './messages';
import { unpack } from './unpack';

interface Tab {
  sheet: string;
  /** A tab that is only a chart has none. */
  grid?: Grid;
}

function tabsOf(bytes: Uint8Array, name: Text): Tab[] {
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
    throw usageError(msg.damaged({ name }), msg.saveAgain);
  }
}

/** The sheet that is named, or else the only one that has a header. */
export function parseWorkbook(
  bytes: Uint8Array,
  name: Text,
  scoreOf: HeaderScore,
  wanted?: string,
): Sheet | undefined {
  const tabs = tabsOf(bytes, name);
  const namesOf = (some: Tab[]): string[] => some.map(({ sheet }) => sheet);
  const named = tabs.filter(({ sheet }) => wanted === undefined || sheet === wanted);
  if (wanted !== undefined && named.length === 0) {
    throw usageError(
      msg.noSuchSheet({ name, sheet: wanted }),
      msg.sheets({ sheets: namesOf(tabs) }),
    );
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
    throw usageError(msg.manySheets({ name, sheets: namesOf(filled) }), msg.chooseSheet);
  }
  const tab = filled[0] ?? headed[0];
  return tab && sheetOf(fullRows(tab.grid), tab.index);
}
