import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import type { Surroundings } from '../../core/surroundings';
import { OWNER_ONLY_FOLDER } from './files';
import { type Lock, takeLock } from './lock';
import { findFolder } from './paths';

/**
 * The server has no compare-and-set, so runs whose write depends on what they read take turns. One
 * turn serves all servers, because two addresses may lead to the same one.
 */
export async function takeTurn(
  surroundings: Surroundings,
  onLongWait: () => void,
): Promise<Lock | undefined> {
  const user = surroundings.env.LOGNAME ?? surroundings.env.USER ?? 'user';
  for (const folder of [
    findFolder(surroundings, 'state'),
    join(surroundings.tmp(), `ngkv-turn-${user}`),
  ]) {
    if (!folder) continue;
    try {
      mkdirSync(folder, { recursive: true, mode: OWNER_ONLY_FOLDER });
      return await takeLock(folder, 'turn', surroundings, onLongWait);
    } catch {
      // A home that cannot be written, as in many CI jobs, must not stop a write.
    }
  }
  return undefined;
}
