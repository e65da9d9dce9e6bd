import { isIPv6, type Socket } from 'node:net';
import connect from 'undici/lib/api/api-connect.js';
import Client from 'undici/lib/dispatcher/client.js';
import { ProxyRefusal } from './adapter';
import type { Address } from './address';
import { loginHeaders, type ProxyServer } from './proxy';

/** Asks an HTTP proxy, which `socket` leads to, for a tunnel to the server. */
export async function httpTunnel(
  socket: Socket,
  proxy: ProxyServer,
  { host, port }: Address,
): Promise<Socket> {
  const target = `${isIPv6(host) ? `[${host}]` : host}:${port}`;
  const client = new Client(`http://${target}`, {
    headersTimeout: 0,
    connect: (_, done) => queueMicrotask(() => done(null, socket)),
  });
  const headers = { host: target, ...loginHeaders(proxy) };
  const { statusCode } = await connect.call(client, { path: target, headers });
  if (statusCode >= 300) throw new ProxyRefusal(`HTTP ${statusCode}`, statusCode);
  return socket;
}
