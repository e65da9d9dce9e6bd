import { unique } from '../../core/values/collections';
import { Grants, type Scope, type TokenInfo } from '../../server/permissions';

const REPORT_AREAS = ['static_monitoring', 'dynamic_monitoring', 'dynamic_monitoring_summary'];

/** The agent that the dashboard made a token for, going by the token's name. */
export function ownerOf({ username }: TokenInfo): string | undefined {
  return /^\[agent\]:(.+)/.exec(username ?? '')?.[1];
}

/** The agents that a token's scopes name. */
export function agentsOf({ token_limit }: TokenInfo): string[] {
  const scopes = token_limit.flatMap((limit) => limit.scopes);
  return unique(scopes.flatMap((scope) => (scope === 'global' ? [] : (scope.agent_uuid ?? []))));
}

/** Whether it is an agent's token that reaches nothing but that agent. */
export function isOneAgents(token: TokenInfo): boolean {
  const owner = ownerOf(token);
  const isOwners = (scope: Scope): boolean =>
    scope !== 'global' && (scope.agent_uuid ?? scope.kv_namespace) === owner;
  return owner !== undefined && token.token_limit.every(({ scopes }) => scopes.every(isOwners));
}

/** Tells whether the server takes a report with this token from the agents of a scope. */
export function letsAgentsReport({ token_limit }: TokenInfo): (scope: Scope) => boolean {
  const grants = new Grants(token_limit);
  return (scope) => REPORT_AREAS.some((area) => grants.allows(area, 'write', scope));
}
