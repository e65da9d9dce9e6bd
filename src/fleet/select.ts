import type { Context } from '../cli/context';
import { CliError, usageError } from '../errors';
import { deniedRead, HIDDEN } from '../nodeget/snapshot';
import { withProgress } from '../terminal/progress';
import { plural } from '../values/text';
import { type Agent, sortAgents } from './agent';
import { dueFilter, whereFilter } from './filters';
import { type Extent, Fleet, type Reach } from './fleet';

/** All that are given must hold. */
export interface Selection extends Reach {
  agent?: string[];
  all?: boolean;
  where?: string[];
  due?: string;
  allowEmpty?: boolean;
}

export interface Selected {
  fleet: Fleet;
  agents: Agent[];
}

export function isSelecting({ agent, all, where, due }: Selection): boolean {
  return Boolean(agent?.length || all || where || due);
}

/** Where no selection means everything, these flags alone suggest one that was meant to narrow it. */
export function assertNoStrayFlags(selection: Selection): void {
  if (isSelecting(selection) || !(selection.deleted || selection.allowEmpty)) return;
  const hint =
    'Add --agent, --all, --where or --due. For deleted agents only: --deleted --where state=deleted';
  throw usageError('--deleted and --allow-empty need a selection.', hint);
}

export async function loadFleet(
  context: Context,
  reach: Reach,
  extent: Extent = {},
): Promise<Fleet> {
  return withProgress(
    context.out,
    'Reading agents',
    Fleet.load(await context.snapshot(), reach, extent),
  );
}

/** The selected agents in their usual order; with no selection, every agent. */
export async function select(
  context: Context,
  selection: Selection,
  extent?: Extent,
  toChange = false,
): Promise<Selected> {
  const named = selection.agent ?? [];
  const due = selection.due === undefined ? [] : [dueFilter(selection.due)];
  const fleet = await loadFleet(context, selection, { ...extent, only: named });
  const candidates =
    named.length > 0
      ? [
          ...new Map(
            named.map((text) => fleet.find(text)).map((agent) => [agent.uuid, agent]),
          ).values(),
        ]
      : fleet.agents;
  const known = [...fleet.agents, ...candidates];
  const filters = [...(selection.where ?? []).map((text) => whereFilter(text, known)), ...due];

  // What cannot be read is not known to be unset, so such an agent is never taken for a match.
  const legible = candidates.filter(({ uuid }) =>
    filters.every(({ key }) => !key || fleet.snapshot.get(uuid, key) !== HIDDEN),
  );
  if (legible.length < candidates.length) {
    if (toChange || legible.every(({ values }) => values.size === 0))
      throw deniedRead('the metadata that this selection depends on');
    context.out.warn(
      `Left out ${plural(candidates.length - legible.length, 'agent')} whose metadata this token may not read.`,
    );
  }
  return {
    fleet,
    agents: sortAgents(legible.filter((agent) => filters.every(({ matches }) => matches(agent)))),
  };
}

/** For a change, the selection must be given, and must find someone. */
export async function selectToChange(
  context: Context,
  selection: Selection,
  extent?: Extent,
): Promise<Selected> {
  if (!isSelecting(selection))
    throw usageError('No agent is selected.', 'Name agents, or use --all, --where or --due.');
  const selected = await select(context, selection, extent, true);
  if (selected.agents.length > 0 || selection.allowEmpty) return selected;
  throw new CliError(
    'not-found',
    'No agent matches the selection.',
    'Add --allow-empty if that is no failure.',
  );
}
