import type { Client } from './client';
import { means, type ResultOf } from './methods';
import type { TokenInfo } from './permissions';

export type Cron = ResultOf<'crontab_get'>[number];

export interface ServerFacts {
  version?: string;
  uuid?: string;
  /**
   * Only the super token learns it. On SQLite it counts tables' pages, without indexes or free
   * space.
   */
  storage?: ResultOf<'nodeget-server_database_storage'>;
}

export async function serverFacts(client: Client): Promise<ServerFacts> {
  const [version, uuid, storage] = await Promise.all([
    client.may('nodeget-server_version'),
    client.serverUuid(),
    client.ask('nodeget-server_database_storage'),
  ]);
  return { version: version?.cargo_version, uuid, storage: storage.result };
}

/**
 * Milliseconds for the smallest call. Ask it on an open connection, so that no handshake counts.
 */
export async function latencyOf(client: Client): Promise<number> {
  const { uptime } = client.connection.surroundings;
  const start = uptime();
  await client.need('nodeget-server_hello');
  return Math.round((uptime() - start) * 10) / 10;
}

/** Every token; `undefined` for any caller but the super token. */
export async function allTokens(client: Client): Promise<TokenInfo[] | undefined> {
  return (await client.may('token_list_all_tokens'))?.tokens;
}

/** True only when the server says so, which it does to the super token. */
export async function isUnknownTokenKey(client: Client, key: string): Promise<boolean> {
  const asked = client.ask('token_get', { token: key, supertoken: client.connection.token });
  return means('token_get', (await asked.catch(() => undefined))?.error, 'absent');
}

/** The crons that this token may see; `undefined` when it may see none. */
export function visibleCrons(client: Client): Promise<Cron[] | undefined> {
  return client.may('crontab_get');
}

/** Only ever a courtesy, so any refusal counts as none. */
export function enabledCrons(client: Client): Promise<string[]> {
  return client.once('crons', async () => {
    const { result = [] } = await client.ask('crontab_get');
    return result.filter(({ enable }) => enable).map(({ name }) => name);
  });
}
