import { readFileSync } from 'node:fs';
import { HOUR } from '../../core/conventions/durations';
import { CliError, errnoOf, reasonOf, usageError } from '../../core/errors';
import type { Surroundings } from '../../core/surroundings';
import { parseJson } from '../../core/values/json';
import { quote } from '../../core/values/text';
import type { Change } from '../../plan/model';
import { isFromNewerRelease } from '../local/settings';
import { type Entry, isEntry } from './entry';
import { type EntryFile, HistoryFolder } from './folder';
import { readPolicy } from './policy';

/** Where the history is, and whom to tell of a damaged entry. */
export interface Reader {
  surroundings: Surroundings;
  note(text: string): void;
}

export interface Recorded extends Entry {
  /** Its run is still sending. */
  isRunning: boolean;
  /**
   * `whole`: all that it wrote has been taken back. `part`: an undo left some of it, or could not
   * be sure.
   */
  undone?: 'whole' | 'part';
}

function load(folder: HistoryFolder, file: EntryFile, note: Reader['note']): Recorded | undefined {
  const { now, isRunning } = folder.surroundings;
  const isOpen = file.kind === 'open';
  let why: string;
  try {
    const data = parseJson(readFileSync(folder.pathOf(file), 'utf8'));
    if (isEntry(data)) {
      const settled = (change: Change): Change =>
        change.status === 'planned'
          ? { ...change, status: isOpen ? 'unknown' : 'applied' }
          : change;
      // After long, as after a restart, the ID is likely another program's.
      const isRecent = now() - file.time < HOUR;
      const runs = isOpen && isRecent && data.pid !== undefined && isRunning(data.pid);
      return { ...(data as Entry), changes: data.changes.map(settled), isRunning: runs };
    }
    why = isFromNewerRelease(data) ? 'from a newer ngkv' : 'damaged';
  } catch (error) {
    // Another run has just closed or trimmed it.
    if (errnoOf(error) === 'ENOENT')
      return isOpen ? load(folder, { ...file, kind: undefined }, note) : undefined;
    why = errnoOf(error) ? `unreadable (${reasonOf(error)})` : 'damaged';
  }
  note(`Skipped history entry ${file.id}, which is ${why}: ${folder.pathOf(file)}`);
  return undefined;
}

function liveFiles(folder: HistoryFolder, note: Reader['note']): EntryFile[] {
  const policy = readPolicy(folder.surroundings);
  let files: EntryFile[];
  try {
    files = folder.files();
  } catch (error) {
    throw usageError(`Cannot read ${folder.path}: ${reasonOf(error)}.`);
  }
  try {
    folder.sweep(files, policy);
  } catch (error) {
    note(`Expired history entries were not deleted: ${reasonOf(error)}.`);
  }
  return files.filter((file) => !folder.isExpired(file, policy));
}

/** What the latest word on an entry is. A lower `age` is later. */
interface Verdict {
  undone: Recorded['undone'];
  age: number;
}

/**
 * What an undo says of the entry that it reverses. Until it is undone itself, it says that the
 * entry is undone. From then on it says that the entry stands again, if it had taken anything back.
 */
function verdictBy(undo: Recorded, age: number, onUndo: Verdict | undefined): Verdict {
  const isComplete = undo.changes.every(({ status }) => status === 'applied');
  if (undo.changes.length === 0) return { undone: undo.undoes_part ? 'part' : 'whole', age };
  if (onUndo?.undone) return { undone: undefined, age: onUndo.age };
  return { undone: undo.undoes_part || !isComplete ? 'part' : 'whole', age: onUndo?.age ?? age };
}

/** The entries, newest first, each read only when it is reached. */
export function* entries({ surroundings, note }: Reader): Generator<Recorded> {
  const folder = new HistoryFolder(surroundings);
  const verdicts = new Map<string, Verdict>();
  for (const [age, file] of liveFiles(folder, note).entries()) {
    const entry = load(folder, file, note);
    if (!entry) continue;
    const onEntry = verdicts.get(entry.id);
    const verdict = entry.undoes ? verdictBy(entry, age, onEntry) : undefined;
    if (entry.undoes && verdict && verdict.age < (verdicts.get(entry.undoes)?.age ?? Infinity)) {
      verdicts.set(entry.undoes, verdict);
    }
    yield { ...entry, undone: onEntry?.undone };
  }
}

/** The same for a side question, so that a damaged entry is not reported twice. */
export function skimEntries({ surroundings }: Pick<Reader, 'surroundings'>): Generator<Recorded> {
  return entries({ surroundings, note() {} });
}

export function entryWithId(id: string, reader: Reader): Recorded {
  for (const entry of entries(reader)) if (entry.id === id.toLowerCase()) return entry;
  throw new CliError(
    'not-found',
    `There is no history entry ${quote(id)}.`,
    'List them: ngkv history',
  );
}
