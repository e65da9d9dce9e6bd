import { FIELD, FIELDS } from '../../core/conventions/catalogue';
import { msg as conventions } from '../../core/conventions/messages';
import { assertNoInitials } from '../../core/conventions/places';
import { type FieldReading, mergeReadings } from '../../core/conventions/typed-fields';
import { attempt, type CliError, catching, usageError } from '../../core/errors';
import { bare, type Json } from '../../core/values/json';
import type { Agent } from '../fleet/agent';
import { cellText, comparable, readFieldCell, readOtherCell } from './cells';
import type { SheetColumn } from './columns';
import { guardFormula, unguardFormula, unifyLineEnds } from './csv';
import { assertIntact, hasLostCharacter, isRespelt, isWordKey } from './damage';
import type { Reason } from './findings';
import type { RowBase } from './merge-base';
import { msg } from './messages';
import { isEmptyCell, type SheetRow } from './model';
import { daysMeantBy, isAmong } from './short-years';
import type { SheetStyle } from './style';

export interface RowSetting {
  agent: Agent;
  base: RowBase;
  style: SheetStyle;
  isLossy?: boolean;
  /** The sheet is no export, and no other program's list. */
  isHandMade?: boolean;
  overwrite?: boolean;
  passOver(reason: Reason, column: SheetColumn): void;
  report(column: SheetColumn, error: CliError): void;
}

/** What a row says of one key, and the column that says it. */
export interface Statement {
  column: SheetColumn;
  value: Json;
  /** The value as `comparable` writes it. */
  text: string;
}

type Values = FieldReading['values'];

function valuesOf(column: SheetColumn, text: string, { agent, style }: RowSetting): Values {
  const { key } = column;
  if (FIELDS.some((field) => field.key === key)) {
    // Where the sheet names no currency, the agent's own applies to a price.
    const currency =
      column.currency || column.implied?.unit || bare(agent.values.get(FIELD.unit.key) ?? '');
    return readFieldCell({ ...column, currency }, text, style.of(key, text)).values;
  }
  assertIntact(key, text);
  return new Map([[key, readOtherCell(text, agent.values.get(key), style.of(key, text))]]);
}

/** The day of an expiry whose year has two digits, if the flag or an earlier value settles it. */
function fullDay(
  column: SheetColumn,
  text: string,
  days: string[],
  earlier: (string | undefined)[],
  { base, style, passOver }: RowSetting,
): string {
  const before =
    earlier.find((day) => day && isAmong(days, day)) ??
    days.find((day) => base.cell(column.key)?.isUnedited(day));
  if (style.givenOrder && (before ?? days[0]) === days[0]) return days[0] as string;
  if (before === undefined) {
    throw usageError(conventions.shortYear({ text }), msg.writeFullYear);
  }
  passOver('respelt', column);
  return before;
}

/** The text that stood in the cell before a spreadsheet saved it; `undefined` when that is lost. */
function undamaged(column: SheetColumn, text: string, setting: RowSetting): string | undefined {
  const { key } = column;
  const { agent, base, passOver } = setting;
  const candidates = [comparable(key, agent.values.get(key)), base.original(key)];
  const days = key === FIELD.expiry.key ? daysMeantBy(text, setting.style.givenOrder) : [];
  if (days.length > 0) return fullDay(column, text, days, candidates, setting);
  const before = candidates.includes(text)
    ? text
    : candidates.find((each) => each && isRespelt(key, each, text));
  if (before !== undefined && before !== text) {
    // `FALSE` for false and `4,99` for 4.99 mean what they did, and need no word.
    const meant = attempt(() => valuesOf(column, text, setting).get(key));
    if (comparable(key, meant) !== before)
      passOver(text.includes('?') ? 'unencoded' : 'respelt', column);
  }
  if (before !== undefined) return before;

  // A price that has lost its sign still has its amount and its cycle.
  if (key === FIELD.price.key && text.includes('?') && /\d/.test(text)) {
    passOver('unencoded', column);
    return text.replace(/^\?+|(?<=\d\s?)\?+(?=$|\s?\/[^?])/, '').trim();
  }
  if (!hasLostCharacter(key, text, setting.isLossy)) return text;
  passOver('unencoded', column);
  return undefined;
}

/** Whether the cell is the stored text with the apostrophe that an export puts before a formula. */
function isGuarded(cell: string, key: string, stored: Json | undefined): boolean {
  return cell.startsWith("'") && cell === unifyLineEnds(guardFormula(cellText(key, stored))).trim();
}

/**
 * The values that a cell gives. One that was not edited stays text: it need not be readable, since
 * the merge only compares it.
 */
function readCell(
  column: SheetColumn,
  row: SheetRow,
  setting: RowSetting,
): Values | string | undefined {
  const { key, index } = column;
  const stored = setting.agent.values.get(key);
  const held = comparable(key, stored);
  const cell = (row.cells[index] as string).trim();
  const written =
    cell === held || isGuarded(cell, key, stored) ? held : unguardFormula(cell).trim();
  const text = written === held ? held : undamaged(column, written, setting);
  if (text === undefined) return undefined;
  // The stored value itself, valid or not, wherever the cell only says it again.
  const isPlain = !column.implied && !column.counts;
  if (stored !== undefined && text === held && isPlain) return new Map([[key, stored]]);

  if (isPlain && !setting.overwrite && setting.base.cell(key)?.isUnedited(text)) return text;
  if (isWordKey(key) && text === written && row.dates?.includes(index)) {
    throw usageError(msg.madeDate({ text }), msg.retypeAsText);
  }
  if (key === FIELD.region.key && setting.isHandMade) assertNoInitials(text, held);
  return valuesOf(column, text, setting);
}

/** What the cells of a row say of its agent, by key. */
export function readRow(
  row: SheetRow,
  columns: SheetColumn[],
  setting: RowSetting,
): Map<string, Statement> {
  const statements = new Map<string, Statement>();
  const readings: FieldReading[] = [];
  for (const column of columns) {
    const cell = row.cells[column.index];
    if (cell === undefined || isEmptyCell(cell)) continue;
    const values = catching(
      () => readCell(column, row, setting),
      (error) => setting.report(column, error),
    );
    if (typeof values === 'string') {
      // What an edited price says of its currency or its cycle comes before an old cell.
      if (!statements.has(column.key)) {
        statements.set(column.key, { column, value: values, text: values });
      }
      continue;
    }
    for (const [key, value] of values ?? []) {
      if (key !== column.key && readings.some(({ field }) => field.key === key)) continue;
      statements.set(key, { column, value, text: comparable(key, value) });
    }
    const field = FIELDS.find(({ key }) => key === column.key);
    if (field && values) readings.push({ field, text: cell.trim(), values });
  }
  const price = statements.get(FIELD.price.key);
  if (price) {
    catching(
      () => mergeReadings(readings),
      (error) => setting.report(price.column, error),
    );
  }
  return statements;
}
