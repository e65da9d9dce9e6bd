import { bare, isNumeric } from '../../core/values/json';
import { byText } from '../../core/values/text';
import type { Agent } from './agent';
import { type AgentColumn, columnNamed } from './columns';

type Rank = number | string | undefined;

const USUAL = ['order', 'name', 'uuid'].map((name) => columnNamed(name, []));

/** Sorts `web-2` before `web-10`. */
function natural(text: string): string {
  return text.toLowerCase().replace(/\d+/g, (digits) => digits.padStart(20, '0'));
}

function rankOf(column: AgentColumn, agent: Agent, now: number): Rank {
  const value = (column.rank ?? column.value)(agent, now) ?? column.fallback;
  if (value === undefined || value === '') return undefined;
  if (isNumeric(value)) return Number(value);
  return column.isCode ? bare(value) : natural(bare(value));
}

/** Numbers, then text, then no value: the order of their types' names. */
function compare(a: Rank, b: Rank): number {
  if (typeof a !== typeof b) return byText(typeof a, typeof b);
  return typeof a === 'number' ? a - Number(b) : byText(a ?? '', String(b ?? ''));
}

/** In the dashboard's order, or first by these columns. */
export function sortAgents(
  agents: readonly Agent[],
  now: number,
  ...first: AgentColumn[]
): Agent[] {
  const columns = [...first, ...USUAL];
  const ranks = columns.map((column) => agents.map((agent) => rankOf(column, agent, now)));
  return [...agents.keys()]
    .sort((i, j) => ranks.reduce((order, each) => order || compare(each[i], each[j]), 0))
    .map((i) => agents[i] as Agent);
}
