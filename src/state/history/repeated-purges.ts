import { rmSync } from 'node:fs';
import { sameServer } from '../../server/endpoint';
import { readEntry } from './entries';
import type { Entry } from './entry';
import type { HistoryFolder } from './folder';

type Run = Pick<Entry, 'server' | 'server_uuid' | 'command' | 'changes' | 'steps'>;

function isPurge({ changes, steps = [] }: Run): boolean {
  return changes.length === 0 && steps.length > 0 && steps.every(({ op }) => op === 'delete-rows');
}

/**
 * If this run is a purge, deletes the entry of the same purge's previous run, unless keys were
 * written in between. A purge in cron then neither fills the list nor pushes writes out of it.
 */
export function dropPreviousPurge(folder: HistoryFolder, serial: number, run: Run): void {
  if (!isPurge(run)) return;
  for (const file of folder.files()) {
    if (file.serial >= serial || file.kind !== undefined) continue;
    const entry = readEntry(folder, file);
    if (!entry || 'unusable' in entry) continue;
    if (entry.changes.length > 0) return;
    const isSameServer =
      entry.server_uuid === run.server_uuid && sameServer(entry.server, run.server);
    if (isPurge(entry) && isSameServer && entry.command === run.command)
      rmSync(folder.pathOf(file), { force: true });
  }
}
