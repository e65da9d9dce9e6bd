import { CliError, usageError } from '../../core/errors';
import { deniedRead } from '../../server/read-errors';
import { HIDDEN, type Snapshot } from '../../server/snapshot';
import { type Agent, isReportKnown } from './agent';
import { COST, columnNamed, findColumn } from './columns';
import { costFilter } from './cost-comparison';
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

/**
 * Where no selection means everything, these flags alone suggest one that was meant to narrow it.
 */
export function assertNoStrayFlags(selection: Selection): void {
  if (isSelecting(selection) || !(selection.deleted || selection.allowEmpty)) return;
  const hint =
    'Add --agent, --all, --where or --due. For deleted agents only: --deleted --where state=deleted';
  throw usageError('--deleted and --allow-empty need a selection.', hint);
}

/** What is to be read, with the columns that will be shown or sorted by. */
export interface Needs extends Extent {
  columns?: string[];
}

/** The fleet, with all that these columns need. */
async function loadFor(
  snapshot: Snapshot,
  selection: Selection,
  names: string[],
  extent: Extent,
): Promise<Fleet> {
  const columns = names.map(findColumn);
  const reports = columns
    .map((column) => column?.loads)
    .filter((loads) => typeof loads === 'string');
  const fleet = await Fleet.load(snapshot, selection, {
    ...extent,
    only: selection.agent,
    reports: [...(extent.reports ?? []), ...reports],
    withRates: extent.withRates || columns.includes(COST),
  });
  // A third party's key is told from a typo by some agent's holding it.
  const isKnown = (name: string): boolean =>
    Boolean(findColumn(name)) || fleet.agents.some(({ values }) => values.has(name));
  if (!names.every(isKnown)) await fleet.readAll();
  return fleet;
}

function isLegible({ snapshot }: Fleet, agent: Agent, { loads }: Filter): boolean {
  if (typeof loads === 'string') return isReportKnown(snapshot, agent, loads);
  return loads.every((key) => snapshot.get(agent.uuid, key) !== HIDDEN);
}

/** The selected agents; with no selection, every agent. */
export async function select(
  snapshot: Snapshot,
  selection: Selection,
  { columns = [], ...extent }: Needs = {},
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
  const fleet = await loadFor(snapshot, selection, [...names, ...columns], extent);

  const found = new Map(named.map((text) => fleet.find(text)).map((agent) => [agent.uuid, agent]));
  const candidates = named.length > 0 ? [...found.values()] : fleet.agents;
  const known = [...fleet.agents, ...found.values()];
  const onCost = conditions.filter(({ name }) => columnNamed(name, known) === COST);
  // These wait for the other filters, which may leave fewer currencies to compare.
  if (onCost.length > 0) filters.push({ loads: COST.loads, matches: () => true });
  filters.push(
    ...conditions
      .filter((each) => !onCost.includes(each))
      .map((each) => whereFilter(columnNamed(each.name, known), each, known, now)),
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
  const passing = (some: Agent[], tests: Filter[]): Agent[] =>
    some.filter((agent) => tests.every(({ matches }) => matches(agent)));
  const left = passing(legible, filters);
  const agents = passing(
    left,
    onCost.map((each) => costFilter(each, left, fleet)),
  );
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
