import {
  appendFileSync,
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
export function replaceFile(path: string, text: string | Uint8Array, mode?: number): void {
  const existing = statSync(path, { throwIfNoEntry: false });
  // A device, a pipe or an open descriptor is added to, not replaced: /dev/stdout may lead to a log.
  if (existing && (!existing.isFile() || /^\/dev\/(stdout|stderr|fd\/\d+)$/.test(path))) {
    appendFileSync(path, text);
    return;
  }
  const target = existing ? realpathSync(path) : path;
  const draft = `${target}.${Math.random().toString(36).slice(2)}.tmp`;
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
export function saveFile(path: string, text: string | Uint8Array, mode?: number): void {
  try {
    replaceFile(path, text, mode);
  } catch (error) {
    throw usageError(
      `Cannot write ${path}: ${reasonOf(error)}.`,
      'What was there before is unchanged. Check the folder and its free space, or name another file.',
    );
  }
}
