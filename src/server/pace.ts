import type { Surroundings } from '../core/surroundings';

/** After a request that passed at once, the gap shrinks to this share, in search of the limit. */
const EASING = 0.85;
const LONGEST_GAP = 5000;

/** Ends early when `stop` is aborted. */
export function pause(milliseconds: number, stop?: AbortSignal): Promise<void> {
  return new Promise((resume) => {
    if (stop?.aborted || milliseconds <= 0) return resume();
    const end = (): void => {
      clearTimeout(timer);
      stop?.removeEventListener('abort', end);
      resume();
    };
    const timer = setTimeout(end, milliseconds);
    stop?.addEventListener('abort', end);
  });
}

/** Lets the next batch go. `waited` is how many milliseconds of retries it took to get through. */
export type LeaveQueue = (waited: number) => void;

/**
 * Keeps to a rate limit. Once a server has said that it is busy, batches form a queue, so that they
 * do not use up each other's retries, and leave the gap that has proved to be needed.
 */
export class Pace {
  isSlowed = false;
  private gap = 0;
  private lastSent = 0;
  private queue = Promise.resolve();

  constructor(private readonly clock: Pick<Surroundings, 'uptime'>) {}

  noteRequest(): void {
    this.lastSent = this.clock.uptime();
  }

  async waitInQueue(stop?: AbortSignal): Promise<LeaveQueue> {
    const earlier = this.queue;
    let release: () => void;
    this.queue = new Promise((resolve) => {
      release = resolve;
    });
    await earlier;
    await pause(this.lastSent + this.gap - this.clock.uptime(), stop);
    return (waited) => {
      this.gap = waited > 0 ? Math.min(this.gap + waited, LONGEST_GAP) : this.gap * EASING;
      release();
    };
  }
}
