import { sentences } from '../../core/messages';
import { unique } from '../../core/values/collections';
import { shellWords } from '../../core/values/shell';
import { Grants, type Scope, type TokenInfo, type TokenLimit } from '../../server/permissions';
import { msg } from './messages';

const REPORT_AREAS = ['static_monitoring', 'dynamic_monitoring', 'dynamic_monitoring_summary'];

/** The dashboard's command, inside `bash -c` so that it means the same in every shell. */
export function installerCommand(...words: string[]): string {
  return shellWords(
    'bash',
    '-c',
    `bash <(curl -sL https://install.nodeget.com) ${shellWords(...words)}`,
  );
}

export const UNINSTALL = msg.uninstall({ command: installerCommand('uninstall-agent') });

/** Said before a token that agents report with is deleted. */
export const UNINSTALL_FIRST = sentences(msg.uninstallFirst, UNINSTALL);

/** What an agent needs in order to report and to answer every kind of task. */
export function agentTokenLimits(uuid: string): TokenLimit[] {
  const reports = REPORT_AREAS.map((area) => ({ [area]: 'write' }));
  const tasks = [{ task: 'listen' }, { task: { write: '*' } }];
  return [{ scopes: [{ agent_uuid: uuid }], permissions: [...reports, ...tasks] }];
}

/** The names by which dashboards find an agent's token. Newer servers refuse the colon. */
export function agentTokenNames(uuid: string): [usual: string, encoded: string] {
  return [`[agent]:${uuid}`, `[agent]%3A${uuid}`];
}

/** The agents that a token's scopes name. */
export function agentsOf({ token_limit }: TokenInfo): string[] {
  const scopes = token_limit.flatMap((limit) => limit.scopes);
  return unique(scopes.flatMap((scope) => (scope === 'global' ? [] : (scope.agent_uuid ?? []))));
}

/**
 * The agent whose own token this is: the token may report for that agent, and reaches nothing but
 * the agent and its namespace. Names say nothing, since dashboards have spelt them in three ways.
 * The super token reaches everything, whatever limits it lists.
 */
export function ownerOf(token: TokenInfo, superKey: string): string | undefined {
  const [owner] = agentsOf(token);
  if (owner === undefined || token.token_key === superKey) return undefined;
  const isOwners = (scope: Scope): boolean =>
    scope !== 'global' && (scope.agent_uuid ?? scope.kv_namespace) === owner;
  const isConfined = token.token_limit.every(({ scopes }) => scopes.every(isOwners));
  return isConfined && letsAgentsReport(token)({ agent_uuid: owner }) ? owner : undefined;
}

/** Tells whether the server takes a report with this token from the agents of a scope. */
export function letsAgentsReport({ token_limit }: TokenInfo): (scope: Scope) => boolean {
  const grants = new Grants(token_limit);
  return (scope) => REPORT_AREAS.some((area) => grants.allows(area, 'write', scope));
}

/** Whether any agent at all can report with this token. */
export function letsAnyReport(token: TokenInfo): boolean {
  const scopes = agentsOf(token).map((agent_uuid): Scope => ({ agent_uuid }));
  return scopes.concat('global').some(letsAgentsReport(token));
}
