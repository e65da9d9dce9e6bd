import type { IBufferCell, Terminal } from '@xterm/headless';

const [WIDTH, HEIGHT, MARGIN] = [8.4, 19, 14];
const [INK, PAPER] = ['#e6edf3', '#0d1117'];
const COLOURS = ['#484f58', '#ff7b72', '#7ee787', '#e3b341', '#79c0ff', '#d2a8ff', '#56d4dd', INK];
const FONT = 'font-family="DejaVu Sans Mono, Menlo, Consolas, monospace" font-size="14"';

/** Neighbouring cells that look alike. */
interface Run {
  from: number;
  to: number;
  text: string;
  look: string;
}

const left = (column: number): string => (MARGIN + column * WIDTH).toFixed(1);

function colourOf(cell: IBufferCell): string {
  return cell.isFgDefault() ? INK : (COLOURS[cell.getFgColor() % 8] ?? INK);
}

function styleOf(cell: IBufferCell): string {
  const fill = cell.isInverse() ? PAPER : colourOf(cell);
  return [
    fill === INK ? '' : ` fill="${fill}"`,
    cell.isBold() ? ' font-weight="bold"' : '',
    cell.isDim() ? ' fill-opacity=".6"' : '',
  ].join('');
}

/** The runs of the cells that have a look. Where `joins` is false, a cell stands on its own. */
function runsOf(
  cells: IBufferCell[],
  lookOf: (cell: IBufferCell) => string | undefined,
  joins = (_: string): boolean => true,
): Run[] {
  const runs: Run[] = [];
  for (const [x, cell] of cells.entries()) {
    const [look, text, last] = [lookOf(cell), cell.getChars(), runs.at(-1)];
    if (look === undefined) continue;
    if (last?.to === x && last.look === look && joins(last.text + text))
      Object.assign(last, { to: x + 1, text: last.text + text });
    else runs.push({ from: x, to: x + 1, text, look });
  }
  return runs;
}

/** Each word is placed at its own column, so that the picture lines up in any font. */
function drawLine(cells: IBufferCell[], y: number): string {
  const box = ({ from, to, look }: Run, offset: number, height: number): string =>
    `<rect x="${left(from)}" y="${MARGIN + y * HEIGHT + offset}" width="${((to - from) * WIDTH).toFixed(1)}" height="${height}" fill="${look}"/>`;
  const bars = runsOf(cells, (cell) => (cell.isInverse() ? colourOf(cell) : undefined));
  const rules = runsOf(cells, (cell) => (cell.getChars() === '─' ? COLOURS[0] : undefined));
  const words = runsOf(
    cells,
    (cell) => (/^[ ─]?$/.test(cell.getChars()) ? undefined : styleOf(cell)),
    (text) => /^[!-~]+$/.test(text),
  ).map(({ from, text, look }) => {
    const escaped = text.replaceAll('&', '&amp;').replaceAll('<', '&lt;');
    return `<text x="${left(from)}" y="${MARGIN + y * HEIGHT + 14}"${look}>${escaped}</text>`;
  });
  const shapes = [...bars.map((run) => box(run, 0, HEIGHT)), ...rules.map((run) => box(run, 9, 1))];
  return `${[...shapes, ...words].join('')}\n`;
}

/** What a terminal shows, as a picture. */
export function svgOf({ cols, rows, buffer }: Terminal, title: string): string {
  const lines = Array.from({ length: rows }, (_, y) => {
    const line = buffer.active.getLine(y);
    return drawLine(
      Array.from({ length: cols }, (_, x) => line?.getCell(x) as IBufferCell),
      y,
    );
  });
  const size = `width="${Math.round(2 * MARGIN + cols * WIDTH)}" height="${2 * MARGIN + rows * HEIGHT}"`;
  return `<svg xmlns="http://www.w3.org/2000/svg" ${size} ${FONT} fill="${INK}">\n<title>${title}</title>\n<rect width="100%" height="100%" rx="8" fill="${PAPER}"/>\n${lines.join('')}</svg>\n`;
}
