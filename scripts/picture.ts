// Draws the README's picture from a real run: the demo fleet, then the form on a new machine.
import { writeFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { spawn } from '@lydell/node-pty';
import { type IBufferCell, Terminal } from '@xterm/headless';

const [COLS, ROWS] = [104, 48];
const [WIDTH, HEIGHT, MARGIN] = [8.4, 18, 14];
const COLOURS = [
  '#484f58',
  '#ff7b72',
  '#7ee787',
  '#e3b341',
  '#79c0ff',
  '#d2a8ff',
  '#56d4dd',
  '#e6edf3',
];
const KEYS = [
  'clear\r',
  'ngkv agent list\r',
  'ngkv agent edit --missing name\r',
  'seoul-1\rprod,edge\rkorea\r',
  '$69/yr\r\r\r',
  '+1y',
];

function styleOf(cell: IBufferCell): string {
  const fill = cell.isFgDefault() ? '' : ` fill="${COLOURS[cell.getFgColor() % 8]}"`;
  return (
    fill + (cell.isBold() ? ' font-weight="bold"' : '') + (cell.isDim() ? ' fill-opacity=".6"' : '')
  );
}

/** Each word is placed at its own column, so that the picture lines up in any font. */
function drawLine(terminal: Terminal, y: number): string {
  const words: { x: number; text: string; style: string; open: boolean }[] = [];
  for (let x = 0; x < COLS; x++) {
    const cell = terminal.buffer.active.getLine(y)?.getCell(x);
    const [char, last] = [cell?.getChars().trim() ?? '', words.at(-1)];
    const isNarrow = /^[ -~]$/.test(char);
    if (cell && isNarrow && last?.open && last.style === styleOf(cell)) last.text += char;
    else if (cell && char) words.push({ x, text: char, style: styleOf(cell), open: isNarrow });
    else if (last) last.open = false;
  }
  const escaped = (text: string): string => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;');
  const spans = words.map(
    ({ x, text, style }) =>
      `<tspan x="${(MARGIN + x * WIDTH).toFixed(1)}"${style}>${escaped(text)}</tspan>`,
  );
  return spans.length > 0
    ? `<text y="${MARGIN + (y + 0.8) * HEIGHT}">${spans.join('')}</text>\n`
    : '';
}

async function main(): Promise<void> {
  const terminal = new Terminal({ cols: COLS, rows: ROWS, allowProposedApi: true });
  const env = { PATH: process.env.PATH, TERM: 'xterm-256color', LANG: 'C.UTF-8', PS1: '\n$ ' };
  const shell = spawn(
    process.execPath,
    ['bin/ngkv.js', 'sandbox', '--demo', '--', 'bash', '--norc'],
    {
      cols: COLS,
      rows: ROWS,
      env,
    },
  );
  shell.onData((data) => terminal.write(data));
  for (const keys of [...KEYS, '']) {
    await sleep(1500);
    shell.write(keys);
  }
  const lines = Array.from({ length: ROWS }, (_, y) => drawLine(terminal, y));
  shell.kill();
  const [width, height] = [
    2 * MARGIN + COLS * WIDTH,
    2 * MARGIN + (lines.findLastIndex(Boolean) + 1) * HEIGHT,
  ];
  const font = 'font-family="DejaVu Sans Mono, Menlo, Consolas, monospace" font-size="14"';
  writeFileSync(
    'docs/fleet.svg',
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" ${font} fill="#e6edf3">\n<title>The fleet table and the form</title>\n<rect width="100%" height="100%" rx="8" fill="#0d1117"/>\n${lines.join('')}</svg>\n`,
  );
}

main();
