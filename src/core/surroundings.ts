import { fstatSync, writeFileSync } from 'node:fs';

declare const Bun: { gc(atOnce: boolean): void };

export type Environment = Readonly<Record<string, string | undefined>>;

/** All that ngkv takes from the process that runs it. `main` is given one, and hands it down. */
export interface Surroundings {
  readonly env: Environment;
  readonly platform: NodeJS.Platform;
  /** The words that start this very ngkv again. */
  readonly self: readonly string[];
  /**
   * Node.js builds each stream on first use, which takes time: touch only those that are needed.
   */
  readonly stdin: NodeJS.ReadStream;
  readonly stdout: NodeJS.WriteStream;
  readonly stderr: NodeJS.WriteStream;
  /** What stdout leads to. */
  stdoutKind(): 'terminal' | 'pipe' | 'file';
  /**
   * For a stdout that is a file, whose stream does not notice when a full disk cuts a write short.
   */
  writeToFile(text: string): void;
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
  /** This run's process ID, and whether another's still runs. */
  readonly pid: number;
  isRunning(pid: number): boolean;
  /** Ends the program without waiting for its work. */
  exit(code: number): never;
  /** Ends it without a word, even if it is stuck in a call to the system. */
  abandon(): never;
}

const STDOUT = 1;
const mended = new WeakSet<NodeJS.WriteStream>();

/**
 * Bun makes a pipe non-blocking for everyone who shares it, and never changes it back, so the next
 * program to write there would fail and lose its output. Bun's own writes do not need the flag.
 */
function leftBlocking(stream: NodeJS.WriteStream): NodeJS.WriteStream {
  if (!process.versions.bun || mended.has(stream)) return stream;
  mended.add(stream);
  if (!stream.isTTY) Reflect.get(stream, '_handle')?.setBlocking?.(true);
  return stream;
}

const MUCH_MEMORY = 150e6;
let memoryWhenTidy = 0;

/** Bun collects late: the garbage of reading large files would still be there beside the reply. */
function tidyMemory(): void {
  if (!process.versions.bun || process.memoryUsage.rss() < memoryWhenTidy + MUCH_MEMORY) return;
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
      return leftBlocking(process.stdout);
    },
    get stderr() {
      return leftBlocking(process.stderr);
    },
    stdoutKind() {
      const stats = fstatSync(STDOUT);
      if (stats.isFIFO() || stats.isSocket()) return 'pipe';
      return process.stdout.isTTY ? 'terminal' : 'file';
    },
    writeToFile: (text) => writeFileSync(STDOUT, text),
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
    pid: process.pid,
    isRunning(pid) {
      try {
        return process.kill(pid, 0);
      } catch {
        return false;
      }
    },
    exit: (code) => process.exit(code),
    abandon,
  };
}
