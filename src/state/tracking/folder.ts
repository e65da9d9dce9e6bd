import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { DAY } from '../../core/conventions/durations';
import type { Surroundings } from '../../core/surroundings';
import { findFolder } from '../local/paths';

// Each tracked server has a folder, named for its UUID and its address, since a copy shares the
// UUID.

export const KNOWN_STATE_FILE = 'known.json';

/**
 * When `track` has not run for this long, writes stop leaving notes for it, and it starts afresh.
 */
const ABANDONED_AFTER = 90 * DAY;

export function trackingRoot(state: string): string {
  return join(state, 'tracked');
}

export function folderPrefix(serverUuid: string | undefined): string {
  return `${(serverUuid ?? 'none').replace(/[^\w-]/g, '').slice(0, 36)}_`;
}

export function isAbandoned(folder: string, now: number): boolean {
  const saved = statSync(join(folder, KNOWN_STATE_FILE), { throwIfNoEntry: false })?.mtimeMs;
  return saved !== undefined && now - saved > ABANDONED_AFTER;
}

/**
 * The folders in which a server with this UUID is tracked. Every write asks, so it opens no file.
 */
export function trackedFolders(
  surroundings: Surroundings,
  serverUuid: string | undefined,
): string[] {
  const state = findFolder(surroundings, 'state');
  if (!state) return [];
  const root = trackingRoot(state);
  try {
    const names = readdirSync(root).filter((name) => name.startsWith(folderPrefix(serverUuid)));
    return names
      .map((name) => join(root, name))
      .filter((folder) => !isAbandoned(folder, surroundings.now()));
  } catch {
    return [];
  }
}
