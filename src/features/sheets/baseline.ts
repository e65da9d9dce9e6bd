import { createHash } from 'node:crypto';
import { usageError } from '../../core/errors';

// The last cell of an exported row says what the row held, so that an import can tell an edit from
// a value that has only grown old. It is plain letters and digits, which no spreadsheet changes.

const VERSION = 'ngkv1';
const MARK_LENGTH = 6;
const FORM = /^ngkv1\.(\w{6})\.(\w{10})\.(\w{8})\.((?:\w{6})*)((?:\.\w{6}[\w-]+)*)\.end$/;

export interface RowMark {
  /** Marks of the server's UUID, or `UNKNOWN_SERVER`, and of the agent's. */
  server: string;
  agent: string;
  /** Names the export. It is the same in all its rows. */
  sheet: string;
  /** One for each cell, in no order, so that columns may be moved or removed. */
  marks: string[];
  /** The text of cells that a spreadsheet may respell, by the mark of their key. */
  fragile: Map<string, string>;
}

export const UNKNOWN_SERVER = '0'.repeat(MARK_LENGTH);

function fingerprint(text: string, length: number): string {
  const number = createHash('sha256').update(text).digest().readUIntBE(0, 6);
  return number.toString(36).padStart(length, '0').slice(-length);
}

/** Stands for a cell's text under its key. With no text, it stands for the key, held in secret. */
export function markOf(key: string, text?: string): string {
  return fingerprint(text === undefined ? key : `${key}\0${text}`, MARK_LENGTH);
}

export function serverMark(uuid: string | undefined): string {
  return uuid === undefined ? UNKNOWN_SERVER : markOf(uuid);
}

export function agentMark(uuid: string): string {
  return fingerprint(uuid, 8);
}

export function formatBaseline({ server, sheet, agent, marks, fragile }: RowMark): string {
  const texts = [...fragile].map(([mark, text]) => mark + Buffer.from(text).toString('base64url'));
  return [VERSION, server, sheet, agent, marks.join(''), ...texts, 'end'].join('.');
}

export function parseBaseline(text: string): RowMark {
  const [, server, sheet = '', agent = '', marks = '', texts = ''] = FORM.exec(text) ?? [];
  if (server === undefined) {
    const isNewer = /^ngkv\d+\./.test(text) && !text.startsWith(`${VERSION}.`);
    throw usageError(
      isNewer ? 'A newer ngkv wrote it.' : 'It has been changed, so edits cannot be told apart.',
      'Export again, or empty the cell to have the row taken as it stands.',
    );
  }
  const fragile = texts
    .split('.')
    .slice(1)
    .map((each): [string, string] => [
      each.slice(0, MARK_LENGTH),
      Buffer.from(each.slice(MARK_LENGTH), 'base64url').toString(),
    ]);
  return { server, sheet, agent, marks: marks.match(/\w{6}/g) ?? [], fragile: new Map(fragile) };
}
