// Draws the README's picture from a real run: the demo fleet on the screen, about to be renewed.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { spawn } from '@lydell/node-pty';
import { emulator } from '../test/support/emulator';
import { svgOf } from './terminal-svg';

const SIZE = { cols: 100, rows: 28 };
/** Each text to wait for, and the keys to type then. */
const STEPS = [
  ['? help', 'sssssj  '],
  ['2 marked', 'r'],
  ['y yes', ''],
] as const;

async function main(home: string): Promise<void> {
  const terminal = emulator(SIZE);
  const env = { PATH: process.env.PATH, HOME: home, TERM: 'xterm-256color', LANG: 'C.UTF-8' };
  const words = ['bin/ngkv.js', 'sandbox', '--demo', '--', 'ngkv', 'ui'];
  const ngkv = spawn(process.execPath, words, { ...SIZE, env });
  ngkv.onData((data) => terminal.write(data));
  const shows = (text: string): boolean =>
    Array.from({ length: SIZE.rows }, (_, y) => terminal.buffer.active.getLine(y)).some((line) =>
      line?.translateToString().includes(text),
    );
  try {
    for (const [text, keys] of STEPS) {
      for (let tries = 0; !shows(text); tries++) {
        if (tries > 300) throw new Error(`The screen never showed "${text}".`);
        await sleep(100);
      }
      ngkv.write(keys);
    }
    writeFileSync('docs/fleet.svg', svgOf(terminal, 'The fleet screen, with a renewal to confirm'));
  } finally {
    ngkv.kill();
  }
}

const home = mkdtempSync(join(tmpdir(), 'ngkv-picture-'));
main(home).finally(() => rmSync(home, { recursive: true }));
