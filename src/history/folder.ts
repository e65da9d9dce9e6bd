import { readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { HOUR } from '../conventions/durations';
import { errnoOf } from '../errors';
import { OWNER_ONLY } from '../local/files';
import { historyFolder } from '../local/paths';
import type { Policy } from './policy';

/**
 * An entry's file. Its name says all that the policies need, so that applying them opens no file, and each run
 * writes a file of its own, so that none waits for another.
 */
export interface EntryFile {
  /** One more than the newest before it, so that the order holds whatever the clock does. */
  serial: number;
  time: number;
  id: string;
  bytes: number;
  /** The run did not live to say what became of its changes. */
  open: boolean;
}

const NAME = /^(\d{10})-(\d+)-([0-9a-f]{8})-(\d+)(\.open)?\.json$/;

export function pathOfEntry({ serial, time, id, bytes, open }: EntryFile): string {
  const name = [String(serial).padStart(10, '0'), time, id, bytes].join('-');
  return join(historyFolder(), `${name}${open ? '.open' : ''}.json`);
}

function names(): string[] {
  try {
    return readdirSync(historyFolder());
  } catch (error) {
    if (errnoOf(error) === 'ENOENT' || errnoOf(error) === 'ENOTDIR') return [];
    throw error;
  }
}

/** Newest first. */
export function entryFiles(): EntryFile[] {
  const files: EntryFile[] = [];
  for (const name of names().sort().reverse()) {
    const match = NAME.exec(name);
    if (!match) continue;
    files.push({
      serial: Number(match[1]),
      time: Number(match[2]),
      id: match[3] ?? '',
      bytes: Number(match[4]),
      open: Boolean(match[5]),
    });
  }
  return files;
}

/** Every write asks this, so it parses only the newest name. */
export function nextSerial(): number {
  const newest = names()
    .sort()
    .findLast((name) => NAME.test(name));
  return Number.parseInt(newest ?? '0', 10) + 1;
}

export function isExpired({ time }: EntryFile, policy: Policy): boolean {
  return Date.now() - time > policy['history.expiration_time'];
}

function modified(path: string): number {
  return statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? -Infinity;
}

/** Deletes expired entries, and drafts that a killed run left behind, if it is time to look for them. */
export function sweep(files: EntryFile[], policy: Policy): void {
  const stamp = join(historyFolder(), 'last-check');
  const every = policy['history.checking_time'];
  if (files.length === 0 || every === Infinity || Math.abs(Date.now() - modified(stamp)) < every)
    return;
  writeFileSync(stamp, '\n', { mode: OWNER_ONLY });
  const drafts = names().flatMap((name) =>
    name.endsWith('.tmp') ? join(historyFolder(), name) : [],
  );
  const stale = drafts.filter((path) => Date.now() - modified(path) > HOUR);
  for (const path of [
    ...files.filter((file) => isExpired(file, policy)).map(pathOfEntry),
    ...stale,
  ])
    rmSync(path, { force: true });
}

/** Deletes the oldest entries beyond the caps, but never the one just made. */
export function trim(files: EntryFile[], policy: Policy, justMade: string): void {
  let [count, bytes] = [0, 0];
  for (const file of files) {
    count++;
    bytes += file.bytes;
    const beyond = count > policy['history.max_records'] || bytes > policy['history.max_bytes'];
    if (beyond && file.id !== justMade) rmSync(pathOfEntry(file), { force: true });
  }
}
