import { CliError, usageError } from '../errors';
import type { Report } from '../nodeget/machines';
import { deniedRead } from '../nodeget/read-errors';
import { HIDDEN, type Snapshot } from '../nodeget/snapshot';
import type { Agent } from './agent';
import { columnNamed, findColumn } from './columns';
import {
  dueFilter,
  type Filter,
  offlineFilter,
  parseCondition,
  presenceFilter,
  searchFilter,
  whereFilter,
} from './filters';
import { type Extent, Fleet, type Reach } from './fleet';
import { sortAgents } from './sort';

/** All that are given must hold. */
export interface Selection extends Reach {
  agent?: string[];
  all?: boolean;
  where?: string[];
  missing?: string[];
  has?: string[];
  search?: string;
  due?: string;
  offline?: string;
  allowEmpty?: boolean;
}

export interface Selected {
  fleet: Fleet;
  /** In their usual order. */
  agents: Agent[];
  /** How many more might match, if the token could read what the selection depends on. */
  illegible: number;
}

export function isSelecting({
  agent,
  all,
  where,
  missing,
  has,
  search,
  due,
  offline,
}: Selection): boolean {
  return Boolean(agent?.length || all || where || missing || has || search || due || offline);
}

/** Where no selection means everything, these flags alone suggest one that was meant to narrow it. */
export function assertNoStrayFlags(selection: Selection): void {
  if (isSelecting(selection) || !(selection.deleted || selection.allowEmpty)) return;
  const hint =
    'Add --agent, --all, --where or --due. For deleted agents only: --deleted --where state=deleted';
  throw usageError('--deleted and --allow-empty need a selection.', hint);
}

/** The reports that these columns need. Any other name is a third party's key, or an error to come. */
export function reportsFor(names: readonly string[]): Report[] {
  return names.map((name) => findColumn(name)?.loads).filter((loads) => typeof loads === 'string');
}

function isLegible({ snapshot }: Fleet, { uuid, state }: Agent, { loads }: Filter): boolean {
  if (typeof loads === 'string')
    return state === 'unreported' || snapshot.machines.knows(loads, uuid);
  return loads.every((key) => snapshot.get(uuid, key) !== HIDDEN);
}

/** The selected agents; with no selection, every agent. */
export async function select(
  snapshot: Snapshot,
  selection: Selection,
  extent: Extent = {},
): Promise<Selected> {
  const { agent: named = [], missing = [], has = [], search, due, offline } = selection;
  const now = snapshot.client.now();
  const conditions = (selection.where ?? []).map(parseCondition);
  const filters = [
    ...(search === undefined ? [] : [searchFilter(search)]),
    ...(due === undefined ? [] : [dueFilter(due, now)]),
    ...(offline === undefined ? [] : [offlineFilter(offline, now)]),
  ];
  const names = [
    ...conditions.map(({ name }) => name),
    ...missing,
    ...has,
    ...(offline ? ['last_seen'] : []),
  ];
  const reports = [...(extent.reports ?? []), ...reportsFor(names)];
  const fleet = await Fleet.load(snapshot, selection, { ...extent, reports, only: named });

  const found = new Map(named.map((text) => fleet.find(text)).map((agent) => [agent.uuid, agent]));
  const candidates = named.length > 0 ? [...found.values()] : fleet.agents;
  const known = [...fleet.agents, ...found.values()];
  filters.push(
    ...conditions.map((each) => whereFilter(columnNamed(each.name, known), each, known, now)),
    ...missing.map((name) => presenceFilter(columnNamed(name, known), false, now)),
    ...has.map((name) => presenceFilter(columnNamed(name, known), true, now)),
  );

  for (const filter of filters.filter(({ loads }) => typeof loads === 'string')) {
    const isBlind = candidates.some(
      (agent) => agent.state !== 'unknown' && !isLegible(fleet, agent, filter),
    );
    if (
      isBlind ||
      (candidates.length > 0 && !candidates.some((agent) => isLegible(fleet, agent, filter)))
    ) {
      throw deniedRead(
        `${filter.loads === 'seen' ? 'when agents were last seen' : "agents' host names and systems"}, on which this selection depends`,
      );
    }
  }
  const legible = candidates.filter((agent) =>
    filters.every((filter) => isLegible(fleet, agent, filter)),
  );
  const illegible = candidates.length - legible.length;
  if (illegible > 0 && legible.every(({ values }) => values.size === 0)) throw illegibleSelection();
  const agents = legible.filter((agent) => filters.every(({ matches }) => matches(agent)));
  return { fleet, agents: sortAgents(agents, now), illegible };
}

function illegibleSelection(): CliError {
  return deniedRead('the metadata that this selection depends on');
}

export function assertSelecting(selection: Selection): void {
  if (!isSelecting(selection))
    throw usageError('No agent is selected.', 'Name agents, or use --all, --where or --due.');
}

/** For a change, the selection must be certain, and must find someone. */
export function assertChangeable({ agents, illegible }: Selected, { allowEmpty }: Selection): void {
  if (illegible > 0) throw illegibleSelection();
  if (agents.length > 0 || allowEmpty) return;
  throw new CliError(
    'not-found',
    'No agent matches the selection.',
    'Add --allow-empty if that is no failure.',
  );
}
