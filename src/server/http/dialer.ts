import { once } from 'node:events';
import { connect, type NetConnectOpts, type Socket } from 'node:net';
import { errnoOf } from '../../core/errors';
import type { Connection } from '../endpoint';
import { errorWithCode } from './adapter';
import { type Address, addressOf } from './address';
import { isForwarded, type ProxyServer } from './proxy';
import { connectToAny } from './race';

/** Rejects once the socket has closed, and the step under way has had its chance to say why. */
function hangUpOf(socket: Socket): Promise<never> {
  return new Promise((_, reject) => {
    socket.once('close', () => setImmediate(() => reject(errorWithCode('ECONNRESET'))));
  });
}

/** Opens sockets to one server: to it or its proxy, then through a tunnel, then with TLS. */
export class Dialer {
  /** Sockets that are not ready yet, and would keep the program alive. */
  private readonly opening = new Set<Socket>();
  private closed = false;
  readonly server: Address;

  constructor(
    private readonly connection: Connection,
    private readonly proxy?: ProxyServer,
  ) {
    this.server = addressOf(new URL(connection.endpoint.origin));
  }

  /** A socket that is ready for HTTP. The server's certificate, if it has one, has been checked. */
  async open(): Promise<Socket> {
    const { endpoint, ca, surroundings } = this.connection;
    return this.withSocket(async (socket) => {
      if (!endpoint.origin.startsWith('https:')) return socket;
      const { secure } = await import('./tls');
      return secure(socket, this.server.host, { ca, surroundings });
    });
  }

  /** Hands `finish` a socket that leads to the server, and ends it if that fails. */
  async withSocket<T>(finish: (socket: Socket) => Promise<T>): Promise<T> {
    const { socketPath } = this.connection.endpoint;
    const first = socketPath
      ? await this.connectToFile(socketPath)
      : await connectToAny(this.proxy ?? this.server, (options) => this.begin(options));
    try {
      return await Promise.race([this.pastProxy(first).then(finish), hangUpOf(first)]);
    } catch (error) {
      first.destroy();
      // On this code of its own, a pool of undici's would connect again for ever.
      throw errnoOf(error) === 'UND_ERR_SOCKET' ? errorWithCode('ECONNRESET') : error;
    } finally {
      this.opening.delete(first);
    }
  }

  private begin(options: NetConnectOpts): Socket {
    if (this.closed) throw new Error('The connection is closed.');
    const socket = connect({ ...options, noDelay: true, keepAlive: true });
    this.opening.add(socket);
    // Each step listens for errors itself; one between two steps must not end the program.
    return socket.on('error', () => {}).on('close', () => this.opening.delete(socket));
  }

  private async connectToFile(path: string): Promise<Socket> {
    const socket = this.begin({ path });
    await once(socket, 'connect');
    return socket;
  }

  private async pastProxy(socket: Socket): Promise<Socket> {
    const { proxy, server } = this;
    const { surroundings } = this.connection;
    if (!proxy) return socket;
    if (proxy.scheme.startsWith('socks'))
      return (await import('./socks')).socksTunnel(socket, proxy, server);
    const toProxy =
      proxy.scheme === 'https'
        ? await (await import('./tls')).secure(socket, proxy.host, { surroundings })
        : socket;
    if (isForwarded(proxy, this.connection.endpoint)) return toProxy;
    return (await import('./tunnel')).httpTunnel(toProxy, proxy, server);
  }

  close(): void {
    this.closed = true;
    for (const socket of this.opening) socket.destroy();
  }
}
