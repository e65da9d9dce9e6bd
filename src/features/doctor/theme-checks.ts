import {
  CATALOGUE,
  isPrivate,
  METADATA_PREFIX,
  SECRET_NAMESPACE,
} from '../../core/conventions/catalogue';
import { GLOBAL } from '../../core/conventions/namespaces';
import { ngkvCommand } from '../../core/values/shell';
import { Grants, permissionParts, type TokenInfo } from '../../server/permissions';
import { THEME_FILE, THEME_TOKENS } from '../tokens/themes';
import type { Finding } from './finding';
import type { Survey } from './survey';
import { msg, type Power } from './theme.messages';
import type { ThemeToken } from './theme-survey';

const ROLL_SUPER_TOKEN = 'nodeget-server roll-super-token --config CONFIG_FILE';
/** The kinds of task that a visitor may start and read. */
const PINGS = ['ping', 'tcp_ping', 'http_ping'];
/** Commands, scripts, their settings and their results often hold secrets. */
const HOLD_SECRETS = ['task', 'crontab', 'crontab_result', 'js_worker', 'js_result', 'db'];

/** What a permission allows beyond watching. An action that ngkv does not know counts as a write. */
function powerOf([area, action, subject]: [string, string, string]): Power | undefined {
  if (area === 'task' && ['create', 'read'].includes(action) && PINGS.includes(subject))
    return undefined;
  if (action === 'read') return HOLD_SECRETS.includes(area) ? 'read-secrets' : undefined;
  if (/^(list$|list_|get_)/.test(action)) return undefined;
  if (action === 'listen') return 'read-secrets';
  const runs = /^(connect|run_|exec_)/.test(action) || (area === 'task' && action === 'create');
  return runs ? 'run' : 'write';
}

/** `metadata_*` keys are meant to be public, and a secret in one is a finding of its own. */
function readsSecretKeys({ snapshot, namespaces }: Survey, grants: Grants): boolean {
  const reads = (kv_namespace: string, key: string): boolean =>
    !key.startsWith(METADATA_PREFIX) && grants.allows('kv', 'read', { kv_namespace }, key);
  const isSecret = (namespace: string, key: string): boolean =>
    isPrivate(namespace, key) ||
    snapshot.client.secrets.covers(namespace, key, snapshot.values(namespace).get(key));
  return (
    grants.allows('kv', 'read', { kv_namespace: SECRET_NAMESPACE }) ||
    CATALOGUE.some(({ key, role }) => role === 'secret' && reads(GLOBAL, key)) ||
    namespaces.some((namespace) =>
      [...(snapshot.allKeys(namespace) ?? [])].some(
        (key) => reads(namespace, key) && isSecret(namespace, key),
      ),
    )
  );
}

function powersOf(survey: Survey, { token_limit }: TokenInfo): Power[] {
  const permissions = token_limit.flatMap((limit) => limit.permissions);
  const powers = new Set(permissions.map((each) => powerOf(permissionParts(each))));
  if (readsSecretKeys(survey, new Grants(token_limit))) powers.add('read-secrets');
  return (['run', 'write', 'read-secrets'] as const).filter((power) => powers.has(power));
}

function findingFor(survey: Survey, { bucket, key, info, isSuper }: ThemeToken): Finding[] {
  const now = survey.snapshot.client.serverNow();
  const hasExpired = !isSuper && now > (info?.timestamp_to ?? now);
  const dead = hasExpired ? msg.expired({ key }) : info ? undefined : msg.refused({ key });
  if (bucket === undefined) {
    const fix = ngkvCommand('key edit', [THEME_TOKENS.namespace, THEME_TOKENS.key]);
    return dead
      ? [{ severity: 'warning', ...THEME_TOKENS, detail: dead, explanation: msg.deadPreset, fix }]
      : [];
  }

  const found = { severity: 'error', namespace: bucket, key: THEME_FILE } as const;
  // Only the dashboard edits a theme. The list shows which tokens there are to choose from.
  if (!info || dead)
    return [{ ...found, detail: dead, explanation: msg.deadInTheme, fix: 'ngkv token list' }];
  if (isSuper)
    return [{ ...found, explanation: msg.superToken, fix: ROLL_SUPER_TOKEN, exposesServer: true }];
  const powers = powersOf(survey, info);
  if (powers.length === 0) return [];
  const detail = msg.mayDo({ key: info.token_key, powers });
  const fix = ngkvCommand('token delete', [info.token_key]);
  return [{ ...found, detail, explanation: msg.tooPowerful, fix }];
}

export function themeFindings(survey: Survey): Finding[] {
  return survey.themeTokens.flatMap((token) => findingFor(survey, token));
}
