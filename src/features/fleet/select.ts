import { CliError, usageError } from '../../core/errors';
import { type Message, uniqueMessages } from '../../core/language';
import { sentences } from '../../core/messages';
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
import { Fleet, type Inclusion, type LoadOptions } from './fleet';
import { msg } from './messages';
import { sortAgents } from './sort';

/** All that are given must hold. */
export interface Selection extends Inclusion {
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
  unreadable: number;
  /** What looks like a typo in the conditions, and the exchange rates that they rest on. */
  notes: Message[];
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
  throw usageError(msg.needsSelection, msg.addSelection);
}

/** What is to be read, with the columns that will be shown or sorted by. */
export interface SelectOptions extends LoadOptions {
  columns?: string[];
}

/** The fleet, with all that these columns need. */
async function loadFor(
  snapshot: Snapshot,
  selection: Selection,
  names: string[],
  options: LoadOptions,
): Promise<Fleet> {
  const columns = names.map(findColumn);
  const reports = columns
    .map((column) => column?.loads)
    .filter((loads) => typeof loads === 'string');
  const fleet = await Fleet.load(snapshot, selection, {
    ...options,
    only: selection.agent,
    reports: [...(options.reports ?? []), ...reports],
    withRates: options.withRates || columns.includes(COST),
  });
  // A third party's key is told from a typo by some agent's holding it.
  const isKnown = (name: string): boolean =>
    Boolean(findColumn(name)) || fleet.agents.some(({ values }) => values.has(name));
  if (!names.every(isKnown)) await fleet.readAll();
  return fleet;
}

function isReadable({ snapshot }: Fleet, agent: Agent, { loads }: Filter): boolean {
  if (typeof loads === 'string') return isReportKnown(snapshot, agent, loads);
  return loads.every((key) => snapshot.get(agent.uuid, key) !== HIDDEN);
}

/** The selected agents; with no selection, every agent. */
export async function select(
  snapshot: Snapshot,
  selection: Selection,
  { columns = [], ...options }: SelectOptions = {},
): Promise<Selected> {
  const { agent: named = [], missing = [], has = [], search, due, offline } = selection;
  const now = snapshot.client.now();
  const conditions = (selection.where ?? []).map(parseCondition);
  const filters = [
    ...(search === undefined ? [] : [searchFilter(search, snapshot.client.secrets)]),
    ...(due === undefined ? [] : [dueFilter(due, now)]),
    ...(offline === undefined ? [] : [offlineFilter(offline, now)]),
  ];
  const names = [
    ...conditions.map(({ name }) => name),
    ...missing,
    ...has,
    ...(offline ? ['last_seen'] : []),
  ];
  const fleet = await loadFor(snapshot, selection, [...names, ...columns], options);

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

  for (const filter of filters) {
    if (typeof filter.loads !== 'string') continue;
    const isBlind = candidates.some(
      (agent) => agent.state !== 'unknown' && !isReadable(fleet, agent, filter),
    );
    if (
      isBlind ||
      (candidates.length > 0 && !candidates.some((agent) => isReadable(fleet, agent, filter)))
    ) {
      throw deniedRead(msg.deniedSelection({ what: filter.loads }));
    }
  }
  const readable = candidates.filter((agent) =>
    filters.every((filter) => isReadable(fleet, agent, filter)),
  );
  const unreadable = candidates.length - readable.length;
  if (unreadable > 0 && readable.every(({ values }) => values.size === 0))
    throw unreadableSelection();
  const passing = (some: Agent[], tests: Filter[]): Agent[] =>
    some.filter((agent) => tests.every(({ matches }) => matches(agent)));
  const left = passing(readable, filters);
  const byCost = onCost.map((each) => costFilter(each, left, fleet));
  const agents = passing(left, byCost);
  const notes = uniqueMessages([
    ...filters.flatMap((each) => each.nearMisses?.(snapshot.client.secrets) ?? []),
    ...byCost.flatMap((each) => each.notes),
  ]);
  return { fleet, agents: sortAgents(agents, now), unreadable, notes };
}

function unreadableSelection(): CliError {
  return deniedRead(msg.deniedSelection({ what: 'metadata' }));
}

export function assertSelecting(selection: Selection): void {
  if (!isSelecting(selection)) throw usageError(msg.noneSelected, msg.howToSelect);
}

/** For a change, the selection must be certain, and must find someone. */
export function assertChangeable(
  { fleet, agents, unreadable }: Selected,
  { allowEmpty, search, where = [] }: Selection,
): void {
  if (unreadable > 0) throw unreadableSelection();
  if (agents.length > 0 || allowEmpty) return;
  const isByHost =
    search !== undefined ||
    where.some((text) => findColumn(parseCondition(text).name)?.loads === 'system');
  const delay = isByHost && fleet.hostNameDelay(fleet.agents);
  throw new CliError('not-found', msg.noneMatches, sentences(delay, msg.allowEmpty));
}
