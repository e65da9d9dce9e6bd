import { getEventListeners, setMaxListeners } from 'node:events';
import type { Dispatcher } from 'undici';
import Pool from 'undici/lib/dispatcher/pool.js';
import { usageError } from '../errors';
import type { Connection } from './endpoint';

export interface Response {
  status: number;
  headers: Record<string, string | string[] | undefined>;
  body: string;
}

/** The request got no complete response. Unless it was `sent`, the server cannot have acted on it. */
export interface Broken {
  cause: unknown;
  sent: boolean;
}

const HEADERS = {
  'content-type': 'application/json',
  accept: 'application/json',
  'user-agent': 'ngkv',
};

function isProxyUrl(text: string): boolean {
  try {
    const { protocol, username, password, pathname, search, hash } = new URL(text);
    decodeURIComponent(username + password);
    // An @ after the host means that an unescaped character has cut a password in two, and made its start the host.
    return /^(https?|socks5?):$/.test(protocol) && !(pathname + search + hash).includes('@');
  } catch {
    return false;
  }
}

/** The error does not quote the variable, which may hold a password. */
function proxyFrom(name: string): string {
  const proxy = process.env[name.toLowerCase()] || process.env[name] || '';
  const url = proxy === '' || proxy.includes('://') ? proxy : `http://${proxy}`;
  if (url === '' || isProxyUrl(url)) return url;
  const hint = 'Write it as http://[USER:PASSWORD@]HOST:PORT, with the password percent-encoded.';
  throw usageError(`${name} is not a proxy URL that ngkv can use.`, hint);
}

/** HTTP to one server: directly, over a Unix socket, or through the proxy that the environment names. */
export class Transport {
  private readonly closed = new AbortController();
  private unfinished = 0;
  private dispatcher?: Promise<Dispatcher>;
  /** A proxy is set for this kind of URL, though `NO_PROXY` may exempt the server. */
  readonly proxy: string;

  constructor(private readonly connection: Connection) {
    const { endpoint, direct } = connection;
    const variable = endpoint.origin.startsWith('https:') ? 'HTTPS_PROXY' : 'HTTP_PROXY';
    this.proxy = direct || endpoint.socketPath ? '' : proxyFrom(variable);
  }

  private async open(): Promise<Dispatcher> {
    const { endpoint, ca } = this.connection;
    // Every socket listens for the end, and Node.js would print a warning at the sixth.
    setMaxListeners(0, this.closed.signal);
    // The caller's one deadline replaces undici's three.
    const socket = { timeout: 0, signal: this.closed.signal };
    const options = { headersTimeout: 0, bodyTimeout: 0, connect: { ...socket, ca } };
    if (!this.proxy)
      return new Pool(endpoint.origin, { ...options, socketPath: endpoint.socketPath });
    const { proxyAgent } = await import('./proxy');
    return proxyAgent(this.proxy, options, socket);
  }

  async post(body: string, signal: AbortSignal): Promise<Response | Broken> {
    this.dispatcher ??= this.open();
    const dispatcher = await this.dispatcher;
    const { origin, path } = this.connection.endpoint;
    return new Promise((resolve) => {
      let request: Dispatcher.DispatchController | undefined;
      let head: Omit<Response, 'body'>;
      const parts: Buffer[] = [];
      const settle = (outcome: Response | Broken): void => {
        signal.removeEventListener('abort', abort);
        resolve(outcome);
      };
      const abort = (): void => {
        settle({ cause: signal.reason, sent: request !== undefined });
        request?.abort(signal.reason);
      };
      const finish = (outcome: Response | Broken): void => {
        if (--this.unfinished === 0 && 'status' in outcome) this.forgetSockets();
        // The pool frees this connection in an immediate of its own. Asked sooner, it would open another, handshakes and all.
        queueMicrotask(() => setImmediate(settle, outcome));
      };
      if (signal.aborted) return abort();
      this.unfinished++;
      signal.addEventListener('abort', abort);
      dispatcher.dispatch(
        { origin, path, method: 'POST', headers: HEADERS, body },
        {
          onRequestStart(controller) {
            request = controller;
            if (signal.aborted) controller.abort(signal.reason);
          },
          onResponseStart(_, status, headers) {
            head = { status, headers };
          },
          onResponseData: (_, part) => void parts.push(part),
          onResponseEnd: () => finish({ ...head, body: Buffer.concat(parts).toString() }),
          onResponseError: (_, cause) => finish({ cause, sent: request !== undefined }),
        },
      );
    });
  }

  /** `closed` is for sockets that are still connecting. Node.js 20 never lets go of the rest, so a watch would grow. */
  private forgetSockets(): void {
    const { signal } = this.closed;
    for (const listener of getEventListeners(signal, 'abort'))
      signal.removeEventListener('abort', listener as () => void);
  }

  /** Idle connections do not keep the program alive, so only requests that were given up need ending. */
  async close(): Promise<void> {
    if (this.unfinished === 0) return;
    await (await this.dispatcher)?.destroy();
    this.closed.abort();
  }
}
