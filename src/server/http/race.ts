import { isIP, type NetConnectOpts, type Socket } from 'node:net';
import type { Address } from './address';

/** Milliseconds after which the next address is tried as well. */
const HEAD_START = 250;

/** The host's IP addresses, with the two families taking turns. */
export async function addressesOf(host: string): Promise<string[]> {
  if (isIP(host)) return [host];
  const { promises, ADDRCONFIG } = await import('node:dns');
  const found = await promises.lookup(host, { all: true, hints: ADDRCONFIG });
  const seen: Record<number, number> = { 4: 0, 6: 0 };
  const ranked = found.map(({ address, family }) => {
    seen[family] = (seen[family] ?? 0) + 1;
    return { address, turn: seen[family] };
  });
  return ranked.sort((a, b) => a.turn - b.turn).map(({ address }) => address);
}

/**
 * Connects to whichever of a host's addresses answers first (RFC 8305). Node.js would drop each
 * attempt as it starts the next, and so never reach a far server over its only working address.
 */
export async function connectToAny(
  { host, port }: Address,
  begin: (options: NetConnectOpts) => Socket,
): Promise<Socket> {
  const waiting = await addressesOf(host);
  const sockets: Socket[] = [];
  const errors: NodeJS.ErrnoException[] = [];
  let timer: NodeJS.Timeout | undefined;
  return new Promise((resolve, reject) => {
    const win = (winner: Socket, onError: (error: Error) => void): void => {
      clearTimeout(timer);
      for (const socket of sockets) if (socket !== winner) socket.destroy();
      resolve(winner.off('error', onError));
    };
    const lose = (error: Error): void => {
      errors.push(error);
      if (waiting.length > 0) tryNext();
      // A refusal comes from the server's machine, and so says more than a missing route.
      else if (errors.length === sockets.length)
        reject(errors.find(({ code }) => code === 'ECONNREFUSED') ?? errors[0]);
    };
    const tryNext = (): void => {
      clearTimeout(timer);
      try {
        const socket = begin({ host: waiting.shift(), port });
        sockets.push(socket.once('error', lose).once('connect', () => win(socket, lose)));
        if (waiting.length > 0) timer = setTimeout(tryNext, HEAD_START).unref();
      } catch (error) {
        reject(error);
      }
    };
    tryNext();
  });
}
