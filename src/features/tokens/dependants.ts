import { FIELD, SECRET_NAMESPACE } from '../../core/conventions/catalogue';
import { isUuid } from '../../core/conventions/namespaces';
import type { Message } from '../../core/language';
import { unique } from '../../core/values/collections';
import { bare, type Json } from '../../core/values/json';
import { agentNames } from '../../plan/names';
import { Grants, type TokenInfo, type TokenLimit } from '../../server/permissions';
import type { Snapshot } from '../../server/snapshot';
import { agentsOf, letsAgentsReport } from './agent-tokens';
import { allowsAny } from './least-permissions';
import { msg } from './messages';
import { isThemeToken } from './themes';
import type { Names } from './words';

function agentsIn(limits: TokenLimit[]): string[] {
  const scopes = limits.flatMap((limit) => limit.scopes);
  const named = scopes.map((scope) =>
    scope === 'global' ? '' : (scope.agent_uuid ?? scope.kv_namespace ?? ''),
  );
  return unique(named.filter(isUuid));
}

/** The names of the agents that these limits mention. */
export async function namesIn(snapshot: Snapshot, limits: TokenLimit[]): Promise<Names> {
  const uuids = agentsIn(limits);
  await snapshot.loadWhatCanBe(uuids.map((namespace) => ({ namespace, prefix: FIELD.name.key })));
  return agentNames(
    snapshot,
    uuids.map((namespace) => ({ namespace })),
  );
}

function reporters(token: TokenInfo, names: Names): Message | undefined {
  const letsReport = letsAgentsReport(token);
  if (letsReport('global')) return msg.stopsEveryAgent;
  const uuids = agentsOf(token).filter((agent_uuid) => letsReport({ agent_uuid }));
  if (uuids.length === 0) return undefined;
  return msg.stopsAgents({ names: uuids.map((uuid) => names[uuid] ?? uuid) });
}

/** A token that can watch the machines and change nothing is what a theme is given. */
function looksLikeAThemes({ token_limit }: TokenInfo): boolean {
  const grants = new Grants(token_limit);
  const watches = token_limit
    .flatMap(({ scopes }) => scopes)
    .some((scope) =>
      ['dynamic_monitoring_summary', 'dynamic_monitoring'].some(
        (area) => grants.patterns(area, 'read', scope).length > 0,
      ),
    );
  return watches && !allowsAny(token_limit, 'write', 'delete');
}

/** What deleting a token breaks, as far as the server shows. */
export async function lossesOf(snapshot: Snapshot, token: TokenInfo): Promise<Message[]> {
  const [names, isThemes] = await Promise.all([
    namesIn(snapshot, token.token_limit),
    isThemeToken(snapshot, token),
    snapshot.loadWhatCanBe([{ namespace: SECRET_NAMESPACE, prefix: '' }]),
  ]);
  const holdsIt = (value: Json = null): boolean => bare(value).includes(token.token_key);
  const extensions = [...snapshot.values(SECRET_NAMESPACE)].filter(([, value]) => holdsIt(value));
  return [
    reporters(token, names) ?? [],
    isThemes ? msg.stopsDeployedThemes : [],
    !isThemes && looksLikeAThemes(token) ? msg.stopsAnyTheme : [],
    extensions.map(([name]) => msg.stopsExtension({ name })),
  ].flat();
}
