import measure from 'fast-string-truncated-width';

/** The columns of a terminal that text takes up. */
export function widthOf(text: string): number {
  return measure(text).width;
}

/** What may not be split: a colour, a flag, or a character with all that is joined to it. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: colours start with an escape
const WHOLE = /\x1b\[[\d;]*m|\p{RI}{2}|.(?:[\p{M}\p{EMod}\u{e0020}-\u{e007f}]|\u200d.)*/gsu;

/** As much of the start as fits. The library's own cut overshoots near signs such as `→` and `。`. */
export function startOf(limit: number, text: string): string {
  const plain = text.slice(0, limit + 1);
  if (/^[ -~]*$/.test(plain)) return plain.slice(0, limit);
  let width = 0;
  for (const { 0: whole, index } of text.matchAll(WHOLE)) {
    width += widthOf(whole);
    if (width > limit) return text.slice(0, index);
  }
  return text;
}

export function cutTo(limit: number, text: string): string {
  return widthOf(text) > limit ? `${startOf(Math.max(0, limit - 1), text)}…` : text;
}

export function padTo(width: number, text: string): string {
  return text + ' '.repeat(Math.max(0, width - widthOf(text)));
}

export interface Room {
  columns: number;
  rows: number;
}

/** The size of a terminal, less the last column, where terminals differ in wrapping. */
export function roomIn({ columns, rows }: Partial<Room>): Room {
  return { columns: (columns || 80) - 1, rows: rows || 24 };
}
