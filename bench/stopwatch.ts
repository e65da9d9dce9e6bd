import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';

export interface Launch {
  command: readonly string[];
  folder: string;
  env: Record<string, string>;
  terminal?: boolean;
  /** Notes the peak memory, where GNU time is installed. */
  weigh?: boolean;
}

interface Ending {
  code: number | null;
  output: string;
}

/**
 * A shell keeps the time. Forking this process, with its data, takes milliseconds that would be
 * added to both sides of every ratio, and Linux would count its memory as the child's.
 */
const TIMED =
  'start=$EPOCHREALTIME; "$@"; code=$?; echo "$start $EPOCHREALTIME" >.clock; exit $code';
const GNU_TIME = '/usr/bin/time';

async function inPipes(
  [program = '', ...words]: string[],
  { folder, env }: Launch,
): Promise<Ending> {
  const child = spawn(program, words, { cwd: folder, env, stdio: ['ignore', 'pipe', 'pipe'] });
  const [stdout, stderr, [code]] = await Promise.all([
    text(child.stdout),
    text(child.stderr),
    once(child, 'close'),
  ]);
  return { code, output: stdout + stderr };
}

async function inTerminal(
  [program = '', ...words]: string[],
  { folder, env }: Launch,
): Promise<Ending> {
  const pty = await import('@lydell/node-pty');
  const child = pty.spawn(program, words, {
    cwd: folder,
    env,
    name: 'xterm-256color',
    cols: 120,
    rows: 40,
  });
  const parts: string[] = [];
  child.onData((part) => parts.push(part));
  return new Promise((settle) =>
    child.onExit(({ exitCode }) => settle({ code: exitCode, output: parts.join('') })),
  );
}

/** Runs a command once, and gives its wall time in milliseconds and its peak memory in bytes. */
export async function time(launch: Launch): Promise<Ending & { ms: number; peak: number }> {
  const [clock, peak] = [join(launch.folder, '.clock'), join(launch.folder, '.peak')];
  for (const file of [clock, peak]) writeFileSync(file, '');
  const weigh = launch.weigh && process.platform === 'linux' && existsSync(GNU_TIME);
  const scales = weigh ? [GNU_TIME, '--quiet', '--format=%M', '--output=.peak'] : [];
  const words = ['--norc', '-c', TIMED, 'bash', ...launch.command];
  const ending = await (launch.terminal ? inTerminal : inPipes)(
    [...scales, 'bash', ...words],
    launch,
  );
  const [start = 0, end = 0] = readFileSync(clock, 'utf8').split(' ').map(Number);
  if (ending.code === 0 && !start) throw new Error('The benchmark needs bash 5 or later.');
  return { ...ending, ms: (end - start) * 1000, peak: Number(readFileSync(peak, 'utf8')) * 1024 };
}
