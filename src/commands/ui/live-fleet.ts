import { GLOBAL } from '../../core/conventions/namespaces';
import {
  type Selected,
  type Selection,
  type SelectOptions,
  select,
} from '../../features/fleet/select';

export const TO_LOAD: SelectOptions = { reports: ['seen'], withRates: true };

/**
 * Reading one agent costs the server about 0.4 ms, and it has no call that tells what has changed.
 * So one refresh reads at most this many of those that are not on the screen.
 */
const MOST_READ = 250;
/** Fewer are enough where SQL tells what has changed. They catch what changed before it first did. */
const FEW_READ = 25;

/** Reads a selection again and again, at a cost to the server that does not grow much with the fleet. */
export class LiveFleet {
  private readonly selection: Selection;
  /** By UUID, all of an agent's fields as one text. */
  private fields?: Map<string, string>;
  private hasSql = true;
  /** Where the agents that are read in rotation go on. */
  private next = 0;

  constructor(
    public selected: Selected,
    selection: Selection,
  ) {
    // An agent that was named stays on the screen when it is renamed, and may be deleted.
    const agent = selection.agent?.map((text) => selected.fleet.find(text).uuid);
    this.selection = { ...selection, agent, createNs: true };
  }

  /** The milliseconds from one refresh to the next. */
  get interval(): number {
    return this.selected.fleet.agents.length > 50 ? 7000 : 3000;
  }

  /** The agents whose fields have changed since this was last asked, and their fields now. */
  async compare(): Promise<{ changed: string[]; fields?: Map<string, string> }> {
    const { agents, snapshot } = this.selected.fleet;
    if (!this.hasSql || agents.length <= MOST_READ) return { changed: [] };
    const { result } = await snapshot.client.ask('sql:agent_fields');
    this.hasSql = result !== undefined;
    const fields = result && new Map(result.data.map((row) => [row.namespace, row.fields]));
    this.fields ??= fields;
    const uuids = agents.map(({ uuid }) => uuid);
    return {
      changed: uuids.filter((uuid) => fields?.get(uuid) !== this.fields?.get(uuid)),
      fields,
    };
  }

  /** Reads these agents again, and any others that may have changed. */
  async refresh(uuids: string[]): Promise<Selected> {
    const { changed, fields } = await this.compare();
    const { agents, snapshot } = this.selected.fleet;
    const count = Math.min(agents.length, fields ? FEW_READ : MOST_READ);
    const inRotation = Array.from(
      { length: count },
      (_, i) => agents[(this.next + i) % agents.length]?.uuid ?? '',
    );
    const stale = new Set([GLOBAL, ...uuids, ...changed, ...inRotation]);
    const selected = await select(snapshot.without(stale), this.selection, TO_LOAD);
    const { roster } = selected.fleet;
    const isThere = (uuid: string): boolean =>
      roster.states.has(uuid) || selected.fleet.snapshot.exists(uuid) !== false;
    this.selected = { ...selected, agents: selected.agents.filter(({ uuid }) => isThere(uuid)) };
    this.fields = fields;
    this.next += count;
    return this.selected;
  }
}
