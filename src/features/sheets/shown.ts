import { FIELD, ruleNamed } from '../../core/conventions/catalogue';
import type { Message } from '../../core/language';
import type { SheetColumn } from './columns';
import type { SheetPlace } from './findings';
import { msg } from './messages';
import type { Sheet } from './model';

// What a workbook shows beside its values, and what it hides.

/** The text to read for a number that its format shows as `shown`. */
function textFor(key: string, shown: string, number: string): string {
  // Beside a currency, a point before three digits could be taken to group thousands.
  if (key === FIELD.price.key) return shown.replace(number, number.replace(/\.\d{3}$/, '$&0'));
  const kind = ruleNamed(key)?.type?.kind;
  return key === FIELD.cycle.key || kind === 'text' || kind === 'list' ? shown : number;
}

/**
 * The words of a number's format belong to a price, a cycle or a text. In other columns, as with
 * the `°` of a latitude, this takes them off.
 */
export function resolveFormats({ rows }: Sheet, columns: SheetColumn[]): void {
  for (const { cells, numbers } of rows) {
    for (const { key, index } of numbers ? columns : []) {
      const number = numbers?.[index];
      if (number !== undefined) cells[index] = textFor(key, cells[index] as string, number);
    }
  }
}

/** Names the hidden rows among those that change something. */
export function hiddenRowNotes({ rows }: Sheet, changes: { place: SheetPlace }[]): Message[] {
  const agents = new Map(changes.map(({ place }) => [place.row, place.agent]));
  const hidden = rows.filter(({ row, isHidden }) => isHidden && agents.has(row));
  if (hidden.length === 0) return [];
  const places = hidden.map(({ row }) => msg.row({ row, agent: agents.get(row) }));
  return [msg.hiddenRows({ places })];
}
