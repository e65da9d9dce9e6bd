import { GLOBAL } from '../../core/conventions/namespaces';
import { attempt, CliError, usageError } from '../../core/errors';
import type { Message } from '../../core/language';
import { bare } from '../../core/values/json';
import { type Endpoint, parseEndpoint } from '../../server/endpoint';
import { addressOf, isLoopback } from '../../server/http/address';
import type { Snapshot } from '../../server/snapshot';
import { type AddressSource, msg } from './messages';

const STORED = { namespace: GLOBAL, key: 'agent_config_ws_url' };

/** The server as an agent's configuration describes it. */
export interface ServerForAgents {
  url: string;
  uuid: string;
  /** Only a label, which tells the servers in one agent's file apart. */
  name: string;
  notes: Message[];
}

function parseAddress(text: string, source: AddressSource): Endpoint {
  const endpoint = attempt(() => parseEndpoint(text));
  if (endpoint && !endpoint.socketPath) return endpoint;
  throw usageError(msg.badAddress({ source }), source === 'stored' ? msg.giveAddress : undefined);
}

function chooseAddress(snapshot: Snapshot, typed?: string): [Endpoint, AddressSource] {
  if (typed !== undefined) return [parseAddress(typed, 'option'), 'option'];
  const stored = bare(snapshot.values(GLOBAL).get(STORED.key) ?? '');
  if (stored.trim() !== '') return [parseAddress(stored, 'stored'), 'stored'];
  const { endpoint } = snapshot.client.connection;
  if (endpoint.query) throw usageError(msg.addressHasQuery, msg.giveAddress);
  return [endpoint, 'connection'];
}

/** A loopback address is accepted only when it is typed, for an agent beside the server. */
export async function serverForAgents(
  snapshot: Snapshot,
  typed?: string,
): Promise<ServerForAgents> {
  const [uuid] = await Promise.all([snapshot.client.serverUuid(), snapshot.loadKeys([STORED])]);
  const [{ origin, path }, source] = chooseAddress(snapshot, typed);
  const { host } = addressOf(new URL(origin));
  // The origin of a socket is localhost.
  const isLocal = isLoopback(host);
  if (isLocal && source !== 'option')
    throw usageError(msg.localAddress({ source }), msg.giveAddress);
  if (!uuid) throw new CliError('server', msg.noServerUuid);
  const url = origin.replace(/^http/, 'ws') + (path === '/' ? '' : path);
  return { url, uuid, name: host, notes: isLocal ? [msg.onlyOnServer({ url })] : [] };
}
