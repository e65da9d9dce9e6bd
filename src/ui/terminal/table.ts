import type { ChalkInstance } from 'chalk';
import Table from 'cli-table3';
import { chunks } from '../../core/values/collections';
import type { Column, SafeCell } from '../../core/view';
import { cutTo, widthOf } from './width';

export type TitledColumn = Column & { title: string };

const GAP = 2;
/**
 * cli-table3's time grows with the square of its rows, so it gets a few at a time, with the widths
 * fixed.
 */
const ROWS_AT_A_TIME = 16;
const NO_BORDERS = Object.fromEntries(
  'top top-mid top-left top-right bottom bottom-mid bottom-left bottom-right left left-mid mid mid-mid right right-mid'
    .split(' ')
    .map((part) => [part, '']),
);

/** A width for each column, 0 for one that is left out. */
export function fit(columns: TitledColumn[], natural: number[], room: number): number[] {
  const least = columns.map((column, i) =>
    Math.min(natural[i] ?? 0, Math.max(column.least ?? Infinity, widthOf(column.title))),
  );
  const widths = natural.map((width) => Math.min(width, room));
  const total = (of: number[]): number =>
    of.reduce((sum, width) => sum + (width && width + GAP), -GAP);
  const leaving = [...columns.entries()].filter(([, { dispensable }]) => dispensable);
  for (const [i] of leaving.sort(([, a], [, b]) => (b.dispensable ?? 0) - (a.dispensable ?? 0))) {
    if (total(least) > room) least[i] = widths[i] = 0;
  }
  while (total(widths) > room) {
    const spare = widths.map((width, i) => width - (least[i] ?? 0));
    const widest = spare.indexOf(Math.max(...spare));
    if ((spare[widest] ?? 0) <= 0) break;
    widths[widest] = (widths[widest] ?? 0) - 1;
  }
  return widths.map((width, i) => Math.max(width, least[i] ?? 0));
}

/** The cells are safe to show already. */
export function renderTable(
  columns: TitledColumn[],
  rows: SafeCell[][],
  room: number,
  paint: ChalkInstance,
): string {
  const heading = columns.some(({ title }) => title)
    ? [columns.map(({ title }) => ({ text: title.toUpperCase() }) as SafeCell)]
    : [];
  const cells = [...heading, ...rows].map((row) =>
    row.map(({ text, colour }) => ({ text, colour, width: widthOf(text) })),
  );
  const natural = columns.map((_, i) =>
    cells.reduce((most, row) => Math.max(most, row[i]?.width ?? 0), 1),
  );
  const isIdle = (i: number): boolean =>
    Boolean(columns[i]?.dispensable) && cells.slice(heading.length).every((row) => !row[i]?.text);
  const widths = fit(
    columns,
    natural.map((width, i) => (isIdle(i) ? 0 : width)),
    room,
  );
  const shown = <T>(all: T[]): T[] => all.filter((_, i) => widths[i]);
  for (const row of cells.map(shown)) {
    const isBlank = !row.some(({ text }) => /[^\s\p{DI}]/u.test(text));
    if (isBlank && row[0]) Object.assign(row[0], { text: '-', width: 1 });
  }

  const lines = cells.map((row, r) =>
    shown(
      row.map(({ text, width, colour }, i) => {
        const limit = widths[i] ?? 0;
        const cut = width > limit ? cutTo(limit, text) : text;
        return r < heading.length ? paint.bold(cut) : colour ? paint[colour](cut) : cut;
      }),
    ),
  );
  const parts = chunks(lines, ROWS_AT_A_TIME).map((part) => {
    const table = new Table({
      chars: { ...NO_BORDERS, middle: ' '.repeat(GAP) },
      style: { 'padding-left': 0, 'padding-right': 0, head: [], border: [], compact: true },
      colWidths: shown(widths),
      colAligns: shown(columns).map(({ align }) => align ?? 'left'),
    });
    table.push(...part);
    return table.toString();
  });
  return `${parts
    .flatMap((part) => part.split('\n'))
    .map((line) => line.trimEnd())
    .join('\n')}\n`;
}
