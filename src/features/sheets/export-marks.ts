import { createHmac, hash, randomBytes } from 'node:crypto';
import { usageError } from '../../core/errors';
import { entryOf } from '../../core/values/collections';
import { isInEveryExport } from './headers';
import { msg } from './messages';

// The `ngkv_baseline` cell of an exported row holds a mark, a short hash, of each of its cells, so
// that an import can tell an edit from a value that has only grown old. It is plain letters and
// digits, which no spreadsheet changes. docs/reference/files.md has both of its forms.

const MARK_LENGTH = 6;
const FORM = /^ngkv([12])\.(\w{6})\.(\w{10})\.(\w{8})\.((?:\w{6})*)((?:\.(?:\w{6}[\w-]+)?)*)\.end$/;
const NO_MARK = '0'.repeat(MARK_LENGTH);

/** What the export of one row held, as far as its marks tell. */
export interface ExportMarks {
  /** Marks of the server's UUID and of the agent's. */
  server: string;
  agent: string;
  /** Names the export. It is the same in all its rows. */
  sheet: string;
  /** Whether the cell held that text; `undefined` when only another machine can tell. */
  held(key: string, text: string): boolean | undefined;
  /** Whether the key had a value that the export left out, such as a secret. */
  isLeftOut(key: string): boolean;
  /** The exported text of a cell that a spreadsheet may respell. */
  original(key: string): string | undefined;
}

export interface CellToMark {
  key: string;
  text: string;
  isLeftOut?: boolean;
  /** Its text must not be found by trying guesses against its mark. */
  isPrivate: boolean;
  /** A spreadsheet may respell it, so its text is kept beside its mark. */
  isFragile: boolean;
}

/** The first six bytes of a digest, in base 36. Hex is much cheaper to get than a Buffer. */
function shortened(hex: string, length = MARK_LENGTH): string {
  return Number.parseInt(hex.slice(0, 12), 16).toString(36).padStart(length, '0').slice(-length);
}

function sha256(text: string): string {
  return hash('sha256', text, 'hex');
}

/** Every row has the same keys, so each is hashed once. */
const KEY_MARKS = new Map<string, string>();

/** Stands for a key, or for a cell's text under its key. Anyone can work it out. */
export function markOf(key: string, text?: string): string {
  if (text === undefined) return entryOf(KEY_MARKS, key, () => shortened(sha256(key)));
  return shortened(sha256(`${key}\0${text}`));
}

/** `markOf` for the holder of `secret` alone. Equal cells of two rows get unrelated marks. */
function keyedMarker(secret: Buffer, sheet: string, agent: string): typeof markOf {
  return (key, text = '') =>
    shortened(
      createHmac('sha256', secret).update([sheet, agent, key, text].join('\0')).digest('hex'),
    );
}

function serverMark(uuid: string | undefined): string {
  return uuid === undefined ? NO_MARK : markOf(uuid);
}

/** A server that gave no UUID, then or now, counts as the same one. */
export function isOfServer({ server }: ExportMarks, uuid: string | undefined): boolean {
  return uuid === undefined || server === NO_MARK || server === serverMark(uuid);
}

export function agentMark(uuid: string): string {
  return shortened(sha256(uuid), 8);
}

/** Starts an export, and returns a function that gives each of its rows the last cell. */
export function marksWriter(
  serverUuid: string | undefined,
  getSecret: () => Buffer,
): (uuid: string, cells: CellToMark[]) => string {
  const [server, sheet] = [serverMark(serverUuid), randomBytes(5).toString('hex')];
  let secret: Buffer | undefined;
  return (uuid, cells) => {
    const agent = agentMark(uuid);
    let [open, keyed] = ['', ''];
    const originals: string[] = [];
    for (const { key, text, isLeftOut, isPrivate, isFragile } of cells) {
      if (isLeftOut) open += markOf(key) + NO_MARK;
      if (text === '') continue;
      if (isPrivate) {
        secret ??= getSecret();
        const keyedMark = keyedMarker(secret, sheet, agent);
        // The first mark, of nothing, shows an import whether it has the right secret.
        keyed = (keyed || keyedMark('')) + markOf(key) + keyedMark(key, text);
        continue;
      }
      open += markOf(key) + markOf(key, text);
      if (isFragile) originals.push(markOf(key) + Buffer.from(text).toString('base64url'));
    }
    return ['ngkv2', server, sheet, agent, open, keyed, ...originals, 'end'].join('.');
  };
}

/** Pieces that each start with the mark of a key, by that mark. */
function byKeyMark(pieces: string[]): Map<string, string> {
  return new Map(pieces.map((piece) => [piece.slice(0, MARK_LENGTH), piece.slice(MARK_LENGTH)]));
}

type CellMarks = Pick<ExportMarks, 'held' | 'isLeftOut'>;

/** The first form has one open mark for each cell, and does not say which key it belongs to. */
function firstForm(open: string): CellMarks {
  const marks = new Set(open.match(/\w{6}/g));
  return {
    held: (key, text) => marks.has(markOf(key, text)) || (text === '' && !isInEveryExport(key)),
    isLeftOut: (key) => marks.has(markOf(key)),
  };
}

function secondForm(open: string, keyed: string, keyedMark?: typeof markOf): CellMarks {
  const pairsOf = (text: string): Map<string, string> => byKeyMark(text.match(/\w{12}/g) ?? []);
  const [openMarks, keyedMarks] = [pairsOf(open), pairsOf(keyed.slice(MARK_LENGTH))];
  const hasSecret = keyedMark !== undefined && keyed.startsWith(keyedMark(''));
  return {
    held(key, text) {
      const name = markOf(key);
      if (openMarks.has(name)) return openMarks.get(name) === markOf(key, text);
      if (!keyedMarks.has(name)) return text === '';
      return hasSecret ? keyedMarks.get(name) === keyedMark(key, text) : undefined;
    },
    isLeftOut: (key) => openMarks.get(markOf(key)) === NO_MARK,
  };
}

/** Reads a row's last cell. `secret` is this user's, with which private cells may be marked. */
export function parseMarks(text: string, secret: Buffer | undefined): ExportMarks {
  const [, version, server = '', sheet = '', agent = '', open = '', rest = ''] =
    FORM.exec(text) ?? [];
  const pieces = rest.split('.').slice(1);
  const keyed = version === '2' ? pieces.shift() : '';
  if (version === undefined || keyed === undefined) {
    const isNewer = /^ngkv(?![12]\.)\d+\./.test(text);
    throw usageError(isNewer ? msg.newerMarks : msg.changedMarks, msg.exportAgain);
  }
  const originals = byKeyMark(pieces);
  const original = (key: string): string | undefined => {
    const encoded = originals.size > 0 ? originals.get(markOf(key)) : undefined;
    return encoded && Buffer.from(encoded, 'base64url').toString();
  };
  const cells =
    version === '1'
      ? firstForm(open)
      : secondForm(open, keyed, secret && keyedMarker(secret, sheet, agent));
  return { server, sheet, agent, original, ...cells };
}
