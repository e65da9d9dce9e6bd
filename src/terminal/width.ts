import measure from 'fast-string-truncated-width';

/** The columns of a terminal that text takes up. */
export function widthOf(text: string): number {
  return measure(text).width;
}

export function cutTo(limit: number, text: string): string {
  return widthOf(text) > limit
    ? `${text.slice(0, measure(text, { limit, ellipsis: '…' }).index)}…`
    : text;
}

export function padTo(width: number, text: string): string {
  return text + ' '.repeat(Math.max(0, width - widthOf(text)));
}

/** The size of the terminal that prompts are drawn on, less the last column, where terminals differ in wrapping. */
export function promptRoom(): { columns: number; rows: number } {
  return { columns: (process.stderr.columns || 80) - 1, rows: process.stderr.rows || 24 };
}
