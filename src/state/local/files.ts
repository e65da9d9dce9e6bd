import {
  appendFileSync,
  closeSync,
  existsSync,
  fchmodSync,
  fsyncSync,
  openSync,
  realpathSync,
  renameSync,
  rmSync,
  type Stats,
  statSync,
  writeFileSync,
} from 'node:fs';
import { reasonOf, usageError } from '../../core/errors';
import { msg } from './messages';

export const OWNER_ONLY = 0o600;
export const OWNER_ONLY_FOLDER = 0o700;

/** For a file's name that no other run will choose. */
export function randomWord(): string {
  return Math.random().toString(36).slice(2);
}

/**
 * A device, a pipe or an open descriptor is added to, not replaced: /dev/stdout may lead to a log.
 */
function isAddedTo(path: string, existing: Stats): boolean {
  return !existing.isFile() || /^\/dev\/(stdout|stderr|fd\/\d+)$/.test(path);
}

/** Whether `replaceFile` would do away with some content. */
export function wouldReplace(path: string): boolean {
  if (!existsSync(path)) return false;
  const existing = statSync(path);
  return existing.size > 0 && !isAddedTo(path, existing);
}

/**
 * Replaces a file in one step, or not at all. With no `mode` it keeps the one that the file has.
 * (write-file-atomic does not notice a short write, so on a full disk it would put a cut file in
 * place.)
 */
export function replaceFile(
  path: string,
  content: string | Uint8Array | string[],
  mode?: number,
): void {
  const pieces = Array.isArray(content) ? content : [content];
  const existing = statSync(path, { throwIfNoEntry: false });
  if (existing && isAddedTo(path, existing)) {
    for (const piece of pieces) appendFileSync(path, piece);
    return;
  }
  const target = existing ? realpathSync(path) : path;
  const draft = `${target}.${randomWord()}.tmp`;
  const wanted = mode ?? existing?.mode;
  const descriptor = openSync(draft, 'wx', wanted);
  try {
    if (wanted !== undefined) fchmodSync(descriptor, wanted);
    for (const piece of pieces) writeFileSync(descriptor, piece);
    fsyncSync(descriptor);
    renameSync(draft, target);
  } catch (error) {
    rmSync(draft, { force: true });
    throw error;
  } finally {
    closeSync(descriptor);
  }
}

/** `replaceFile` for a file that the user named. */
export function saveFile(path: string, text: string | Uint8Array, mode?: number): void {
  try {
    replaceFile(path, text, mode);
  } catch (error) {
    throw usageError(msg.cannotWrite({ path, reason: reasonOf(error) }), msg.checkFolder);
  }
}
