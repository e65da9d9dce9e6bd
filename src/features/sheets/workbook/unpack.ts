import { Unzip, UnzipInflate, unzipSync } from 'fflate';
import { usageError } from '../../../core/errors';
import { formatBytes } from '../../../core/values/text';

export const MAX_UNPACKED_BYTES = 32 * 2 ** 20;
/** So much unpacks to 16 MiB at the most, which is how far past the limit unpacking can get. */
const STEP = 2 ** 14;

/** The parts that hold cells and say how to read them. Pictures and charts stay packed. */
function isNeeded(path: string): boolean {
  return /^xl\/([^/]+\.xml|_rels\/[^/]+\.rels|worksheets\/[^/]+\.xml)$/.test(path);
}

export function tooLarge(name: string): Error {
  const message = `${name} is over the limit of ${formatBytes(MAX_UNPACKED_BYTES)}, unpacked.`;
  return usageError(message, "Copy the fleet's sheet to a workbook of its own.");
}

function tally(name: string): (bytes: number) => void {
  let total = 0;
  return (bytes) => {
    total += bytes;
    if (total > MAX_UNPACKED_BYTES) throw tooLarge(name);
  };
}

/** A workbook's parts, by path. The sizes that it declares are checked first, and not trusted. */
export function unpack(bytes: Uint8Array, name: string): Map<string, Buffer> {
  const [declare, count] = [tally(name), tally(name)];
  unzipSync(bytes, {
    filter(file) {
      if (isNeeded(file.name)) declare(file.originalSize);
      return false;
    },
  });

  const parts = new Map<string, Buffer>();
  const archive = new Unzip((file) => {
    if (!isNeeded(file.name)) return;
    const pieces: Uint8Array[] = [];
    file.ondata = (error, piece, isLast) => {
      if (error) throw error;
      count(piece.length);
      pieces.push(piece);
      if (isLast) parts.set(file.name, Buffer.concat(pieces));
    };
    file.start();
  });
  archive.register(UnzipInflate);
  for (let start = 0; start < bytes.length; start += STEP) {
    archive.push(bytes.subarray(start, start + STEP), start + STEP >= bytes.length);
  }
  return parts;
}
