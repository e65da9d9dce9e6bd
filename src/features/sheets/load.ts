import { usageError } from '../../core/errors';
import type { Text } from '../../core/language';
import { at } from '../../core/messages';
import type { Surroundings } from '../../core/surroundings';
import {
  decodeLossy,
  garbledText,
  inputName,
  REPLACEMENT,
  readBytes,
} from '../../state/local/input';
import { parseCsv } from './csv';
import { type HeaderMap, headerScore } from './headers';
import { msg } from './messages';
import type { Sheet } from './model';
import type { DateSetting } from './monitors/entries';

const MAX_FILE_BYTES = 64 * 2 ** 20;
/** `[` and `{` start JSON when one of these follows, and may otherwise start a sheet's title. */
const JSON_START = /^\s*(\{\s*["}]|\[\s*[{\]])/;

export interface LoadOptions extends DateSetting {
  map: HeaderMap;
  encoding?: string;
  /** Of a workbook. */
  sheet?: string;
}

function assertReadable(sheet: Sheet, name: Text, encoding: string | undefined): void {
  for (const { row, cells } of [{ row: sheet.headerRow, cells: sheet.header }, ...sheet.rows]) {
    const column = cells.findIndex((cell) => cell.includes(REPLACEMENT));
    if (column < 0) continue;
    const place = msg.row({ row, column: sheet.header[column] ?? String(column + 1) });
    throw usageError(at(name, at(place, garbledText(encoding))));
  }
}

async function parseText(
  bytes: Buffer,
  name: Text,
  options: LoadOptions,
): Promise<Sheet | undefined> {
  const { encoding, map } = options;
  const { text, garbled } = decodeLossy(bytes, encoding);
  if (text.trim() === '') throw usageError(msg.emptyFile({ name }));
  if (JSON_START.test(text) && !garbled) {
    const { parseMonitorList } = await import('./monitors/monitors');
    return parseMonitorList(text, name, options);
  }
  const sheet = parseCsv(text, name, (cells) => headerScore(cells, map));
  if (!sheet) {
    if (garbled || text.includes('\0')) throw usageError(at(name, garbledText(encoding)));
    return undefined;
  }
  if (garbled) assertReadable(sheet, name, encoding);
  // Text that is all ASCII, with no byte-order mark, may be all that was left of other characters.
  const isLossy = /^utf/i.test(encoding ?? 'utf') ? bytes.length === text.length : true;
  return { ...sheet, isLossy };
}

/** A file of any kind that `agent import` takes. Its content tells which, not its name. */
export async function loadSheet(
  path: string,
  surroundings: Surroundings,
  options: LoadOptions,
): Promise<Sheet> {
  const name = inputName(path);
  const bytes = await readBytes(path, { surroundings, limit: MAX_FILE_BYTES });
  const signature = bytes.toString('hex', 0, 4);
  if (signature === 'd0cf11e0') {
    throw usageError(msg.oldWorkbook({ name }), msg.saveAsXlsx);
  }
  let sheet: Sheet | undefined;
  if (signature === '504b0304') {
    const { parseWorkbook } = await import('./workbook/read');
    sheet = parseWorkbook(bytes, name, (cells) => headerScore(cells, options.map), options.sheet);
  } else if (options.sheet !== undefined) {
    throw usageError(msg.notWorkbook({ name }));
  } else sheet = await parseText(bytes, name, options);
  if (sheet) return sheet;
  throw usageError(msg.noHeader({ name }), msg.nameTheHeader);
}
