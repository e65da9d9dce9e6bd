import { isUuid } from '../../core/conventions/namespaces';
import type { Report } from '../../server/machines';
import type { Snapshot } from '../../server/snapshot';

/**
 * - `unreported`: it has a namespace, but the server has never heard from it.
 * - `inactive`: deleted or unreported; this token cannot tell which.
 * - `unknown`: this token sees only its namespace.
 */
export const AGENT_STATES = ['active', 'deleted', 'unreported', 'inactive', 'unknown'] as const;
export type AgentState = (typeof AGENT_STATES)[number];

export interface Roster {
  states: Map<string, AgentState>;
  /** The token may list agents or namespaces, or names some, so an empty roster means something. */
  isListed: boolean;
  /** Deleted agents are all in it. */
  hasDeleted: boolean;
}

/**
 * Every agent that the token can learn of, from the server's registry and from namespaces, in one
 * round trip.
 */
export async function loadRoster(snapshot: Snapshot): Promise<Roster> {
  const { client } = snapshot;
  const [all, active, namespaces, { grants }] = await Promise.all([
    client.may('agent-uuid_list_all_with_agent_mode'),
    client.may('nodeget-server_list_all_agent_uuid'),
    snapshot.reachable(),
    client.identity(),
  ]);
  // Lists are filtered to a token's scopes without a word, so only one that may list everywhere
  // shows an absence.
  const seesAll =
    !grants ||
    grants.allows('monitoring_uuid', 'list') ||
    grants.allows('node_get', 'list_all_agent_uuid');
  const unregistered = !seesAll ? 'unknown' : all ? 'unreported' : active ? 'inactive' : 'unknown';

  const states = new Map<string, AgentState>();
  for (const name of namespaces ?? [])
    if (isUuid(name) && snapshot.exists(name) !== false) states.set(name, unregistered);
  for (const uuid of active?.uuids ?? []) states.set(uuid, 'active');
  for (const { uuid, soft_delete } of all ?? [])
    states.set(uuid, soft_delete ? 'deleted' : 'active');
  return {
    states,
    isListed: Boolean(all ?? active ?? (await snapshot.namespaces())) || states.size > 0,
    hasDeleted: seesAll && all !== undefined,
  };
}

export function isGone(state: AgentState): boolean {
  return state === 'deleted' || state === 'inactive';
}

/** Reads these agents' newest reports, as far as the token may, in one round trip. */
export async function loadReports(
  snapshot: Snapshot,
  reports: readonly Report[],
  agents: { uuid: string; state: AgentState }[],
): Promise<void> {
  const inState = (...states: AgentState[]): string[] =>
    agents.filter(({ state }) => states.includes(state)).map(({ uuid }) => uuid);
  const { grants } = await snapshot.client.identity();
  const [registered, others] = [inState('active', 'deleted'), inState('unknown', 'inactive')];
  await snapshot.machines.load(reports, { registered, others, grants });
}
