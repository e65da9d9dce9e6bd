import { closeSync, constants, openSync } from 'node:fs';
import { spawn } from '@lydell/node-pty';
import { onTestFinished } from 'vitest';
import { ngkvWith } from './cli';
import { emulator } from './emulator';

export const KEY = {
  enter: '\r',
  tab: '\t',
  up: '\x1b[A',
  down: '\x1b[B',
  left: '\x1b[D',
  escape: '\x1b',
  backspace: '\x7f',
  ctrlC: '\x03',
  ctrlD: '\x04',
  ctrlS: '\x13',
  ctrlU: '\x15',
};

/** Only so that a failure shows the screen. */
const PATIENCE = 30_000;

/** Runs a program as this user in a real pseudo-terminal, for the length of a test. */
export function openTerminal(
  user,
  [command, ...words]: string[],
  { cols = 100, rows = 40, env = {} } = {},
) {
  const terminal = emulator({ cols, rows });
  const variables = Object.entries({ ...user.env, TERM: 'xterm-256color', ...env });
  const child = spawn(command, words, {
    cols,
    rows,
    cwd: user.home,
    env: Object.fromEntries(variables.filter(([, value]) => value !== undefined)),
  });
  // Once nobody has the program's end of the terminal open, what has not been read yet is lost.
  const held = openSync(child.ptsName, constants.O_RDWR | constants.O_NOCTTY);
  onTestFinished(() => closeSync(held));
  let [raw, code, check] = ['', undefined, () => {}];
  child.onData((data) => {
    raw += data;
    terminal.write(data, () => check());
  });
  // Shells ask the terminal what it can do, and wait for its answer.
  terminal.onData((data) => child.write(data));
  child.onExit(({ exitCode, signal }) =>
    terminal.write('', () => {
      code = signal ? 128 + signal : exitCode;
      check();
    }),
  );
  onTestFinished(() => void (code === undefined && child.kill('SIGKILL')));

  const buffer = () => terminal.buffer.active;
  const lines = () =>
    Array.from({ length: buffer().length }, (_, y) =>
      buffer().getLine(y).translateToString().trimEnd(),
    );
  const screen = () => lines().join('\n').trimEnd();
  const until = (holds, what) =>
    new Promise((settle, fail) => {
      const giveUp = () =>
        fail(new Error(`Waited in vain for ${what}. Exit code: ${code}. Screen:\n${screen()}`));
      const timer = setTimeout(giveUp, PATIENCE);
      check = () => {
        if (!holds() && code === undefined) return;
        clearTimeout(timer);
        holds() ? settle(screen()) : giveUp();
      };
      check();
    });

  return {
    screen,
    /** All that the program has written, escape sequences included. */
    raw: () => raw,
    /** What the emulator knows beside the text. */
    terminal,
    signal: (name: string) => child.kill(name),
    resize(width: number, height: number) {
      terminal.resize(width, height);
      child.resize(width, height);
    },
    type: (...keys: string[]) => child.write(keys.join('')),
    /** Waits until the screen shows this, and returns the screen. */
    sees: (wanted: string | RegExp) =>
      until(
        () => (typeof wanted === 'string' ? screen().includes(wanted) : wanted.test(screen())),
        wanted,
      ),
    /** Waits for the program to end, and returns its exit code. */
    exit: () => until(() => code !== undefined, 'the exit').then(() => code),
    /**
     * The column and the colour (-1 for none) of the first cell where this ASCII text stands on the
     * line that has `row`.
     */
    cellOf(row: string, text: string) {
      const line = buffer().getLine(lines().findIndex((each) => each.includes(row)));
      const cells = Array.from({ length: cols }, (_, x) => line.getCell(x));
      const column = cells.findIndex((_, x) =>
        [...text].every((char, i) => cells[x + i]?.getChars() === char),
      );
      return { column, colour: cells[column].getFgColor() };
    },
  };
}

/** Runs ngkv in a terminal. Words are a list, or a string that is split at spaces. */
export function inTerminal(user, words: string | string[], options = {}) {
  return openTerminal(user, ngkvWith(words), options);
}
