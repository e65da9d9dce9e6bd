/** Milliseconds from the start of the process after which a shell gets what there is. */
const DEADLINE = 1400;
/** On a machine so busy that starting took most of that, the server still gets this long. */
const LEAST_WAIT = 800;

/** The result of work that may fail or never end, if it comes in time. */
export function inTime<T>(work: Promise<T>): Promise<T | undefined> {
  return new Promise((settle) => {
    const wait = Math.max(LEAST_WAIT, DEADLINE - process.uptime() * 1000);
    // It keeps nothing alive, so it fires only when something else would keep the shell waiting.
    setTimeout(() => {
      settle(undefined);
      setImmediate(() => process.stdout.write('', leave));
    }, wait).unref();
    work.then(settle, () => settle(undefined));
  });
}

function leave(): void {
  // `process.exit` waits for a name look-up or a read that is stuck. SIGPIPE does not, and no shell reports it.
  if (
    process.platform !== 'win32' &&
    process.getActiveResourcesInfo().some((name) => /^(GetAddr|FSReq)/.test(name))
  ) {
    // Node ignores this signal until a listener has come and gone.
    process.on('SIGPIPE', leave).off('SIGPIPE', leave).kill(process.pid, 'SIGPIPE');
  }
  process.exit(0);
}
