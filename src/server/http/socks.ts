import { isIPv4, type Socket } from 'node:net';
import { SocksClient } from 'socks';
import { LONGEST_TIMER } from '../../core/conventions/durations';
import { NEEDS_LOGIN, ProxyRefusal } from './adapter';
import type { Address } from './address';
import type { ProxyServer } from './proxy';
import { addressesOf } from './race';

/** The caller has the deadline. Without a number, the library would set one of 30 s. */
const NEVER = LONGEST_TIMER;

/** As in curl, only `socks5h` and `socks4a` leave the name to the proxy. */
async function destinationFor({ scheme }: ProxyServer, host: string): Promise<string> {
  if (scheme === 'socks5h' || scheme === 'socks4a') return host;
  const addresses = await addressesOf(host);
  // Whether the proxy has IPv6 is not known.
  return addresses.find(isIPv4) ?? addresses[0] ?? host;
}

/** Asks a SOCKS proxy, which `socket` leads to, for a tunnel to the server. */
export async function socksTunnel(
  socket: Socket,
  proxy: ProxyServer,
  server: Address,
): Promise<Socket> {
  const { host, port, user: userId, password, scheme } = proxy;
  const destination = { host: await destinationFor(proxy, server.host), port: server.port };
  try {
    await SocksClient.createConnection({
      command: 'connect',
      existing_socket: socket,
      proxy: { host, port, userId, password, type: scheme.startsWith('socks4') ? 4 : 5 },
      destination,
      timeout: NEVER,
    });
    return socket;
  } catch (error) {
    const reason = (error as Error).message;
    throw new ProxyRefusal(reason, /auth/i.test(reason) ? NEEDS_LOGIN : undefined);
  }
}
