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

export interface Room {
  columns: number;
  rows: number;
}

/** The size of a terminal, less the last column, where terminals differ in wrapping. */
export function roomIn({ columns, rows }: Partial<Room>): Room {
  return { columns: (columns || 80) - 1, rows: rows || 24 };
}
