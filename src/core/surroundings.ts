import { fstatSync, statSync, writeSync } from 'node:fs';

declare const Bun: { gc(atOnce: boolean): void };

export type Environment = Readonly<Record<string, string | undefined>>;

export const STDOUT = 1;
export const STDERR = 2;
export type Descriptor = typeof STDOUT | typeof STDERR;
export type StreamKind = 'terminal' | 'pipe' | 'file';

/** All that ngkv takes from the process that runs it. `main` is given one, and hands it down. */
export interface Surroundings {
  readonly env: Environment;
  readonly platform: NodeJS.Platform;
  /** The words that start this very ngkv again. */
  readonly self: readonly string[];
  /**
   * Node.js builds each stream on first use, which takes time. Use the last two only on a terminal.
   */
  readonly stdin: NodeJS.ReadStream;
  readonly stdout: NodeJS.WriteStream;
  readonly stderr: NodeJS.WriteStream;
  /** What stdout or stderr leads to. */
  kindOf(descriptor: Descriptor): StreamKind;
  /**
   * Writes to a pipe or a file with no stream between, and returns when all of the text is written.
   * So a full disk and a reader that has left are errors at once.
   */
  write(descriptor: Descriptor, text: string): void;
  /** The user's folder, and the one for temporary files. */
  home(): string;
  tmp(): string;
  /** Milliseconds since 1970. */
  now(): number;
  /** Milliseconds since the start, on a clock that is never set. */
  uptime(): number;
  /** Readies the runtime for large data, and returns the bytes of heap at which it would abort. */
  prepareHeap(): number;
  /** To be called between two stages of work: frees memory, if much of it may be garbage. */
  tidyMemory(): void;
  /** Returns a function that stops the listening. */
  onSignal(signal: NodeJS.Signals, listener: () => void): () => void;
  /** The same for the program's end, unless a signal ends it. */
  onExit(listener: () => void): () => void;
  /** The user's ID. Windows has none. */
  readonly uid?: number;
  /** This run's process ID, and whether another's still runs. */
  readonly pid: number;
  isRunning(pid: number): boolean;
  /** Stops the job as Ctrl-Z does, and returns when the shell has continued it. */
  suspend(): void;
  /** Ends the program without waiting for its work. */
  exit(code: number): never;
  /** Ends it without a word, even if it is stuck in a call to the system. */
  abandon(): never;
}

function kindOf(descriptor: Descriptor): StreamKind {
  const stats = fstatSync(descriptor);
  if (stats.isFIFO() || stats.isSocket()) return 'pipe';
  if (stats.isFile()) return 'file';
  // Scripts often send output there, and `node:tty` takes time to load.
  const isUnix = process.platform !== 'win32';
  const nowhere = isUnix ? statSync('/dev/null', { throwIfNoEntry: false }) : undefined;
  if (nowhere?.isCharacterDevice() && nowhere.rdev === stats.rdev) return 'file';
  return process.getBuiltinModule('node:tty').isatty(descriptor) ? 'terminal' : 'file';
}

function write(descriptor: Descriptor, text: string): void {
  const bytes = Buffer.from(text);
  for (let done = 0, pause = 0.1; done < bytes.length; ) {
    try {
      done += writeSync(descriptor, bytes, done);
      pause = 0.1;
    } catch (error) {
      // Another program has made the pipe non-blocking, and its reader is slow.
      if ((error as NodeJS.ErrnoException).code !== 'EAGAIN') throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, pause);
      pause = Math.min(2 * pause, 20);
    }
  }
}

const MUCH_MEMORY = 100e6;
/** No run takes that much memory sooner, and most are over by then. */
const SECONDS_TO_FILL = 0.02;
let memoryWhenTidy = 0;

/** Bun collects late: the garbage of reading large files would still be there beside the reply. */
function tidyMemory(): void {
  if (!process.versions.bun || process.uptime() < SECONDS_TO_FILL) return;
  if (process.memoryUsage.rss() < memoryWhenTidy + MUCH_MEMORY) return;
  Bun.gc(true);
  memoryWhenTidy = process.memoryUsage.rss();
}

function abandon(): never {
  // `process.exit` waits for a name look-up or a read that is stuck. SIGPIPE does not, and no shell
  // reports it.
  const isStuck = process.getActiveResourcesInfo().some((name) => /^(GetAddr|FSReq)/.test(name));
  // Node.js ignores this signal until a listener has come and gone.
  if (isStuck && process.platform !== 'win32')
    process.on('SIGPIPE', abandon).off('SIGPIPE', abandon).kill(process.pid, 'SIGPIPE');
  process.exit(0);
}

export function processSurroundings(
  self = [process.execPath, process.argv[1] as string],
): Surroundings {
  return {
    env: process.env,
    platform: process.platform,
    self,
    get stdin() {
      return process.stdin;
    },
    get stdout() {
      return process.stdout;
    },
    get stderr() {
      return process.stderr;
    },
    kindOf,
    write,
    home: () => process.getBuiltinModule('node:os').homedir(),
    tmp: () => process.getBuiltinModule('node:os').tmpdir(),
    now: Date.now,
    uptime: () => process.uptime() * 1000,
    prepareHeap() {
      if (process.versions.bun) return Infinity;
      const v8 = process.getBuiltinModule('node:v8');
      // Left alone, V8 lets garbage grow to three times the live data before it collects any.
      v8.setFlagsFromString('--heap-growing-percent=30');
      return v8.getHeapStatistics().heap_size_limit;
    },
    tidyMemory,
    onSignal(signal, listener) {
      process.on(signal, listener);
      return () => void process.off(signal, listener);
    },
    onExit(listener) {
      process.on('exit', listener);
      return () => void process.off('exit', listener);
    },
    uid: process.getuid?.(),
    pid: process.pid,
    isRunning(pid) {
      try {
        return process.kill(pid, 0);
      } catch {
        return false;
      }
    },
    suspend() {
      if (process.platform !== 'win32') process.kill(0, 'SIGTSTP');
    },
    exit: (code) => process.exit(code),
    abandon,
  };
}
