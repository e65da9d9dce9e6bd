import { FIELD, FIELDS, isAgentField } from '../../core/conventions/catalogue';
import { isUuid } from '../../core/conventions/namespaces';
import type { Secrets } from '../../core/conventions/secrets';
import { attempt } from '../../core/errors';
import { plural, someOf } from '../../core/values/text';
import { markOf, parseBaseline } from './baseline';
import { comparable, jsonOrText } from './cells';
import type { ExportTable } from './export';
import { BASELINE_COLUMN, isExportHeader, UUID_COLUMN } from './headers';
import { isEmptyCell, type Sheet } from './model';

export interface Replacement {
  table: ExportTable;
  /** Those that the new export leaves out; absent when it holds them. */
  secrets?: Secrets;
  /** Whether the export of that ID was imported after the file was last saved. */
  wasImported(sheet: string): boolean;
}

function keyOf(title: string): string | undefined {
  if (isAgentField(title)) return title;
  return FIELDS.find(({ name }) => name === title)?.key;
}

/** What a person has put around the table of an export. */
function additions({ header, headerRow, rows, hasOtherTabs }: Sheet): string[] {
  const width = rows.reduce((most, { cells }) => Math.max(most, cells.length), header.length);
  const own = Array.from({ length: width }, (_, i) => header[i] ?? '').flatMap((title, i) => {
    if (keyOf(title) || title === UUID_COLUMN || title === BASELINE_COLUMN) return [];
    return rows.some(({ cells }) => !isEmptyCell(cells[i])) ? title || `number ${i + 1}` : [];
  });
  const uuidAt = header.indexOf(UUID_COLUMN);
  const hasOwnRows = headerRow > 1 || rows.some(({ cells }) => !isUuid(cells[uuidAt] ?? ''));
  return [
    ...(own.length > 0 ? [`${plural(own.length, 'column')} of your own (${someOf(own)})`] : []),
    ...(hasOwnRows ? ['rows of your own'] : []),
    ...(hasOtherTabs ? ['other sheets'] : []),
  ];
}

/** What a sheet holds that a new export would not bring back; `undefined` if it is no export. */
export function lostFromSheet(
  old: Sheet,
  { table, secrets, wasImported }: Replacement,
): string[] | undefined {
  const { header } = old;
  if (!isExportHeader(header)) return undefined;
  const fresh = new Map(table.rows.map((cells) => [cells[0]?.text, cells]));
  const keys = header.map(keyOf);
  let [edits, hidden] = [0, 0];
  for (const { cells } of old.rows) {
    const uuid = cells[header.indexOf(UUID_COLUMN)] ?? '';
    const baseline = attempt(() => parseBaseline(cells[header.indexOf(BASELINE_COLUMN)] ?? ''));
    const values = new Map(fresh.get(uuid)?.map(({ key, value }) => [key, value]));
    for (const [i, key] of keys.entries()) {
      const cell = cells[i]?.trim() ?? '';
      if (!key || isEmptyCell(cell)) continue;
      // An apostrophe may be the text's own, or the guard against a formula.
      const text = cell.replace(/^'/, '').trim();
      if ([cell, text].includes(comparable(key, values.get(key)))) continue;
      // The export judged each tag alone.
      const value =
        key === FIELD.tags.key && !text.startsWith('[') ? text.split(',') : jsonOrText(text);
      if (secrets?.covers(uuid, key, value)) hidden++;
      // A title's line ends are changed by reading it, so its key is not certain.
      if (!baseline || key.includes('\n')) continue;
      if ([cell, text].some((each) => baseline.marks.includes(markOf(key, each)))) continue;
      if (!wasImported(baseline.sheet)) edits++;
    }
  }
  return [
    ...additions(old),
    ...(edits > 0 ? [`${plural(edits, 'edited cell')} not yet imported`] : []),
    ...(hidden > 0 ? [`${plural(hidden, 'secret')} (--secrets includes them)`] : []),
  ];
}
