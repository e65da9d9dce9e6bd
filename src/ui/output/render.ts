import type { ChalkInstance } from 'chalk';
import { NoSecrets, type Secrets } from '../../core/conventions/secrets';
import type { Words } from '../../core/language';
import { toJson } from '../../core/values/json';
import { escapeDocument } from '../../core/values/text';
import { wrapAt } from '../../core/values/wrap';
import {
  type Column,
  Document,
  Guarded,
  LazyArray,
  type Line,
  type Part,
  type Row,
  type View,
} from '../../core/view';
import { safeCell, safeData } from './masking';
import type { Output } from './output';

/** One of the two streams, as what is drawn on it needs to know it. */
interface Page {
  secrets: Secrets;
  words: Words;
  paint: ChalkInstance;
  /** Absent when it is not a terminal. */
  columns?: number;
  isFile: boolean;
  write(text: string): void;
}

function lineText(line: Line, { secrets, words, paint, columns }: Page): string {
  if (typeof line === 'object' && 'prose' in line) {
    const { text } = safeCell(line.prose, secrets, words);
    const room = Math.max(40, columns ?? Infinity) - line.indent.length;
    return line.indent + wrapAt(room, text, line.indent);
  }
  const cells = [line].flat().map((cell) => safeCell(cell, secrets, words));
  return cells.map(({ text, colour }) => (colour ? paint[colour](text) : text)).join('');
}

async function tableText(columns: Column[], rows: Row[], page: Page): Promise<string> {
  if (rows.length === 0) return '';
  const isPiped = page.columns === undefined;
  const cells = rows.map((row) =>
    row.map((cell) => safeCell(cell, page.secrets, page.words, isPiped)),
  );
  if (page.columns === undefined) {
    return cells.map((row) => `${row.map(({ text }) => text || '-').join('\t')}\n`).join('');
  }
  const { renderTable } = await import('../terminal/table');
  const titled = columns.map((column) => ({ ...column, title: page.words(column.title) }));
  return renderTable(titled, cells, page.columns, page.paint);
}

function documentText({ text, endsLine }: Document, { secrets, columns, isFile }: Page): string {
  const whole = secrets.mask(text) + (endsLine && !isFile ? '\n' : '');
  return columns === undefined ? whole : escapeDocument(whole);
}

function jsonText(data: unknown, page: Page, indent = page.columns === undefined ? 0 : 2): string {
  return `${escapeDocument(toJson(safeData(data, page.secrets), indent || undefined))}\n`;
}

/** Prints on stdout what `jsonText` would, one item at a time and no faster than it is read. */
function drawArray(output: Output, { items }: LazyArray, page: Page): void {
  const end = page.columns === undefined ? ']\n' : '\n]\n';
  let separator = '[';
  for (const item of items) {
    // As the only item of an array, it gets the indentation that it needs here.
    output.write(separator + jsonText([item], page).slice(1, -end.length));
    if (output.closed.aborted) return;
    separator = ',';
    output.surroundings.tidyMemory();
  }
  output.write(separator === '[' ? '[]\n' : end);
}

async function draw(output: Output, parts: Part[], page: Page): Promise<void> {
  for (const part of parts) {
    if ('say' in part) output.say(part.say);
    else if ('note' in part) output.note(part.note);
    else if ('json' in part) page.write(jsonText(part.json, page, part.indent));
    else if ('rows' in part) page.write(await tableText(part.columns, part.rows, page));
    else if (part instanceof Document) page.write(documentText(part, page));
    else if (part instanceof LazyArray) drawArray(output, part, page);
    else if (part instanceof Guarded) await draw(output, await part.resolve(page.secrets), page);
    else page.write(part.lines.map((line) => `${lineText(line, page)}\n`).join(''));
  }
}

function partsOf(view: View, { wantsJson, kind, notes }: Output): Part[] | Promise<Part[]> {
  if (!wantsJson) return kind !== 'terminal' && view.piped ? view.piped() : view.parts();
  const json = view.json([...notes, ...(view.notes ?? [])]);
  if (json instanceof Document || json instanceof LazyArray) return [json];
  return [{ json, indent: view.isStreamed ? 0 : undefined }];
}

/** The only way to stdout. It chooses between JSON, a table and rows, and masks and escapes. */
export async function render(output: Output, view: View): Promise<void> {
  const { kind, columns } = output;
  await draw(output, await partsOf(view, output), {
    secrets: view.showsSecrets ? new NoSecrets() : output.secrets,
    words: output.words,
    paint: output.paint,
    columns,
    isFile: kind === 'file',
    write: (text) => output.write(text),
  });
  for (const note of view.notes ?? []) output.note(note);
}

/** The same parts on stderr, as for a plan that is shown before it is carried out. */
export function renderAside(output: Output, parts: Part[]): Promise<void> {
  return draw(output, parts, {
    secrets: output.secrets,
    words: output.words,
    paint: output.errorPaint,
    columns: output.errorColumns,
    isFile: false,
    write: (text) => output.writeError(text),
  });
}
