import { HOUR } from '../../core/conventions/durations';
import { CliError, reasonOf, usageError } from '../../core/errors';
import type { Text } from '../../core/language';
import { common } from '../../core/messages';
import type { Surroundings } from '../../core/surroundings';
import type { Step } from '../../plan/steps';
import { readStored, type Unusable } from '../local/stored';
import { ENTRY, type Entry } from './entry';
import { type EntryFile, HistoryFolder } from './folder';
import { msg } from './messages';
import { readPolicy } from './policy';

/** Where the history is, and whom to tell of a damaged entry. */
export interface Reader {
  surroundings: Surroundings;
  note(text: Text): void;
}

/** An entry that cannot be read, so that nobody knows what it did, or on which server. */
export interface UnusableEntry {
  id: string;
  path: string;
  why: Unusable;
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

/** Returns `undefined` if another run has deleted the entry meanwhile. */
export function readEntry(
  folder: HistoryFolder,
  file: EntryFile,
): Recorded | { unusable: Unusable } | undefined {
  const { now, isRunning } = folder.surroundings;
  const isOpen = file.kind === 'open';
  const read = readStored(folder.pathOf(file), ENTRY);
  if (!read) {
    // Its run may just have finished, which renames the file.
    const closed = isOpen && folder.files().find(({ id, kind }) => id === file.id && !kind);
    return closed ? readEntry(folder, closed) : undefined;
  }
  if ('unusable' in read) return read;
  const entry = read.data as Entry;
  const settled = <T extends Step>(step: T): T =>
    step.status === 'planned' ? { ...step, status: isOpen ? 'unknown' : 'applied' } : step;
  // After a long time, as after a restart, the process ID is likely another program's.
  const isRecent = now() - file.time < HOUR;
  return {
    ...entry,
    changes: entry.changes.map(settled),
    steps: entry.steps?.map(settled),
    isRunning: isOpen && isRecent && entry.pid !== undefined && isRunning(entry.pid),
  };
}

function liveFiles(folder: HistoryFolder, note: Reader['note']): EntryFile[] {
  const policy = readPolicy(folder.surroundings);
  let files: EntryFile[];
  try {
    files = folder.files();
  } catch (error) {
    throw usageError(common.cannotRead({ name: folder.path, reason: reasonOf(error) }));
  }
  try {
    folder.sweep(files, policy);
  } catch (error) {
    note(msg.notSwept({ reason: reasonOf(error) }));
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

/**
 * The entries, newest first, each read only when it is reached. One that cannot be read is noted
 * and skipped. If it may be a write of this machine that still stands, `onUnusable` is told too.
 */
export function* entries(
  { surroundings, note }: Reader,
  onUnusable?: (entry: UnusableEntry) => void,
): Generator<Recorded> {
  const folder = new HistoryFolder(surroundings);
  const verdicts = new Map<string, Verdict>();
  for (const [age, file] of liveFiles(folder, note).entries()) {
    surroundings.tidyMemory();
    const entry = readEntry(folder, file);
    if (!entry) continue;
    if ('unusable' in entry) {
      const [id, path] = [file.id, folder.pathOf(file)];
      note(msg.skipped({ id, why: entry.unusable, path }));
      if (file.kind !== 'elsewhere' && verdicts.get(id)?.undone !== 'whole')
        onUnusable?.({ id, path, why: entry.unusable });
      continue;
    }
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
  throw new CliError('not-found', msg.noSuchEntry({ id }), msg.listThem);
}
