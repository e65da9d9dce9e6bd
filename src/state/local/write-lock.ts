import { mkdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { Surroundings } from '../../core/surroundings';
import type { Item } from '../../server/reads';
import { OWNER_ONLY_FOLDER, randomWord } from './files';
import { type Lock, takeLock } from './lock';
import { findFolder, usualFolder } from './paths';

export interface WriteLockOptions {
  /** The one key that the run writes. Without it, the whole store is locked. */
  key?: Item;
  /** A sandbox's runs lock in its own folder, and never wait for those on a real server. */
  inSandbox?: boolean;
  onLongWait(): void;
}

/** Two keys with the same hash only wait for each other. */
function hashOf({ namespace, key }: Item): string {
  let hash = 0;
  for (const char of `${namespace}/${key}`) hash = Math.imul(hash, 31) + (char.codePointAt(0) ?? 0);
  return (hash >>> 0).toString(36);
}

/** cron sets neither XDG_STATE_HOME nor TMPDIR, so the folders that depend on them come last. */
function* lockFolders(surroundings: Surroundings, inSandbox?: boolean) {
  if (!inSandbox) {
    yield usualFolder(surroundings, 'state');
    if (surroundings.uid !== undefined) yield `/tmp/ngkv-lock-${surroundings.uid}`;
  }
  yield findFolder(surroundings, 'state');
  yield join(surroundings.tmp(), `ngkv-lock-${surroundings.uid ?? 'user'}`);
}

/**
 * The server has no compare-and-set, so one user's runs hold this lock from their read to their
 * write. One lock serves all servers, because two addresses may lead to the same one.
 */
export async function takeWriteLock(
  surroundings: Surroundings,
  { key, inSandbox, onLongWait }: WriteLockOptions,
): Promise<Lock> {
  for (const folder of lockFolders(surroundings, inSandbox)) {
    if (!folder) continue;
    try {
      mkdirSync(folder, { recursive: true, mode: OWNER_ONLY_FOLDER });
      // Someone else who made the shared folder first could keep this user waiting for ever.
      if (folder.includes('ngkv-lock-') && statSync(folder).uid !== (surroundings.uid ?? 0))
        continue;
      return await takeLock(folder, 'write', surroundings, {
        part: key && hashOf(key),
        onLongWait,
      });
    } catch {
      // A home that cannot be written, as in many CI jobs, must not stop a write.
    }
  }
  // A run that can write no folder, as in a read-only container, goes ahead without a lock.
  return { id: randomWord(), isHeld: () => true, release() {} };
}
