import { readdirSync, rmSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { errnoOf } from '../../core/errors';
import type { Surroundings } from '../../core/surroundings';
import { OWNER_ONLY, randomWord } from './files';

// A run makes a claim, which is an empty file, and holds the lock if it then sees no rival claim. No
// file name is used twice, so removing a stale claim can never remove a newer one. Libraries that
// lock with one fixed name cannot promise that: two runs may both take over a stale lock.

export interface Lock {
  /** No other hold of a lock has the same. */
  id: string;
  /** False once another run has removed the claim as stale, as happens after Ctrl-Z. */
  isHeld(): boolean;
  release(): void;
}

export interface LockOptions {
  /** Locks only this part, a word of letters and digits. Runs that lock other parts do not wait. */
  part?: string;
  /** Called once if the wait turns out to be long. */
  onLongWait?(): void;
}

/** A holder renews its claim every second. A claim that stands still for five is stale. */
const RENEWAL = 1000;
const STALE = 5000;
const LONG_WAIT = 2000;
/** The most that one pause counts for, since the waiting run may have been suspended itself. */
const LONGEST_PAUSE = 500;

/** Claims are named `NAME.ID.lock` for the whole, and `NAME.PART.ID.lock` for a part. */
function partOf(claim: string): string | undefined {
  const words = claim.split('.');
  return words.length > 3 ? words[1] : undefined;
}

/** Makes a claim, and keeps it alive until it is released. */
function makeClaim(path: string, { onExit }: Surroundings): Lock {
  writeFileSync(path, '', { flag: 'wx', mode: OWNER_ONLY });
  let beats = 0;
  function isHeld(): boolean {
    try {
      // The file's time is only a counter. Some disks keep it to two seconds.
      beats += 2;
      utimesSync(path, beats, beats);
      return true;
    } catch (error) {
      return errnoOf(error) !== 'ENOENT';
    }
  }
  const timer = setInterval(isHeld, RENEWAL).unref();
  const stopListening = onExit(release);
  function release(): void {
    clearInterval(timer);
    stopListening();
    try {
      rmSync(path);
    } catch {
      // A claim that cannot be removed goes stale by itself.
    }
  }
  return { id: basename(path), isHeld, release };
}

/**
 * Returns a function that waits until no rival is left, and removes those that stop renewing their
 * claims. It goes by how long it has watched them, so a clock that is set makes no difference.
 */
function waiter(folder: string, { uptime }: Surroundings, onLongWait?: () => void) {
  const seen = new Map<string, { beat?: number; since: number }>();
  let waited = 0;
  return async (rivals: () => string[]): Promise<void> => {
    do {
      const start = uptime();
      await new Promise((resume) => setTimeout(resume, 10 + Math.random() * 30));
      const before = waited;
      waited += Math.min(uptime() - start, LONGEST_PAUSE);
      if (before <= LONG_WAIT && waited > LONG_WAIT) onLongWait?.();
      for (const rival of rivals()) {
        const beat = statSync(join(folder, rival), { throwIfNoEntry: false })?.mtimeMs;
        const last = seen.get(rival);
        if (!last || last.beat !== beat) seen.set(rival, { beat, since: waited });
        else if (waited - last.since > STALE) rmSync(join(folder, rival), { force: true });
      }
    } while (rivals().length > 0);
  };
}

/** Waits until this run holds the lock. */
export async function takeLock(
  folder: string,
  name: string,
  surroundings: Surroundings,
  { part, onLongWait }: LockOptions = {},
): Promise<Lock> {
  const waitOut = waiter(folder, surroundings, onLongWait);
  for (;;) {
    const own = [name, part ?? [], randomWord(), 'lock'].flat().join('.');
    const rivals = (): string[] =>
      readdirSync(folder).filter(
        (file) =>
          file !== own &&
          file.startsWith(`${name}.`) &&
          file.endsWith('.lock') &&
          (part === undefined || (partOf(file) ?? part) === part),
      );
    const lock = makeClaim(join(folder, own), surroundings);
    const found = rivals();
    if (found.length === 0) return lock;
    // A claim on the whole stands while the parts finish, so that a stream of them cannot starve it.
    const givesWayTo = (rival: string): boolean => partOf(rival) === part || part !== undefined;
    if (found.some(givesWayTo)) {
      lock.release();
      await waitOut(() => rivals().filter(givesWayTo));
      continue;
    }
    await waitOut(() => rivals().filter((rival) => found.includes(rival)));
    if (lock.isHeld()) return lock;
    lock.release();
  }
}
