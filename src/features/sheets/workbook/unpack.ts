import { Unzip, UnzipInflate, unzipSync } from 'fflate';
import { usageError } from '../../../core/errors';
import type { Text } from '../../../core/language';
import { msg } from './messages';

export const MAX_UNPACKED_BYTES = 32 * 2 ** 20;
/** So much unpacks to 16 MiB at the most, which is how far past the limit unpacking can get. */
const STEP = 2 ** 14;

/** The XML files inside a workbook. */
export interface Parts {
  has(path: string): boolean;
  /** A part's text. Each is given only once, so that a small file cannot be read without end. */
  take(path: string): string;
}

/** Programs differ in the case and the slashes of a part's path. */
function keyOf(path: string): string {
  return path.replaceAll('\\', '/').replace(/^\//, '').toLowerCase();
}

function textOf(part: Buffer): string {
  const mark = part.toString('hex', 0, 2);
  if (mark === 'feff') part.swap16();
  return part.toString(mark === 'feff' || mark === 'fffe' ? 'utf16le' : 'utf8');
}

/** The parts that hold cells and say how to read them. Pictures and charts stay packed. */
function isNeeded(path: string): boolean {
  return /^(xl\/)?((worksheets\/)?[^/]+\.xml|_rels\/[^/]*\.rels)$/.test(keyOf(path));
}

export function tooLarge(name: Text): Error {
  return usageError(msg.tooLarge({ name, limit: MAX_UNPACKED_BYTES }), msg.copyTheSheet);
}

function tally(name: Text): (bytes: number) => void {
  let total = 0;
  return (bytes) => {
    total += bytes;
    if (total > MAX_UNPACKED_BYTES) throw tooLarge(name);
  };
}

/** The sizes that a workbook declares are checked first, and not trusted. */
export function unpack(bytes: Uint8Array, name: Text): Parts {
  const [declare, count] = [tally(name), tally(name)];
  const sizes = new Map<string, number>();
  unzipSync(bytes, {
    filter(file) {
      if (!isNeeded(file.name)) return false;
      declare(file.originalSize);
      sizes.set(file.name, file.originalSize);
      return false;
    },
  });

  const parts = new Map<string, Buffer>();
  const archive = new Unzip((file) => {
    if (!sizes.has(file.name)) return;
    const pieces: Uint8Array[] = [];
    file.ondata = (error, piece, isLast) => {
      if (error) throw error;
      count(piece.length);
      pieces.push(piece);
      if (!isLast) return;
      // A workbook that is embedded in this one has parts of the same names.
      const part = Buffer.concat(pieces);
      if (part.length === sizes.get(file.name)) parts.set(keyOf(file.name), part);
    };
    file.start();
  });
  archive.register(UnzipInflate);
  for (let start = 0; start < bytes.length; start += STEP) {
    archive.push(bytes.subarray(start, start + STEP), start + STEP >= bytes.length);
  }
  return {
    has: (path) => parts.has(keyOf(path)),
    take(path) {
      const part = parts.get(keyOf(path));
      if (!part) throw new Error(`The part ${path} is missing.`);
      parts.delete(keyOf(path));
      return textOf(part);
    },
  };
}
