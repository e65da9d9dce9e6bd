import { lock } from 'proper-lockfile';
import { errnoOf } from '../errors';
import type { Surroundings } from '../surroundings';

export interface Lock {
  /** False once another run has taken it for stale, as after Ctrl-Z. */
  isHeld(): boolean;
  release(): Promise<void>;
}

/** A holder renews its lock every second. One that was killed is passed over after this long. */
const STALE = 5000;
const PATIENCE = 2000;

/**
 * Waits until this run alone holds `PATH.lock`. `onLongWait` is called once if that takes a while.
 */
export async function takeLock(
  path: string,
  surroundings: Surroundings,
  onLongWait?: () => void,
): Promise<Lock> {
  const start = surroundings.uptime();
  let tell = onLongWait;
  let isHeld = true;
  const onCompromised = (): void => {
    isHeld = false;
  };
  for (;;) {
    try {
      const unlock = await lock(path, {
        realpath: false,
        stale: STALE,
        update: 1000,
        onCompromised,
      });
      return {
        isHeld: () => isHeld,
        // A lock that cannot be removed goes stale by itself.
        release: () => unlock().catch(() => {}),
      };
    } catch (error) {
      if (errnoOf(error) !== 'ELOCKED' && errnoOf(error) !== 'ENOENT') throw error;
    }
    if (surroundings.uptime() - start > PATIENCE) {
      tell?.();
      tell = undefined;
    }
    await new Promise((resume) => setTimeout(resume, 10 + Math.random() * 30));
  }
}
