import { MASK } from './conventions/secret-signs';
import type { Secrets } from './conventions/secrets';
import type { Message, Text } from './language';
import type { Json } from './values/json';

// What a command has to show, as plain data. `ui/output/render.ts` masks it, escapes it and prints it.

export type Colour = 'red' | 'yellow' | 'green' | 'cyan' | 'dim' | 'bold';

export interface StoredValue {
  namespace: string;
  key: string;
  value: Json | undefined;
}

export interface Styled {
  text: Text;
  /** Replaces `text` in a pipe's rows, which are in English whatever the language. */
  piped?: Text;
  colour?: Colour;
  /** The stored values that the text tells of. If one is secret, the whole text is masked. */
  of?: StoredValue[];
}

export type Cell = Text | Styled;

export function styled(cell: Cell): Styled {
  return typeof cell === 'object' && 'text' in cell ? cell : { text: cell };
}

/** A cell in words, masked and escaped. */
export interface SafeCell {
  text: string;
  colour?: Colour;
}

export type Row = Cell[];

export interface Column {
  title: Text;
  align?: 'right';
  /** The width that it may be cut to when the terminal is narrow; without one it is never cut. */
  least?: number;
  /** With this it is left out when it is empty, or, highest first, when cutting is not enough. */
  dispensable?: number;
}

/** Cells side by side, or prose that a terminal wraps. */
export type Line = Cell | Cell[] | { prose: Text; indent: string };

/** Something whose form depends on what is secret, and so is made only when it is shown. */
export class Guarded<T> {
  constructor(readonly resolve: (secrets: Secrets) => T) {}
}

/** Text of any length that a pipe or a file gets exactly. */
export class Document {
  constructor(
    readonly text: string,
    /**
     * A terminal and a pipe get a line break after it. A file does not, so that it can be read
     * back.
     */
    readonly endsLine = false,
  ) {}
}

/** A JSON array that may be too large to hold. Each item is printed before the next is made. */
export class LazyArray {
  constructor(readonly items: Iterable<unknown>) {}
}

export type Part =
  | { columns: Column[]; rows: Row[] }
  | { lines: Line[] }
  | Guarded<Promise<Part[]>>
  | Document
  | LazyArray
  /** A value as JSON, whether or not `--json` was given. */
  | { json: unknown; indent?: number }
  /** A sentence for stderr. */
  | { say: Message }
  /** The same, labelled "note:". */
  | { note: Message };

export interface View {
  /**
   * What `--json` prints: data, a `LazyArray`, or a `Document` that is JSON already. It is given all
   * the notes of the run.
   */
  json(notes?: Message[]): unknown;
  /** What is shown otherwise. A table comes out as rows in a pipe. */
  parts(): Part[] | Promise<Part[]>;
  /** Replaces `parts` when stdout is not a terminal. */
  piped?: View['parts'];
  /** Said on stderr afterwards, in every form. */
  notes?: Message[];
  /** The one way past masking: for `key get`, `--secrets` and a new token. stderr stays masked. */
  showsSecrets?: boolean;
  /** One of a stream of views, whose JSON stays on one line. */
  isStreamed?: boolean;
  exit?: number;
}

/** A stored value inside JSON, where it is masked if it is secret. */
export function stored(namespace: string, key: string, value: Json | undefined): Guarded<Json> {
  return new Guarded((secrets) =>
    value === undefined ? null : secrets.covers(namespace, key, value) ? MASK : value,
  );
}

export interface ListColumn<T> extends Column {
  cell(item: T): Cell;
}

export function table<T>(columns: readonly ListColumn<T>[], items: readonly T[]): Part {
  return {
    columns: [...columns],
    rows: items.map((item) => columns.map(({ cell }) => cell(item))),
  };
}

/** A table on a terminal, rows in a pipe, and the items themselves as JSON. */
export function list<T>(
  columns: readonly ListColumn<T>[],
  items: readonly T[],
  whenEmpty?: Message,
): View {
  return {
    json: () => items,
    parts: () => (items.length === 0 && whenEmpty ? [{ say: whenEmpty }] : [table(columns, items)]),
  };
}

/** For a command whose whole result is a sentence. */
export function said(sentence: Message, json: unknown): View {
  return { json: () => json, parts: () => [{ say: sentence }] };
}

/** The same view, with more to note after it. */
export function withNotes(view: View, notes: Message[]): View {
  return { ...view, notes: [...(view.notes ?? []), ...notes] };
}

/** For a command that has shown all it has, or has let another program do so. */
export function nothing(exit?: number): View {
  return { json: () => new Document(''), parts: () => [], exit };
}
