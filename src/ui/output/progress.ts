import type { Output } from './output';

export interface Progress {
  advance(by: number): void;
  finish(): void;
}

const QUIET_FOR = 300;
const BAR = 24;

/** A line on a terminal's stderr that appears only when the work turns out to be long. */
export function startProgress(out: Output, label: string, total?: number): Progress {
  const { env, uptime } = out.surroundings;
  let done = 0;
  let drawn = false;
  const start = uptime();
  const draw = (): void => {
    const filled = total ? Math.min(BAR, Math.round((BAR * done) / total)) : 0;
    const state = total
      ? `${'█'.repeat(filled)}${'░'.repeat(BAR - filled)} ${done}/${total}`
      : `${Math.round((uptime() - start) / 1000)} s`;
    // A line that wrapped could not be drawn over.
    const line = `${label} ${state}`.slice(0, (out.errorColumns ?? 80) - 1);
    out.writeError(`\r${line}\x1b[K`);
    drawn = true;
  };
  const timer =
    out.errorColumns && env.TERM !== 'dumb' ? setInterval(draw, QUIET_FOR).unref() : undefined;
  return {
    advance(by) {
      done += by;
    },
    finish() {
      clearInterval(timer);
      if (drawn) out.writeError('\r\x1b[K');
    },
  };
}
