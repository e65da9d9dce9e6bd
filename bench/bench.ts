import { spawnSync } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { errnoOf } from '../src/core/errors';
import { shellCommand } from '../src/core/values/shell';
import type { Build } from './builds';
import type { Store } from './data';
import type { Server, SlowProxy } from './server';
import { time } from './stopwatch';

/** ngkv's arguments, split at spaces, or any command as a list. */
type Command = string | readonly string[];

interface Turn {
  /** Grows with each round. */
  round: number;
  url: string;
  build: Build;
}

export interface Case {
  name: string;
  run: Command | ((turn: Turn) => Command);
  /** Not timed. */
  before?(): unknown;
  env?: Record<string, string>;
  terminal?: boolean;
  /** A shell runs it, whose memory is all that could be measured. */
  isWrapped?: boolean;
  /** The exit code that it must give, if not 0. */
  exit?: number;
  /** What its output must hold. */
  prints?: string;
  /** How many changes it must record, or `true` for any. Without this it must record none. */
  writes?: number | true;
}

export interface Figure {
  /** The median. */
  ms: number;
  /** The most bytes of any run. */
  peak: number;
  /** Counted only through the slow proxy. */
  trips: number;
}

export interface Options {
  /** In place of each section's own number. */
  runs?: number;
  /** Multiplies every size. */
  scale: number;
}

interface How {
  /** Through the proxy that delays. */
  slow?: boolean;
  weigh?: boolean;
}

/** One run, with its requests if it went through the proxy. */
type Sample = Figure & { requests: string[][] };

/** A case that is named after its arguments. */
export function ngkv(run: string, more: Partial<Case> = {}): Case {
  return { name: `\`${run}\``, run, ...more };
}

/** A case that changes so many keys in every round. */
export function change(
  name: string,
  writes: Case['writes'],
  run: Case['run'],
  more: Partial<Case> = {},
): Case {
  return { name, run, writes, ...more };
}

export function median(values: number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  return (
    ((sorted[(sorted.length - 1) >> 1] ?? Number.NaN) +
      (sorted[sorted.length >> 1] ?? Number.NaN)) /
    2
  );
}

function commandOf({ run }: Case, turn: Turn): readonly string[] {
  const given = typeof run === 'function' ? run(turn) : run;
  return typeof given === 'string' ? [...turn.build.ngkv, ...given.split(' ')] : given;
}

/** Runs cases as a user with an empty home folder, and checks that each did its work. */
export class Bench {
  readonly history: string;
  interrupted = false;
  private round = 0;

  constructor(
    readonly folder: string,
    readonly builds: [executable: Build, npm: Build],
    readonly server: Server,
    readonly proxy: SlowProxy,
    private readonly options: Options,
  ) {
    this.history = join(folder, 'state/ngkv/history');
  }

  size(full: number): number {
    return Math.max(2, Math.ceil(full * this.options.scale));
  }

  runs(usual: number): number {
    return this.options.runs ?? usual;
  }

  /** Writes a file in the folder that cases run in, and returns its name. */
  file(name: string, content: string): string {
    writeFileSync(join(this.folder, name), content);
    return name;
  }

  /** Leaves this data on the server, and no history. */
  async reset(store: Store): Promise<void> {
    await this.server.wipe();
    await this.server.seed(store);
    rmSync(this.history, { recursive: true, force: true });
    mkdirSync(this.history, { recursive: true, mode: 0o700 });
  }

  /** The names of the history's entries, oldest first. */
  entries(history = this.history): string[] {
    return readdirSync(history)
      .filter((name) => name.endsWith('.json'))
      .sort();
  }

