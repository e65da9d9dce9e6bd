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

const HEADERS = { 'content-type': 'application/json', accept: 'application/json', 'user-agent': 'ngkv' };

function proxyFrom(name: string): string {
  const proxy = process.env[name.toLowerCase()] || process.env[name] || '';
  const url = proxy === '' || proxy.includes('://') ? proxy : `http://${proxy}`;
  if (url && !URL.canParse(url)) throw usageError(`${name} is not a valid URL.`, 'Write it as http://HOST:PORT.');
  return url;
}

/** HTTP to one server: directly, over a Unix socket, or through the proxy that the environment names. */
export class Transport {
  private readonly closed = new AbortController();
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
    // The caller's one deadline replaces undici's three.
    const socket = { timeout: 0, signal: this.closed.signal };
    const options = { headersTimeout: 0, bodyTimeout: 0, connect: { ...socket, ca } };
    if (!this.proxy) return new Pool(endpoint.origin, { ...options, socketPath: endpoint.socketPath });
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
      if (signal.aborted) return abort();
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
          onResponseEnd: () => settle({ ...head, body: Buffer.concat(parts).toString() }),
          onResponseError: (_, cause) => settle({ cause, sent: request !== undefined }),
        },
      );
    });
  }

  async close(): Promise<void> {
    await (await this.dispatcher)?.destroy();
    this.closed.abort();
  }
}
