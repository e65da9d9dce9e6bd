import type { Text } from '../../core/language';
import type { Progress } from '../../core/person';
import type { Output } from './output';

const QUIET_FOR = 300;
const BAR = 24;

/** A line on a terminal's stderr that appears only when the work turns out to be long. */
export function startProgress(out: Output, label: Text, total?: number): Progress {
  const { env, uptime } = out.surroundings;
  let done = 0;
  let drawn = false;
  const start = uptime();
  const draw = (): void => {
    const filled = total ? Math.min(BAR, Math.round((BAR * done) / total)) : 0;
    const state = total
      ? `${'█'.repeat(filled)}${'░'.repeat(BAR - filled)} ${done}/${total}`
      : `${Math.round((uptime() - start) / 1000)} s`;
    // A line that wrapped could not be drawn over, so the terminal is told to cut it.
    out.writeError(`\r\x1b[?7l${out.words(label)} ${state}\x1b[?7h\x1b[K`);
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
