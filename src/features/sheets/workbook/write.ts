import stringWidth from 'fast-string-width';
import writeExcelFile, { type Cell } from 'write-excel-file/universal';
import { ruleNamed } from '../../../core/conventions/catalogue';
import { expiryTime, startOfDay } from '../../../core/conventions/dates';
import { plain } from '../../../core/values/json';
import { guardFormula } from '../csv';
import type { ExportCell, ExportTable } from '../export';
import { typedNumber } from './numbers';

/** A format that keeps what is typed as text: `3-1` does not become a date. */
const AS_TEXT = '@';
const AS_DAY = 'yyyy-mm-dd';
/** What XML cannot hold or would change, and text that looks like the escape for it. */
const UNWRITABLE = /_(?=x[\da-f]{4}_)|(?![\n\t])[\p{Cc}\p{Noncharacter_Code_Point}\ufffd]/giu;

function escaped(units: string): string {
  const hex = (unit: string): string => unit.charCodeAt(0).toString(16).toUpperCase();
  return units.replace(/./gs, (unit) => `_x${hex(unit).padStart(4, '0')}_`);
}

function textCell(text: string): Cell {
  // Import takes a guarding apostrophe off, and a lone dash for an empty cell.
  const guarded = /^\s*('|-+\s*$)/.test(text) ? guardFormula(text) : text;
  const value = guarded.replace(UNWRITABLE, escaped);
  // The library looks strings up in a plain object, where `constructor` is already taken.
  return { value: value in {} ? `${value} ` : value, type: String, format: AS_TEXT };
}

function cellFor({ key, value: stored, text }: ExportCell): Cell {
  const value = plain(stored);
  const kind = ruleNamed(key)?.type?.kind;
  if (kind === 'date') {
    const time = expiryTime(value);
    if (time !== undefined) return { value: new Date(startOfDay(time)), format: AS_DAY };
    if (text === '') return { type: Date, format: AS_DAY };
  }
  if (typeof value === 'boolean') return { value };
  // A spreadsheet's numbers have 15 digits, so one with more is safe only as text.
  if (typeof value === 'number' && String(typedNumber(value)) === text) {
    return { value, format: Number.isInteger(value) && value >= 1e11 ? '0' : undefined };
  }
  if (text !== '') return textCell(text);
  return kind === 'text' || kind === 'list' ? { type: String, format: AS_TEXT } : null;
}

/** An export with typed cells, which no locale reads in another way. */
export async function formatWorkbook({ header, rows }: ExportTable): Promise<Uint8Array> {
  const titles = header.map((title) => ({ ...(textCell(title) as object), fontWeight: 'bold' }));
  const columns = header.map((title, i) => {
    const texts = [title, ...rows.slice(0, 200).map((cells) => cells[i]?.text.slice(0, 40) ?? '')];
    return { width: 2 + Math.min(38, Math.max(...texts.map((text) => stringWidth(text)))) };
  });
  const data = [titles as Cell[], ...rows.map((cells) => cells.map(cellFor))];
  const blob = await writeExcelFile(data, { sheet: 'fleet', columns, stickyRowsCount: 1 }).toBlob();
  return new Uint8Array(await blob.arrayBuffer());
}
