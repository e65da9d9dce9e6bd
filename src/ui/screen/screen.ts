import type { Message } from '../../core/language';
import type { Surroundings } from '../../core/surroundings';
import type { Cell } from '../../core/view';
import { nameCell } from '../../features/fleet/cells';
import type { Selected } from '../../features/fleet/select';
import { cutTo, padTo, type Room, widthOf } from '../terminal/width';
import { type Frame, realign } from './alternate-screen';
import { detailsInColumn, detailsInRows, detailsOf } from './details';
import { Display } from './display';
import type { Press } from './keys';
import type { TypedLine } from './line';
import { Listing } from './listing';
import { msg } from './messages';
import { RowDrawer } from './rows';
import { joinFitting, painted, type Style, spread } from './text';
import { Totals } from './totals';

/** What stands at the foot of the screen. Its strings are safe to show already. */
export interface Foot {
  /** Covers the details, and as much of the list as it needs. */
  panel?: { title: Cell; lines: string[] };
  status: string;
  /** What is being typed, after the status. */
  input?: TypedLine;
  /** The keys that work now, each with what it does. The last two are shown on the narrowest screen. */
  keys: [key: string, does: Message][];
}

/** The title, the totals, the status and the keys. */
const FIXED_ROWS = 4;
const DETAIL_ROWS = 4;
/** From this width on, the details stand beside the list. */
const WIDE = 140;
const SIDE = 52;

/** The fleet on the whole terminal: its state, and where each part of it is drawn. */
export class FleetScreen {
  readonly display: Display;
  readonly listing: Listing;
  showsRemarks = false;
  /** Stands in the title, to say that nothing will be written. */
  mode?: Message;
  /** Why the last refresh failed. */
  trouble?: Cell;
  /** Whether the list should have been read again by now. */
  isOverdue = false;
  private readonly rows: RowDrawer;
  private totals: Totals;

  constructor(
    readonly surroundings: Surroundings,
    readonly style: Style,
    selected: Selected,
  ) {
    this.display = new Display(surroundings);
    this.listing = new Listing(selected);
    this.rows = new RowDrawer(this.listing, style);
    this.totals = new Totals(selected);
  }

  update(selected: Selected): void {
    this.listing.update(selected);
    this.totals = new Totals(selected, this.totals);
  }

  /** Shows the list over this foot, and gives the next key. */
  nextKey(foot: (room: Room) => Foot): Promise<Press> {
    return this.display.nextKey((room) => this.frame(room, foot(room)));
  }

  show(foot: Foot): void {
    this.display.show((room) => this.frame(room, foot));
  }

  /** The most lines that a panel can show. */
  panelRows({ rows }: Room): number {
    return Math.max(1, rows - FIXED_ROWS - 1);
  }

  titleBar(width: number): string {
    const { paint } = this.style;
    const { snapshot, now } = this.listing.selected.fleet;
    const seconds = Math.floor((this.surroundings.now() - now) / 1000);
    const isStale = this.trouble !== undefined || this.isOverdue;
    const state = isStale ? msg.stale({ seconds }) : this.mode;
    const right = state ? ` ${painted(state, this.style, Math.floor(width / 2))} ` : '';
    const name = painted(snapshot.client.name, this.style, width - widthOf(right) - 8);
    const left = padTo(width - widthOf(right), ` ${paint.bold('ngkv')}  ${name}`);
    return paint.cyan.inverse(left) + (isStale ? paint.red : paint.yellow).inverse.bold(right);
  }

  private summary(width: number): string {
    const { agents, marks, hiddenMarks } = this.listing;
    const marked = msg.marked({ count: marks.size, hidden: hiddenMarks });
    const right = marks.size > 0 ? painted({ text: marked, colour: 'cyan' }, this.style) : '';
    const items = this.totals.of(agents).map((cell) => painted(cell, this.style));
    const room = width - widthOf(right) - 2;
    // The count and the cost are never left out, but they may be cut.
    const first = cutTo(room, items.splice(0, 2).join(' · '));
    return spread(` ${joinFitting([first, ...items], ' · ', room)}`, right, width);
  }

