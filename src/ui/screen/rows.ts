import { FIELD } from '../../core/conventions/catalogue';
import { type Cell, type SafeCell, styled } from '../../core/view';
import { type Agent, isLetGo } from '../../features/fleet/agent';
import { type CellContext, storedCell } from '../../features/fleet/cells';
import { type AgentColumn, cellOf, columnNamed, DUE } from '../../features/fleet/columns';
import { msg as fleetMsg } from '../../features/fleet/messages';
import { safeCell } from '../output/masking';
import { fit } from '../terminal/table';
import { cutTo, padTo, widthOf } from '../terminal/width';
import { realign } from './alternate-screen';
import type { Listing } from './listing';
import { msg } from './messages';
import type { Style } from './text';

/** These are cut further than in a printed table, since the details show what is cut off. */
const LAYOUT = [
  { name: 'name', least: 15, most: 32 },
  { name: 'region', least: 2, most: 6, dispensable: 4 },
  { name: 'tags', least: 5, most: 28, dispensable: 5 },
  { name: 'cost', least: 11, most: 20, dispensable: 3 },
  { name: 'expires', least: 10, most: 24, dispensable: 2 },
  { name: 'due', least: 11, most: 16, dispensable: 4.5 },
  { name: 'seen', least: 9, most: 12, dispensable: 1 },
  { name: 'note', least: 12, most: 20, dispensable: 6 },
].map((each) => ({ ...each, column: columnNamed(each.name, []) }));

/** The expiry date sorts as the days until it do. */
export const SORTABLE = LAYOUT.map(({ column }) => column)
  .filter((column) => column !== DUE)
  .slice(0, -1);

/** For the cursor and the mark. */
const GUTTER = 3;
const GAP = '  ';
/** On a narrower screen, the names and costs would be cut for the sake of the notes. */
const ROOM_FOR_NOTE = 95;
/** How many agents the first widths are measured on. */
const SAMPLE = 60;

/**
 * Only what is due soon has words under DUE, so that it stands out without colour too. The no-renew
 * mark stands there as well, where it takes no room from the names.
 */
function cellInList(column: AgentColumn, agent: Agent, context: CellContext): Cell {
  if (column.key === FIELD.expiry.key) return storedCell(column.key, agent, context.now);
  const cell = styled(cellOf(column, agent, context));
  if (column !== DUE) return cell;
  if (isLetGo(agent)) return { ...cell, text: msg.noRenew };
  return cell.colour === 'dim' ? '' : cell;
}

/** Draws the visible rows. Columns only ever widen, so that they stay put while the list scrolls. */
export class RowDrawer {
  private readonly natural = LAYOUT.map(() => 0);

  constructor(
    private readonly listing: Listing,
    private readonly style: Style,
  ) {
    for (const agent of listing.agents.slice(0, SAMPLE)) this.cellsOf(agent);
  }

  private cellsOf(agent: Agent): SafeCell[] {
    const context = { now: this.listing.selected.fleet.now, idLength: 8 };
    return LAYOUT.map(({ column, most }, i) => {
      const cell = cellInList(column, agent, context);
      const safe = safeCell(cell, this.style.secrets, this.style.words);
      this.natural[i] = Math.max(this.natural[i] ?? 0, Math.min(most, widthOf(safe.text)));
      return safe;
    });
  }

  private titleOf(name: string, column: AgentColumn): string {
    const { sort, isReversed } = this.listing;
    const title = this.style.words(fleetMsg.columnTitle({ name })).toUpperCase();
    return column === sort ? title + (isReversed ? '↓' : '↑') : title;
  }

  private joined(cells: SafeCell[], widths: number[], isPlain: boolean): string {
    let end = GUTTER;
    const parts = cells.map(({ text, colour }, i) => {
      const width = widths[i];
      if (!width) return '';
      const cut = cutTo(width, text);
      const isRight = LAYOUT[i]?.column.layout?.align === 'right';
      const padded = isRight
        ? ' '.repeat(Math.max(0, width - widthOf(cut))) + cut
        : padTo(width, cut);
      const gap = end === GUTTER ? '' : GAP;
      end += gap.length + width;
      return (
        gap + (colour && !isPlain ? this.style.paint[colour](padded) : padded) + realign(cut, end)
      );
    });
    return parts.join('');
  }

  /** The titles, then a line for each agent on the screen. */
  draw(width: number): string[] {
    const { paint } = this.style;
    const { onScreen, current, marks } = this.listing;
    const rows = onScreen.map((agent) => this.cellsOf(agent));
    const columns = LAYOUT.map((each) => ({
      ...each,
      title: this.titleOf(each.name, each.column),
    }));
    const natural = columns.map(({ name, title }, i) => {
      if (name === 'note' && width < ROOM_FOR_NOTE) return 0;
      const own = this.natural[i] ?? 0;
      return own === 0 && i > 0 ? 0 : Math.max(own, widthOf(title));
    });
    const widths = fit(columns, natural, width - GUTTER);
    const titles = this.joined(
      columns.map(({ title }) => ({ text: title })),
      widths,
      true,
    );
    const lines = onScreen.map((agent, row) => {
      const cells = rows[row] ?? [];
      const mark = marks.has(agent.uuid) ? '✓' : ' ';
      if (agent === current)
        return paint.inverse(padTo(width, `❯${mark} ${this.joined(cells, widths, true)}`));
      if (cells[0] && agent.values.get(FIELD.hidden.key)) cells[0].colour ??= 'dim';
      if (cells[0] && marks.has(agent.uuid)) cells[0].colour = 'cyan';
      return ` ${paint.cyan.bold(mark)} ${this.joined(cells, widths, false)}`;
    });
    return [' '.repeat(GUTTER) + paint.bold(titles), ...lines];
  }
}
