import { existsSync, readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { spawn } from '@lydell/node-pty';
import { type Bench, median, ngkv } from '../bench';
import type { Build } from '../builds';
import { agents, SETTINGS } from '../data';
import { count, duration, print, table, times } from '../report';

const RUNS = 7;
/** They take long enough for a refresh to come between two of them. */
const KEYS = 300;
/** Four refreshes of a large fleet. */
const IDLE = 28_000;
/** What ends each of the screen's frames. */
const FRAME_END = '\x1b[?2026l';

interface Running {
  pid: number;
  /** Types, and gives the milliseconds until the next frame has been drawn. */
  frameAfter(keys: string): Promise<number>;
  exited: Promise<unknown>;
  stop(): Promise<unknown>;
}

function launch(bench: Bench, { ngkv: [program = '', ...words] }: Build, command: string): Running {
  if (bench.interrupted) throw new Error('Interrupted.');
  const child = spawn(program, [...words, ...command.split(' ')], {
    cwd: bench.folder,
    env: bench.envOf(ngkv(command)),
    name: 'xterm-256color',
    cols: 120,
    rows: 40,
  });
  let [tail, onFrame] = ['', (): void => {}];
  child.onData((data) => {
    tail = tail.slice(1 - FRAME_END.length) + data;
    if (tail.includes(FRAME_END)) onFrame();
  });
  const exited = new Promise((settle, fail) =>
    child.onExit(({ exitCode }) =>
      exitCode === 0 ? settle(0) : fail(new Error(`${command} exited with ${exitCode}: ${tail}`)),
    ),
  );
  return {
    pid: child.pid,
    exited,
    async frameAfter(keys) {
      const start = performance.now();
      const drawn = new Promise<void>((settle) => {
        onFrame = settle;
      });
      child.write(keys);
      await Promise.race([drawn, exited]);
      return performance.now() - start;
    },
    stop() {
      child.write('q');
      return exited;
    },
  };
}

async function firstFrame(bench: Bench, build: Build): Promise<string> {
  const [lists, frames]: [number[], number[]] = [[], []];
  for (let run = 0; run < bench.runs(RUNS); run++) {
    const list = launch(bench, build, 'agent list');
    const start = performance.now();
    await list.exited;
    lists.push(performance.now() - start);
    const screen = launch(bench, build, 'ui');
    frames.push(await screen.frameAfter(''));
    await screen.stop();
  }
  return `${duration(median(frames))}, ${times(median(frames) / median(lists))}`;
}

/** The milliseconds of CPU that a process has used, where Linux tells. */
function cpuOf(pid: number | undefined): number {
  const file = `/proc/${pid}/stat`;
  if (!existsSync(file)) return Number.NaN;
  const fields = readFileSync(file, 'utf8').replace(/.*\) /, '').split(' ');
  return 10 * (Number(fields[11]) + Number(fields[12]));
}

async function idle(bench: Bench, build: Build): Promise<string[]> {
  const screen = launch(bench, build, 'ui');
  await screen.frameAfter('');
  await sleep(2000);
  const span = IDLE * Math.min(1, bench.size(100) / 100);
  const pids = [screen.pid, bench.server.pid];
  const before = pids.map(cpuOf);
  await sleep(span);
  const shares = pids.map((pid, i) => (100 * (cpuOf(pid) - (before[i] ?? 0))) / span);
  await screen.stop();
  return shares.map((share) => (Number.isNaN(share) ? '-' : `${share.toFixed(1)}%`));
}

async function answers(bench: Bench, build: Build): Promise<string[]> {
  const screen = launch(bench, build, 'ui');
  await screen.frameAfter('');
  await sleep(2000);
  async function timed(keys: string[]): Promise<string> {
    const all: number[] = [];
    for (const key of keys) {
      all.push(await screen.frameAfter(key));
      await sleep(30);
    }
    return `${duration(median(all))} (${duration(Math.max(...all))})`;
  }
  const moves = await timed(
    Array.from({ length: bench.size(KEYS) }, (_, i) =>
      i % 4 ? 'j' : i % 8 ? '\x1b[5~' : '\x1b[6~',
    ),
  );
  await screen.frameAfter('/');
  await sleep(200);
  const filters = await timed([...'oslo\x7f\x7f\x7f\x7fprod\x7f\x7f\x7f\x7fe-1\x7f\x7f\x7f']);
  await screen.frameAfter('\r');
  const sorts = await timed([...'sssss']);
  await screen.stop();
  return [moves, filters, sorts];
}

export async function screen(bench: Bench): Promise<void> {
  const [few, many, most] = [10, bench.size(1000), bench.size(10_000)];
  const rows: string[][] = [];
  async function add(
    lines: [name: string, aim: string][],
    measure: (bench: Bench, build: Build) => Promise<string | string[]>,
  ): Promise<void> {
    const columns: string[][] = [];
    for (const build of bench.builds) columns.push([await measure(bench, build)].flat());
    rows.push(...lines.map((line, i) => [...line, ...columns.map((cells) => cells[i] ?? '')]));
  }
  for (const size of [few, many]) {
    await bench.reset({ ...SETTINGS, ...agents(size) });
    await add(
      [[`First frame of ${count(size)} agents, against \`agent list\``, '1.2×']],
      firstFrame,
    );
  }
  await add(
    [
      [`Idle with ${count(many)} agents: share of a core`, '2%'],
      ['The same, on the server', '2%'],
    ],
    idle,
  );
  await bench.reset({ ...SETTINGS, ...agents(most) });
  await add(
    [
      [`A key that moves, with ${count(most)} agents`, '16 ms'],
      ['A key of the filter', '50 ms'],
      ['Sorting by another column', '-'],
    ],
    answers,
  );
  print(
    '## The fleet screen',
    "Medians on a terminal of 120 by 40, with the slowest key in brackets. A real server's share needs its process ID in NGKV_TEST_PID.",
    table(['What', 'Aim', ...bench.builds.map(({ name }) => name)], rows),
  );
}
