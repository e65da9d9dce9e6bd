import { usageError } from '../../core/errors';
import type { Environment } from '../../core/surroundings';
import type { Connection, Endpoint } from '../endpoint';
import { msg } from '../messages';
import { type Address, addressOf, isLoopback } from './address';

export interface ProxyServer extends Address {
  /** The variable that names it. */
  variable: string;
  scheme: string;
  user: string;
  password: string;
}

const SCHEMES = /^(https?|socks(4a?|5h?)?):$/;

/** The lower-case variable wins, unless it is empty. */
function read(env: Environment, name: string): string {
  return env[name.toLowerCase()]?.trim() || env[name]?.trim() || '';
}

function parseProxy(text: string, variable: string): ProxyServer | undefined {
  try {
    const url = new URL(text.includes('://') ? text : `http://${text}`);
    // An @ after the host means that an unescaped character has cut a password in two, and made
    // its start the host.
    const isCut = (url.pathname + url.search + url.hash).includes('@');
    if (isCut || !url.hostname || !SCHEMES.test(url.protocol)) return undefined;
    return {
      ...addressOf(url),
      variable,
      scheme: url.protocol.slice(0, -1),
      user: decodeURIComponent(url.username),
      password: decodeURIComponent(url.password),
    };
  } catch {
    return undefined;
  }
}

/** The proxy that the environment names for this server. This machine is never behind one. */
export async function proxyFor(connection: Connection): Promise<ProxyServer | undefined> {
  const { endpoint, inSandbox, surroundings } = connection;
  const { env } = surroundings;
  const own = endpoint.origin.startsWith('https:') ? 'HTTPS_PROXY' : 'HTTP_PROXY';
  const variable = [own, 'ALL_PROXY'].find((name) => read(env, name));
  if (!variable || inSandbox || endpoint.socketPath) return undefined;

  const server = addressOf(new URL(endpoint.origin));
  if (isLoopback(server.host)) return undefined;
  const exempt = read(env, 'NO_PROXY');
  if (exempt && (await import('./no-proxy')).isExempt(server, exempt)) return undefined;

  const proxy = parseProxy(read(env, variable), variable);
  if (proxy) return proxy;
  // The variable is not quoted, since it may hold a password.
  throw usageError(msg.invalidProxy({ variable }), msg.proxyForms);
}

/** An HTTP proxy takes plain requests as they are. All else goes through a tunnel. */
export function isForwarded({ scheme }: ProxyServer, { origin }: Endpoint): boolean {
  return scheme.startsWith('http') && origin.startsWith('http:');
}

export function loginHeaders({ user, password }: ProxyServer): Record<string, string> {
  if (!user && !password) return {};
  const login = Buffer.from(`${user}:${password}`).toString('base64');
  return { 'proxy-authorization': `Basic ${login}` };
}
