import type { Surroundings } from '../../core/surroundings';

/** Milliseconds from the start of the process after which a shell gets what there is. */
const DEADLINE = 1400;
/** On a machine so busy that starting took most of that, the server still gets this long. */
const LEAST_WAIT = 800;

/** The result of work that may fail or never end, if it comes in time. */
export function inTime<T>(surroundings: Surroundings, work: Promise<T>): Promise<T | undefined> {
  return new Promise((settle) => {
    const wait = Math.max(LEAST_WAIT, DEADLINE - surroundings.uptime());
    // It keeps nothing alive, so it fires only when something else would keep the shell waiting.
    setTimeout(() => {
      settle(undefined);
      setImmediate(surroundings.abandon);
    }, wait).unref();
    work.then(settle, () => settle(undefined));
  });
}
