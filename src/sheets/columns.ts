import { FIELD, FIELDS, METADATA_PREFIX } from '../conventions/catalogue';
import { findField } from '../fleet/agent';
import { closest } from '../values/text';
import { unifyLineEnds } from './csv';

export const UUID_COLUMN = 'uuid';

/** The key that a column stands for; `undefined` for one that is the user's own. */
export function columnKey(raw: string, thirdParty: string[] = []): string | undefined {
  const title = raw.trim();
  if (/^(agent[\s_-]*)?uuid$/i.test(title)) return UUID_COLUMN;
  const known = thirdParty.find((key) => unifyLineEnds(key) === raw) ?? findField(title)?.key;
  if (known || !/^metadata[\s_]./is.test(title)) return known;
  const spelt = title.toLowerCase().replaceAll(' ', '_');
  return (
    thirdParty.find((key) => key.toLowerCase() === spelt) ??
    (title.startsWith(METADATA_PREFIX) ? title : spelt)
  );
}

/** How much a row looks like the header. It must have a column to match agents by. */
export function headerScore(cells: string[]): number {
  const keys = new Set(cells.flatMap((title) => columnKey(title) ?? []));
  return keys.has(UUID_COLUMN) || keys.has(FIELD.name.key) ? keys.size : 0;
}

/** Two letters off is a typo only after a long common start: `Expiry` is one, and `Reason` is no `region`. */
function isTypoFor(title: string, name: string): boolean {
  const letters = (text: string): string => [...text].sort().join('');
  if (title[0] !== name[0] || /[^a-z_ -]/.test(title)) return false;
  return (
    letters(title) === letters(name) ||
    Boolean(closest(title, [name], title.startsWith(name.slice(0, 4)) ? 2 : 1))
  );
}

/** The column that an unknown title was likely meant to be, among those that the sheet lacks. */
export function misspeltColumn(raw: string, keys: (string | undefined)[]): string | undefined {
  const title = raw.trim().toLowerCase();
  return [{ key: UUID_COLUMN, name: UUID_COLUMN, flag: UUID_COLUMN }, ...FIELDS].find(
    ({ key, name, flag }) =>
      (isTypoFor(title, name) || isTypoFor(title, flag)) && !keys.includes(key),
  )?.name;
}
