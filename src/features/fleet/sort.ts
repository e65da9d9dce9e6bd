import { bare, isNumeric } from '../../core/values/json';
import type { Agent } from './agent';
import { type AgentColumn, columnNamed } from './columns';

/** `false` stands for no value. */
type Rank = number | string | false;

const USUAL = ['order', 'name', 'uuid'].map((name) => columnNamed(name, []));

/** Sorts `web-2` before `web-10`. */
function natural(text: string): string {
  return text.toLowerCase().replace(/\d+/g, (digits) => digits.padStart(20, '0'));
}

function rankOf(column: AgentColumn, agent: Agent, now: number): Rank {
  const value = (column.rank ?? column.value)(agent, now) ?? column.fallback;
  if (value === undefined || value === '') return false;
  if (isNumeric(value)) return Number(value);
  return column.isCode ? bare(value) : natural(bare(value));
}

const KINDS = ['number', 'string', 'boolean'];

/** Numbers, then text, then no value. */
function compare(a: Rank, b: Rank): number {
  if (a === b) return 0;
  if (typeof a !== typeof b) return KINDS.indexOf(typeof a) - KINDS.indexOf(typeof b);
  return a < b ? -1 : 1;
}

/** By these columns alone. Agents that they do not tell apart keep their order. */
export function sortedBy(agents: readonly Agent[], now: number, columns: AgentColumn[]): Agent[] {
  // A later column only settles ties, so its ranks are worked out when they are needed.
  const ranks = columns.map(() => new Array<Rank>(agents.length));
  function rankAt(c: number, i: number): Rank {
    const known = ranks[c] as Rank[];
    known[i] ??= rankOf(columns[c] as AgentColumn, agents[i] as Agent, now);
    return known[i];
  }
  function order(i: number, j: number): number {
    let found = 0;
    for (let c = 0; c < columns.length && !found; c++) found = compare(rankAt(c, i), rankAt(c, j));
    return found;
  }
  return [...agents.keys()].sort(order).map((i) => agents[i] as Agent);
}

/** In the dashboard's order, or first by these columns. */
export function sortAgents(
  agents: readonly Agent[],
  now: number,
  ...first: AgentColumn[]
): Agent[] {
  return sortedBy(agents, now, [...first, ...USUAL]);
}
