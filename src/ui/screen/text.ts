import type { ChalkInstance } from 'chalk';
import type { Secrets } from '../../core/conventions/secrets';
import type { Words } from '../../core/language';
import type { Cell } from '../../core/view';
import { safeCell } from '../output/masking';
import { cutTo, startOf, widthOf } from '../terminal/width';

/** What turns cells into the text of the screen. */
export interface Style {
  secrets: Secrets;
  words: Words;
  paint: ChalkInstance;
}

/** A cell masked, escaped, cut to a width and coloured. */
export function painted(cell: Cell, { secrets, words, paint }: Style, width = Infinity): string {
  const { text, colour } = safeCell(cell, secrets, words);
  const cut = width < 1 ? '' : cutTo(width, text);
  return colour ? paint[colour](cut) : cut;
}

/** As many of the first items as fit side by side. */
export function joinFitting(items: string[], separator: string, width: number): string {
  const fits = (_: string, i: number): boolean =>
    widthOf(items.slice(0, i + 1).join(separator)) <= width;
  return items.slice(0, Math.max(0, items.findLastIndex(fits)) + 1).join(separator);
}

/** Two texts at the ends of one line. */
export function spread(left: string, right: string, width: number): string {
  return left + ' '.repeat(Math.max(0, width - widthOf(left) - widthOf(right))) + right;
}

// biome-ignore lint/suspicious/noControlCharactersInRegex: colours start with an escape
const COLOURS = /\x1b\[[\d;]*m/g;

/** A coloured line in rows of this width. */
export function wrapped(line: string, width: number): string[] {
  const rows: string[] = [];
  let rest = line;
  while (widthOf(rest) > width) {
    const row = startOf(Math.max(2, width), rest);
    if (widthOf(row) === 0) break;
    rows.push(row);
    rest = (row.match(COLOURS) ?? []).join('') + rest.slice(row.length);
  }
  return [...rows, rest];
}
