import { region } from '../../../core/conventions/value-types';
import type { Message } from '../../../core/language';
import { isNumeric, type Json, plain } from '../../../core/values/json';
import { guardFormula, unifyLineEnds } from '../csv';
import type { Sheet } from '../model';

/** One machine of another program's list. */
export interface MonitorEntry {
  /** By the title of ngkv's column. One that is empty or absent is left alone. */
  cells: Record<string, string | undefined>;
  /** What could not be carried over, and why. */
  leftOut: Message[];
}

/** The present and the user's zone, for dates that another program keeps as a rule. */
export interface DateSetting {
  now: number;
  timeZone?: string;
}

/** A member that is text, a number or a truth value, as text; `""` for any other. */
export function textOf(member: Json | undefined): string {
  const value = plain(member);
  const isScalar = typeof value === 'string' || typeof value === 'boolean' || isNumeric(value);
  return isScalar ? unifyLineEnds(String(value)).trim() : '';
}

/** The code of a region, if the text names one. */
export function regionOf(text: string): string | undefined {
  const code = region.read(text) as string;
  return region.isValid(code) ? code : undefined;
}

export function sheetOfEntries(entries: MonitorEntry[]): Sheet {
  const header = Object.keys(entries[0]?.cells ?? { name: '' });
  const rows = entries.map(({ cells, leftOut }, i) => ({
    row: i + 1,
    cells: header.map((title) => guardFormula(cells[title] ?? '')),
    leftOut,
  }));
  return { header, headerRow: 0, rows, isForeign: true };
}
