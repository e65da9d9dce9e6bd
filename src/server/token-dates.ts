import { LAST_TIMESTAMP } from '../core/conventions/dates';
import { MARKER } from '../core/conventions/namespaces';
import { CliError } from '../core/errors';
import type { Client } from './client';
import type { Reply } from './codes';
import { msg } from './messages';
import { type Grants, isCurrent } from './permissions';
import { isDenied } from './replies';

/** A token's date as a time that can be printed: the server takes any 64-bit integer. */
export function printableTime(time: number | bigint): number {
  return Math.max(0, Math.min(Number(time), LAST_TIMESTAMP));
}

/** A harmless question that the token's limits allow, so that only its dates can be against it. */
function allowedQuestion(client: Client, grants: Grants): Promise<Reply<unknown>> | undefined {
  for (const namespace of [...grants.namespaces, MARKER]) {
    const [pattern] = grants.patterns('kv', 'read', { kv_namespace: namespace });
    if (pattern)
      return client.ask('kv_get_value', { namespace, key: pattern.replaceAll('*', MARKER) });
  }
  if (grants.allows('kv', 'list_all_namespace')) return client.ask('kv_list_all_namespace');
  if (grants.allows('monitoring_uuid', 'list'))
    return client.ask('nodeget-server_list_all_agent_uuid');
  return grants.allows('crontab', 'read') ? client.ask('crontab_get') : undefined;
}

/**
 * The error for a token that is outside its dates. The server denies one in the same words as a
 * narrow token, and its clock is the judge; this machine's counts only when there is nothing to ask
 * it.
 */
export async function datesError(client: Client): Promise<CliError | undefined> {
  const { info, grants } = await client.identity();
  const { timestamp_from: from, timestamp_to: to } = info;
  if (!grants || (from === null && to === null)) return undefined;
  const now = client.now();
  const reply = await allowedQuestion(client, grants);
  const isRefused = reply ? reply.error && isDenied(reply.error) : !isCurrent(info, now);
  if (!isRefused) return undefined;

  const hasExpired = to !== null && (from === null || now > (Number(from) + Number(to)) / 2);
  const when = new Date(printableTime((hasExpired ? to : from) ?? 0)).toISOString();
  return new CliError(
    'denied',
    hasExpired ? msg.tokenExpired({ when }) : msg.tokenNotYetValid({ when }),
    msg.makeNewToken,
  );
}
