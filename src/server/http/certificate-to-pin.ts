import type { X509Certificate } from 'node:crypto';
import { LONGEST_TIMER } from '../../core/conventions/durations';
import type { Connection } from '../endpoint';
import { Dialer } from './dialer';
import { proxyFor } from './proxy';
import { certificateOf, distrustOf, handshake } from './tls';

/**
 * The server's certificate, if it is not trusted and would be once pinned. Nothing is sent. A
 * server that cannot be reached gives none, and is left for a request to explain.
 */
export async function certificateToPin(
  connection: Connection,
): Promise<X509Certificate | undefined> {
  const { surroundings } = connection;
  const dialer = new Dialer(connection, await proxyFor(connection));
  const timer = setTimeout(() => dialer.close(), Math.min(connection.timeout, LONGEST_TIMER));
  try {
    return await dialer.withSocket(async (socket) => {
      const secured = await handshake(socket, dialer.server.host, { surroundings });
      const certificate = certificateOf(secured);
      const pin = { ca: certificate.toString(), surroundings };
      const helps = distrustOf(secured, { surroundings }) && !distrustOf(secured, pin);
      secured.destroy();
      return helps ? certificate : undefined;
    });
  } catch {
    return undefined;
  } finally {
    clearTimeout(timer);
  }
}
