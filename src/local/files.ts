import {
  closeSync,
  fchmodSync,
  fsyncSync,
  openSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { reasonOf, usageError } from '../errors';

export const OWNER_ONLY = 0o600;
export const OWNER_ONLY_FOLDER = 0o700;

/**
 * Replaces a file in one step, or not at all. With no `mode` it keeps the one that the file has.
 * (write-file-atomic does not notice a short write, so on a full disk it would put a cut file in place.)
 */
export function replaceFile(path: string, text: string, mode?: number): void {
  const existing = statSync(path, { throwIfNoEntry: false });
  // A device or a pipe, such as /dev/stdout, is written to and not replaced.
  if (existing && !existing.isFile()) {
    writeFileSync(path, text);
    return;
  }
  const target = existing ? realpathSync(path) : path;
  const draft = `${target}.${process.pid}-${Math.random().toString(36).slice(2)}.tmp`;
  const wanted = mode ?? existing?.mode;
  const descriptor = openSync(draft, 'wx', wanted);
  try {
    if (wanted !== undefined) fchmodSync(descriptor, wanted);
    writeFileSync(descriptor, text);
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
export function saveFile(path: string, text: string, mode?: number): void {
  try {
    replaceFile(path, text, mode);
  } catch (error) {
    throw usageError(`Cannot write ${path}: ${reasonOf(error)}.`, 'What was there before is unchanged.');
  }
}
