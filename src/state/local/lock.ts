import { existsSync, readdirSync, rmSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Surroundings } from '../../core/surroundings';
import { OWNER_ONLY, randomWord } from './files';

// A run makes a claim, which is an empty file, and holds the lock if it then sees no other. No name
// is used twice, so removing a stale claim, or one's own, can never remove a newer one. Libraries
// that lock with one fixed name cannot promise that: two runs may both take over a stale lock.

export interface Lock {
  /** False once another run has taken it for stale, as after Ctrl-Z. */
  isHeld(): boolean;
  release(): void;
}

/** A holder renews its claim every second. One that was killed is passed over after `STALE`. */
const RENEWAL = 1000;
const STALE = 5000;
const PATIENCE = 2000;

/** Whether another run has a claim. Stale ones are removed, as are those of a clock since set back. */
function hasRival(folder: string, name: string, { now }: Surroundings, own?: string): boolean {
  return readdirSync(folder).some((file) => {
    const path = join(folder, file);
    if (path === own || !file.startsWith(`${name}.`) || !file.endsWith('.lock')) return false;
    const renewed = statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? -Infinity;
    if (Math.abs(now() - renewed) <= STALE) return true;
    rmSync(path, { force: true });
    return false;
  });
}

/** A claim that cannot be renewed or removed goes stale by itself. */
function ifPossible(work: () => void): void {
  try {
    work();
  } catch {}
}

/** Makes a claim, and keeps it alive until it is released. */
function claim(path: string, { now, onExit }: Surroundings): Lock {
  const renew = (): void => ifPossible(() => utimesSync(path, now() / 1000, now() / 1000));
  writeFileSync(path, '', { flag: 'wx', mode: OWNER_ONLY });
  // A network disk dates a new file by its own clock.
  renew();
  const timer = setInterval(renew, RENEWAL).unref();
  const stopListening = onExit(release);
  function release(): void {
    clearInterval(timer);
    stopListening();
    ifPossible(() => rmSync(path));
  }
  function isHeld(): boolean {
    renew();
    return existsSync(path);
  }
  return { isHeld, release };
}

function tryLock(folder: string, name: string, surroundings: Surroundings): Lock | undefined {
  if (hasRival(folder, name, surroundings)) return undefined;
  const path = join(folder, `${name}.${randomWord()}.lock`);
  const lock = claim(path, surroundings);
  if (!hasRival(folder, name, surroundings, path) && lock.isHeld()) return lock;
  lock.release();
  return undefined;
}

/** Waits until this run alone holds the lock. `onLongWait` is called once if that takes a while. */
export async function takeLock(
  folder: string,
  name: string,
  surroundings: Surroundings,
  onLongWait?: () => void,
): Promise<Lock> {
  const start = surroundings.uptime();
  let tell = onLongWait;
  for (;;) {
    const lock = tryLock(folder, name, surroundings);
    if (lock) return lock;
    if (surroundings.uptime() - start > PATIENCE) {
      tell?.();
      tell = undefined;
    }
    await new Promise((resume) => setTimeout(resume, 10 + Math.random() * 30));
  }
}
