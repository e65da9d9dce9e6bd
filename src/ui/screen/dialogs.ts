import type { Message } from '../../core/language';
import type { Cell } from '../../core/view';
import { clamp } from '../terminal/choices';
import type { Room } from '../terminal/width';
import type { Press } from './keys';
import { msg } from './messages';
import type { FleetScreen, Foot } from './screen';
import { painted, wrapped } from './text';

/** How many lines a key moves by, where a page has so many. 0 for any other key. */
export function distanceOf({ name }: Press, page: number): number {
  const distances: [names: string[], lines: number][] = [
    [['up', 'k', 'ctrl-p'], -1],
    [['down', 'j', 'ctrl-n'], 1],
    [['pageup', 'ctrl-b'], -page],
    [['pagedown', 'ctrl-f'], page],
    [['home', 'g'], -Number.MAX_SAFE_INTEGER],
    [['end', 'G'], Number.MAX_SAFE_INTEGER],
  ];
  return distances.find(([names]) => names.includes(name))?.[1] ?? 0;
}

interface Page extends Pick<Foot, 'status' | 'keys'> {
  title: Cell;
  lines: string[];
  /** They follow the lines, and stay in view while those scroll. */
  notes?: string[];
}

/** Shows a panel that scrolls, until a key comes that ends it. */
async function scroll(
  screen: FleetScreen,
  page: Page,
  ends: (press: Press) => boolean,
): Promise<Press> {
  let top = 0;
  function foot(room: Room): Foot {
    const inRows = (lines: string[] = []): string[] =>
      lines.flatMap((line) => wrapped(line, room.columns - 1)).map((row) => ` ${row}`);
    const [lines, notes, most] = [inRows(page.lines), inRows(page.notes), screen.panelRows(room)];
    if (lines.length + notes.length <= most)
      return { ...page, panel: { title: page.title, lines: [...lines, ...notes] } };
    if (notes.length > most / 2) lines.unshift(...notes.splice(0));
    const size = Math.max(1, most - notes.length - 1);
    top = clamp(top, lines.length - size + 1);
    const place = msg.linesOf({ from: top + 1, to: top + size, count: lines.length });
    const more = ` ${painted({ text: place, colour: 'cyan' }, screen.style)}`;
    return {
      status: page.status,
      keys: [['↑↓', msg.scroll], ...page.keys],
      panel: { title: page.title, lines: [...lines.slice(top, top + size), more, ...notes] },
    };
  }
  for (;;) {
    const press = await screen.nextKey(foot);
    if (ends(press)) return press;
    top = Math.max(
      0,
      top + distanceOf(press, Math.ceil(screen.panelRows(screen.display.room) / 2)),
    );
  }
}

/** Shows lines until they are closed. */
export async function read(screen: FleetScreen, title: Cell, lines: string[]): Promise<void> {
  const page: Page = { title, lines, status: '', keys: [['Esc', msg.close]] };
  await scroll(screen, page, ({ name }) => ['escape', 'return', ' ', 'q', '?'].includes(name));
}

/** Only a `y` that is typed on its own, after the question has appeared, is a yes. */
export async function ask(
  screen: FleetScreen,
  question: Message,
  shown: Pick<Page, 'title' | 'lines' | 'notes'>,
): Promise<boolean> {
  await screen.display.dropTypedAhead();
  const status = screen.style.paint.bold(
    painted({ text: question, colour: 'yellow' }, screen.style),
  );
  const keys: Foot['keys'] = [
    ['y', msg.yes],
    ['n', msg.no],
  ];
  const isYes = ({ name, isAlone }: Press): boolean => isAlone && name.toLowerCase() === 'y';
  const isNo = ({ name }: Press): boolean => ['n', 'N', 'q', 'escape'].includes(name);
  return isYes(
    await scroll(screen, { ...shown, status, keys }, (press) => isYes(press) || isNo(press)),
  );
}
