import { once } from 'node:events';
import { createServer } from 'node:http';
import { createServer as createTlsServer } from 'node:https';
import { connect, createServer as createTcpServer } from 'node:net';
import { listening } from './proxy';

/** Whatever a client asks these proxies for, they lead to `target`, and nowhere else. */
function join(socket, target) {
  const onward = connect(target.server.address().port, '127.0.0.1').on('error', () => {});
  socket.pipe(onward).pipe(socket);
}

/** An HTTP proxy that tunnels, or else hands the socket of each CONNECT to `handle`. */
export async function tunnelTo(target, { handle, tls } = {}) {
  const asked = [];
  const server = tls ? createTlsServer(tls) : createServer();
  server.on('connect', ({ url, headers }, socket) => {
    asked.push([url, headers['proxy-authorization']]);
    if (handle) return handle(socket);
    socket.write('HTTP/1.1 200 OK\r\n\r\n');
    join(
      socket.on('error', () => {}),
      target,
    );
  });
  return { host: await listening(server), asked };
}

/** A SOCKS5 proxy (RFC 1928), which wants the `login` USER:PASSWORD if one is given (RFC 1929). */
export async function socksTo(target, login?: string) {
  const asked = [];
  const server = createTcpServer(async (socket) => {
    const next = async () => (await once(socket, 'data').catch(() => [Buffer.alloc(9)]))[0];
    const say = (...bytes) => socket.write(Buffer.from(bytes));
    const methods = (await next()).subarray(2);
    if (login && !methods.includes(2)) return say(5, 255);
    say(5, login ? 2 : 0);
    if (login) {
      const given = await next();
      const end = 2 + given[1];
      if (`${given.subarray(2, end)}:${given.subarray(end + 1)}` !== login) return say(1, 1);
      say(1, 0);
    }
    const request = await next();
    const host = request[3] === 3 ? request.subarray(5, -2) : request.subarray(4, -2).join('.');
    asked.push(`${host}:${request.readUInt16BE(request.length - 2)}`);
    say(5, 0, 0, 1, 0, 0, 0, 0, 0, 0);
    join(socket, target);
  });
  return { host: await listening(server), asked };
}
