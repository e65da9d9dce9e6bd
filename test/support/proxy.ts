import { once } from 'node:events';
import { createServer } from 'node:http';
import { createServer as createTlsServer } from 'node:https';
import { text } from 'node:stream/consumers';
import { request as send } from 'undici';
import { onTestFinished } from 'vitest';

/**
 * Listens for the length of a test, on a free loopback port or on a socket file. Returns
 * `HOST:PORT`.
 */
export async function listening(server, socketPath?: string) {
  const sockets = new Set();
  server.on('connection', (socket) => sockets.add(socket.on('error', () => {})));
  await once(socketPath ? server.listen(socketPath) : server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => {
    server.close();
    for (const socket of sockets) socket.destroy();
  });
  return `127.0.0.1:${server.address().port}`;
}

/**
 * Stands before a server for the length of a test, and records every request. `handle` gets `{body,
 * calls, request, response, forward}`; it returns the body to answer with, or nothing once it has
 * dealt with `response` itself. Without it, requests pass through. With `tls` (`{key, cert}`) it
 * speaks HTTPS.
 */
export async function proxyTo(
  target: { url: string },
  handle = ({ forward }) => forward(),
  { tls, socketPath } = {},
) {
  const requests = [];
  const server = (tls ? createTlsServer(tls) : createServer()).on(
    'request',
    async (request, response) => {
      const body = await text(request).catch(() => undefined);
      if (body === undefined) return;
      const calls = [JSON.parse(body)].flat();
      requests.push(calls);
      const forward = async (sent = body) => {
        const reply = await send(target.url, {
          method: 'POST',
          headers: { 'content-type': 'application/json' },
          body: sent,
        });
        return reply.body.text();
      };
      const answer = await handle({ body, calls, request, response, forward });
      if (answer !== undefined)
        response.writeHead(200, { 'content-type': 'application/json' }).end(answer);
    },
  );
  const host = await listening(server, socketPath);
  const url = socketPath ? `unix:${socketPath}` : `${tls ? 'https' : 'http'}://${host}`;
  return {
    url,
    host,
    server,
    env: { NODEGET_URL: url },
    requests,
    methods: () => requests.flat().map(({ method }) => method),
  };
}

/**
 * Counts sequential round trips: it holds every request until no more arrive, and then
 * answers them together. A slow machine can split one wave in two, so the wait is long.
 */
export async function wavesTo(target: { url: string }) {
  const held = [];
  let [timer, waves] = [undefined, 0];
  const proxy = await proxyTo(target, async ({ forward }) => {
    await new Promise((release) => {
      held.push(release);
      clearTimeout(timer);
      timer = setTimeout(() => {
        waves++;
        for (const each of held.splice(0)) each();
      }, 600);
    });
    return forward();
  });
  return { ...proxy, waves: () => waves };
}

/** A server that carries out a request with this method, and then hangs up. */
export function losingReplies(server, method) {
  return proxyTo(server, async ({ calls, forward, response }) => {
    const answer = await forward();
    return calls[0].method === method ? void response.destroy() : answer;
  });
}