  private rule(title: Cell, width: number, end = ''): string {
    const { paint } = this.style;
    const name = painted(title, this.style, width - widthOf(end) - 5);
    const head = name ? `${paint.dim('─')} ${paint.bold(name)} ` : '';
    return head + paint.dim('─'.repeat(Math.max(0, width - widthOf(head + end))) + end);
  }

  private list(width: number, height: number): string[] {
    const { listing } = this;
    listing.fitInto(Math.max(1, height - 1));
    const lines = this.rows.draw(width);
    if (listing.agents.length === 0) {
      const text = listing.search ? msg.noMatch : msg.noAgents;
      lines.push(`   ${painted({ text, colour: 'dim' }, this.style)}`);
    }
    return filled(lines, height);
  }

  /** The list, with the details under it or beside it. */
  private body(width: number, height: number): string[] {
    const { current, cursor, agents, selected } = this.listing;
    const { now } = selected.fleet;
    const details = current ? detailsOf(current, now, this.showsRemarks, this.style) : [];
    const name = current ? nameCell(current, { now, idLength: 8 }) : '';
    const place = current ? ` ${cursor + 1}/${agents.length}` : '';
    if (width < WIDE) {
      // The details take what a short list leaves over.
      const spare = height - selected.agents.length - 2;
      const rows = Math.max(Math.min(DETAIL_ROWS, height - 8), Math.min(spare, 2 * DETAIL_ROWS), 0);
      const under = detailsInRows(details, width - 1).map((line) => ` ${line}`);
      return [
        ...this.list(width, height - rows - 1),
        this.rule(name, width, place),
        ...filled(under, rows),
      ];
    }
    const side = [this.rule(name, SIDE, place), ...detailsInColumn(details, SIDE)];
    const left = width - SIDE - 3;
    const border = ` ${this.style.paint.dim('│')} `;
    return this.list(left, height).map(
      (line, i) => padTo(left, line) + realign(line, left) + border + (side[i] ?? ''),
    );
  }

  private keyLine({ keys }: Foot, width: number): string {
    const { paint, words } = this.style;
    const items = keys.map(([key, does]) => `${paint.cyan.bold(key)} ${paint.dim(words(does))}`);
    const last = items.splice(-2).join('  ');
    return ` ${[joinFitting(items, '  ', width - widthOf(last) - 3), last].filter(Boolean).join('  ')}`;
  }

  private frame({ columns: width, rows }: Room, foot: Foot): Frame {
    const { panel, status, input } = foot;
    const height = Math.max(2, rows - FIXED_ROWS);
    const body = this.body(width, height);
    if (panel) {
      const { listing } = this;
      // It never leaves a part of the details under the list showing.
      const least = width < WIDE ? height - listing.height - 2 : 0;
      const lines = [
        this.rule(panel.title, width),
        ...filled(panel.lines, Math.max(least, panel.lines.length)),
      ];
      body.splice(-lines.length, lines.length, ...lines);
    }
    // Of a long input, the end stays in view.
    const typed = input ? painted(input.before.slice(-Math.floor(width / 3)), this.style) : '';
    const before = ` ${status}${typed}`;
    const line = before + (input ? painted(input.after, this.style) : '');
    const lines = [
      this.titleBar(width),
      this.summary(width),
      ...body,
      line,
      this.keyLine(foot, width),
    ].slice(-rows);
    return {
      lines: lines.map((each) => cutTo(width, each)),
      cursor: input && { row: lines.length - 2, column: widthOf(before) },
    };
  }
}

function filled(lines: string[], height: number): string[] {
  return Array.from({ length: height }, (_, i) => lines[i] ?? '');
}
