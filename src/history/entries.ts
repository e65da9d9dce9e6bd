import { readFileSync } from 'node:fs';
import type { Change, Status } from '../changes/model';
import { CliError, errnoOf, reasonOf, usageError } from '../errors';
import { historyFolder } from '../local/paths';
import { isObject, type Json, parseJson } from '../values/json';
import { quote } from '../values/text';
import type { Entry } from './entry';
import { type EntryFile, entryFiles, isExpired, pathOfEntry, sweep } from './folder';
import { readPolicy } from './policy';

type Warn = (text: string) => void;

const STATUSES: unknown[] = [
  'planned',
  'applied',
  'failed',
  'skipped',
  'unknown',
] satisfies Status[];

function isChange(change: Json): boolean {
  if (
    !isObject(change) ||
    typeof change.namespace !== 'string' ||
    !STATUSES.includes(change.status)
  )
    return false;
  if (change.op === 'set' || change.op === 'delete')
    return typeof change.key === 'string' && (change.op === 'set') === 'after' in change;
  if ('key' in change) return false;
  return (
    change.op === 'create-namespace' ||
    (change.op === 'delete-namespace' && isObject(change.before))
  );
}

function isEntry(data: Json): boolean {
  return (
    isObject(data) &&
    data.version === 1 &&
    [data.id, data.time, data.server, data.command, data.undoes ?? ''].every(
      (text) => typeof text === 'string',
    ) &&
    !Number.isNaN(Date.parse(data.time as string)) &&
    Array.isArray(data.changes) &&
    data.changes.every(isChange)
  );
}

function load(file: EntryFile, warn: Warn): Entry | undefined {
  let why: string;
  try {
    const data = parseJson(readFileSync(pathOfEntry(file), 'utf8'));
    if (isEntry(data)) {
      const entry = data as unknown as Entry;
      const settled = (change: Change): Change =>
        change.status === 'planned'
          ? { ...change, status: file.open ? 'unknown' : 'applied' }
          : change;
      return { ...entry, changes: entry.changes.map(settled) };
    }
    why = isObject(data) && Number(data.version) > 1 ? 'from a newer ngkv' : 'damaged';
  } catch (error) {
    // Another run has just closed or trimmed it.
    if (errnoOf(error) === 'ENOENT')
      return file.open ? load({ ...file, open: false }, warn) : undefined;
    why = errnoOf(error) ? `unreadable (${reasonOf(error)})` : 'damaged';
  }
  warn(`Skipped history entry ${file.id}, which is ${why}: ${pathOfEntry(file)}`);
  return undefined;
}

function liveFiles(warn: Warn): EntryFile[] {
  const policy = readPolicy();
  let files: EntryFile[];
  try {
    files = entryFiles();
  } catch (error) {
    throw usageError(`Cannot read ${historyFolder()}: ${reasonOf(error)}.`);
  }
  try {
    sweep(files, policy);
  } catch (error) {
    warn(`Expired history entries were not deleted: ${reasonOf(error)}.`);
  }
  return files.filter((file) => !isExpired(file, policy));
}

/** The entries, newest first, each read only when it is reached. One is `undone` while a complete undo of it stands. */
export function* entries(warn: Warn): Generator<Entry & { undone: boolean }> {
  const undone = new Set<string>();
  for (const file of liveFiles(warn)) {
    const entry = load(file, warn);
    if (!entry) continue;
    const stands =
      !undone.has(entry.id) && entry.changes.every(({ status }) => status === 'applied');
    if (entry.undoes && stands) undone.add(entry.undoes);
    yield { ...entry, undone: undone.has(entry.id) };
  }
}

export function entryWithId(id: string, warn: Warn): Entry & { undone: boolean } {
  for (const entry of entries(warn)) if (entry.id === id.toLowerCase()) return entry;
  throw new CliError(
    'not-found',
    `There is no history entry ${quote(id)}.`,
    'List them: ngkv history',
  );
}
