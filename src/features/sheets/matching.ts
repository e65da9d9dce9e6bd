import { FIELD } from '../../core/conventions/catalogue';
import { isUuid } from '../../core/conventions/namespaces';
import { usageError } from '../../core/errors';
import { groupBy } from '../../core/values/collections';
import { HIDDEN } from '../../server/snapshot';
import { type Agent, nameOf } from '../fleet/agent';
import type { Fleet } from '../fleet/fleet';
import { ambiguousName } from '../fleet/no-such-agent';
import type { Columns, SheetColumn } from './columns';
import { unguardFormula } from './csv';
import { HOST_COLUMN, UUID_COLUMN } from './headers';
import { msg } from './messages';
import { isEmptyCell, type SheetRow } from './model';

/** What a row says of which agent it is. An empty text is a cell that is empty or absent. */
export interface Identity {
  uuid: string;
  name: string;
  host: string;
  /** The column to name in an error. */
  column: SheetColumn;
}

export interface RowMatch {
  agent: Agent;
  /** The name cell only found the agent, and is not to replace its name. */
  keepsName?: boolean;
}

export function identityOf({ cells }: SheetRow, { used }: Columns): Identity {
  const columns = [UUID_COLUMN, FIELD.name.key, HOST_COLUMN].map((key) => used.get(key));
  const texts = columns.map((column) => {
    const cell = cells[column?.index ?? -1] ?? '';
    return isEmptyCell(cell) ? '' : unguardFormula(cell.trim());
  });
  const [uuid = '', name = '', host = ''] = texts;
  const column = (columns.find((_, i) => texts[i]) ?? columns.find(Boolean)) as SheetColumn;
  return { uuid, name, host, column };
}

/** Text that is pasted from a web page has no-break spaces, and characters of no width. */
function asItLooks(name: string | undefined): string | undefined {
  return (
    name
      ?.normalize()
      .replace(/[\u200b\ufeff]/g, '')
      .replace(/\s+/g, ' ')
      .trim() || undefined
  );
}

/** Finds the agents of rows: by UUID, else by name and host name, else by name in any case. */
export class Matcher {
  private readonly byName: Map<string | undefined, Agent[]>;
  private readonly byLowerName: Map<string | undefined, Agent[]>;
  private readonly byHost: Map<string | undefined, Agent[]>;

  constructor(
    private readonly fleet: Fleet,
    /** The UUIDs are another program's, so one that no agent has says nothing. */
    private readonly isForeign = false,
  ) {
    this.byName = groupBy(fleet.agents, (agent) => asItLooks(nameOf(agent)));
    this.byLowerName = groupBy(fleet.agents, (agent) => asItLooks(nameOf(agent))?.toLowerCase());
    this.byHost = groupBy(fleet.agents, (agent) => agent.hostname?.toLowerCase());
  }

  /** `undefined` when no agent fits. Throws when more than one does. */
  match({ uuid, name, host }: Identity): RowMatch | undefined {
    const isKnown = this.fleet.roster.states.has(uuid.toLowerCase());
    if (uuid !== '' && (isKnown || !this.isForeign)) return { agent: this.fleet.find(uuid) };

    const named = (name && this.byName.get(asItLooks(name) ?? name)) || [];
    const hosted = this.byHost.get(host.toLowerCase()) ?? [];
    const both = named.filter((agent) => hosted.includes(agent));
    if (named.length > 0 && hosted.length > 0 && both.length === 0) {
      throw usageError(msg.twoAgents({ name, host }));
    }
    if (named.length > 0) {
      const exact = named.filter((agent) => nameOf(agent) === name);
      const best = [both, exact].find((agents) => agents.length > 0) ?? named;
      return { agent: only(best, name), keepsName: true };
    }
    if (hosted.length > 0) return { agent: only(hosted, host) };

    const namedLikeHost = this.byHost.get(name.toLowerCase());
    if (!namedLikeHost) {
      const alike = this.byLowerName.get(asItLooks(name)?.toLowerCase() ?? '');
      return alike && { agent: only(alike, name), keepsName: true };
    }
    const agent = only(namedLikeHost, name);
    const isHidden = this.fleet.snapshot.get(agent.uuid, FIELD.name.key) === HIDDEN;
    return { agent, keepsName: isHidden || nameOf(agent) !== undefined };
  }

  /** For a row that `match` found no agent for: the error, or with `--create-ns` a future agent. */
  insist({ uuid, name, host }: Identity, mayCreate = false): RowMatch {
    if (isUuid(uuid.toLowerCase()) && (mayCreate || !name)) return { agent: this.fleet.find(uuid) };
    if (!name && !host) throw usageError(msg.noIdentity);
    return { agent: this.fleet.withName(name || host) };
  }
}

function only(agents: Agent[], text: string): Agent {
  const [agent] = agents;
  if (agent && agents.length === 1) return agent;
  throw ambiguousName(text, agents);
}