  /** Nothing else is passed on: NODE_EXTRA_CA_CERTS, for one, slows every start. */
  envOf(item: Case, slow?: boolean) {
    return {
      PATH: process.env.PATH ?? '',
      HOME: this.folder,
      TMPDIR: this.folder,
      XDG_CONFIG_HOME: join(this.folder, 'config'),
      XDG_STATE_HOME: join(this.folder, 'state'),
      LANG: 'C.UTF-8',
      NODEGET_URL: slow ? this.proxy.url : this.server.url,
      NODEGET_TOKEN: this.server.token,
      ...item.env,
    };
  }

  /**
   * The executable's median by `hyperfine -N`, which starts it with no shell between. `prepare` runs
   * before each run. There is no figure where hyperfine is not installed.
   */
  hyperfine(item: Case, runs: number, prepare?: Case): number | undefined {
    const turn = { round: ++this.round, url: this.server.url, build: this.builds[0] };
    const line = (each: Case): string => shellCommand(...commandOf(each, turn));
    const result = join(this.folder, 'hyperfine.json');
    const words = [
      '-N',
      '--output=pipe',
      '--warmup=3',
      `--runs=${this.runs(runs)}`,
      `--export-json=${result}`,
    ];
    const { error, status, stderr } = spawnSync(
      'hyperfine',
      [...words, ...(prepare ? ['--prepare', line(prepare)] : []), line(item)],
      { cwd: this.folder, env: this.envOf(item) },
    );
    if (error && errnoOf(error) === 'ENOENT') return undefined;
    if (status !== 0) throw new Error(`hyperfine could not time ${item.name}.\n${error ?? stderr}`);
    return JSON.parse(readFileSync(result, 'utf8')).results[0].median * 1000;
  }

  /** Runs a case once. One that did not do what it should gives no figure. */
  async once(item: Case, { slow, weigh }: How = {}, build = this.builds[0]): Promise<Sample> {
    if (this.interrupted) throw new Error('Interrupted.');
    await item.before?.();
    const env = this.envOf(item, slow);
    const history = join(env.XDG_STATE_HOME, 'ngkv/history');
    const newest = this.entries(history).at(-1);
    const command = commandOf(item, { round: this.round, url: env.NODEGET_URL, build });
    const { code, output, ms, peak } = await time({
      command,
      folder: this.folder,
      env,
      terminal: item.terminal,
      weigh,
    });

    const entry = this.entries(history).at(-1);
    const written =
      entry && entry !== newest
        ? JSON.parse(readFileSync(join(history, entry), 'utf8')).changes.length
        : 0;
    const fault =
      (code !== (item.exit ?? 0) && `exited with ${code}`) ||
      (!output.includes(item.prints ?? '') && `did not print ${item.prints}`) ||
      ((item.writes === true ? written === 0 : written !== (item.writes ?? 0)) &&
        `recorded ${written} changes`);
    if (fault)
      throw new Error(
        `${item.name} (${build.name}) ${fault}. Its output ends:\n${output.slice(-1500)}`,
      );
    const requests = this.proxy.takeRequests();
    return { ms, peak, trips: requests.length, requests };
  }

  /**
   * Runs the cases in turn, build after build and round after round, so that a busy moment falls on
   * all alike. Gives a case's figure for a build: by default, the executable.
   */
  async measure(
    cases: Case[],
    runs: number,
    how: How & { builds?: Build[] } = {},
  ): Promise<(item: Case, build?: Build) => Figure> {
    const samples: (Figure & { item: Case; build: Build })[] = [];
    for (let run = 0; run < this.runs(runs); run++) {
      for (const build of how.builds ?? this.builds) {
        this.round++;
        for (const item of cases) {
          const { ms, peak, trips } = await this.once(item, how, build);
          samples.push({ item, build, ms, peak, trips });
        }
      }
    }
    return (item, build = this.builds[0]) => {
      const own = samples.filter((each) => each.item === item && each.build === build);
      const all = (field: keyof Figure): number[] => own.map((figure) => figure[field]);
      return { ms: median(all('ms')), peak: Math.max(...all('peak')), trips: median(all('trips')) };
    };
  }
}
