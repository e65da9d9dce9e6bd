import type { Agent } from '../../features/fleet/agent';
import { type AgentColumn, COST } from '../../features/fleet/columns';
import { costOrder } from '../../features/fleet/cost-comparison';
import { searchFilter } from '../../features/fleet/filters';
import type { Selected } from '../../features/fleet/select';
import { sortedBy } from '../../features/fleet/sort';
import { clamp } from '../terminal/choices';

/** Which agents are listed and in what order, with the cursor and the marks. */
export class Listing {
  agents: Agent[] = [];
  cursor = 0;
  /** The first row on the screen, and how many fit there. */
  top = 0;
  height = 1;
  search = '';
  sort?: AgentColumn;
  isReversed = false;
  /** UUIDs, so that marks outlive a refresh. */
  readonly marks = new Set<string>();
  private sorted: Agent[] = [];

  constructor(public selected: Selected) {
    this.arrange();
  }

  get current(): Agent | undefined {
    return this.agents[this.cursor];
  }

  get onScreen(): Agent[] {
    return this.agents.slice(this.top, this.top + this.height);
  }

  /** What an operation applies to. An agent that the filter hides is never among them. */
  get targets(): Agent[] {
    if (this.marks.size > 0) return this.agents.filter(({ uuid }) => this.marks.has(uuid));
    return this.current ? [this.current] : [];
  }

  get hiddenMarks(): number {
    return this.marks.size > 0 && this.search ? this.marks.size - this.targets.length : 0;
  }

  /** Takes in newer data. The cursor stays on its agent, and on its line of the screen. */
  update(selected: Selected): void {
    this.selected = selected;
    if (this.marks.size > 0) {
      const left = new Set(selected.agents.map(({ uuid }) => uuid));
      for (const uuid of this.marks) if (!left.has(uuid)) this.marks.delete(uuid);
    }
    this.arrange();
  }

  sortBy(column: AgentColumn | undefined, isReversed = false): void {
    const wasAtTop = this.cursor === 0;
    this.sort = column;
    this.isReversed = isReversed;
    this.arrange();
    if (wasAtTop) this.cursor = 0;
  }

  filter(search: string): void {
    if (search === this.search) return;
    this.search = search;
    this.relist();
    if (search) this.cursor = 0;
  }

  move(by: number): void {
    this.cursor = clamp(this.cursor + by, this.agents.length);
  }

  /** Marks these agents, or unmarks them if all are marked. */
  toggle(agents: Agent[]): void {
    const areMarked = agents.every(({ uuid }) => this.marks.has(uuid));
    for (const { uuid } of agents) this.marks[areMarked ? 'delete' : 'add'](uuid);
  }

  /** Scrolls as little as keeps the cursor within so many rows. */
  fitInto(height: number): void {
    this.height = height;
    const top = Math.min(this.cursor, Math.max(this.top, this.cursor - height + 1));
    this.top = clamp(top, this.agents.length - height + 1);
  }

  private arrange(): void {
    const { agents, fleet } = this.selected;
    const by = this.sort === COST ? costOrder(agents, fleet).by : this.sort && [this.sort];
    const sorted = by ? sortedBy(agents, fleet.now, by) : agents;
    this.sorted = this.isReversed ? sorted.toReversed() : sorted;
    this.relist();
  }

  private relist(): void {
    const uuid = this.current?.uuid;
    const search = this.search.trim();
    const { secrets } = this.selected.fleet.snapshot.client;
    this.agents = search ? this.sorted.filter(searchFilter(search, secrets).matches) : this.sorted;
    const found = this.agents.findIndex((agent) => agent.uuid === uuid);
    const cursor = found < 0 ? clamp(this.cursor, this.agents.length) : found;
    this.top += cursor - this.cursor;
    this.cursor = cursor;
  }
}
