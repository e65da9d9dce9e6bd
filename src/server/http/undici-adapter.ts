import type { Dispatcher } from 'undici';
import Pool from 'undici/lib/dispatcher/pool.js';
import type { Connection } from '../endpoint';
import { type Adapter, type Broken, HEADERS, type Response } from './adapter';
import { Dialer } from './dialer';
import { isForwarded, loginHeaders, type ProxyServer } from './proxy';

/** undici speaks HTTP, over the sockets that a `Dialer` opens. */
export class UndiciAdapter implements Adapter {
  private readonly dialer: Dialer;
  private readonly pool: Dispatcher;
  private readonly request: Dispatcher.DispatchOptions;
  private unfinished = 0;

  constructor(connection: Connection, proxy?: ProxyServer) {
    const { origin, path } = connection.endpoint;
    this.dialer = new Dialer(connection, proxy);
    this.pool = new Pool(origin, {
      headersTimeout: 0,
      bodyTimeout: 0,
      connect: (_, done) =>
        this.dialer.open().then(
          (socket) => done(null, socket),
          (error) => done(error, null),
        ),
    });
    this.request =
      proxy && isForwarded(proxy, connection.endpoint)
        ? { method: 'POST', path: origin + path, headers: { ...HEADERS, ...loginHeaders(proxy) } }
        : { method: 'POST', path, headers: HEADERS };
  }

  post(body: string, signal: AbortSignal): Promise<Response | Broken> {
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
        this.unfinished--;
        // The pool frees this connection in an immediate of its own. Asked sooner, it would open
        // another, handshakes and all.
        queueMicrotask(() => setImmediate(settle, outcome));
      };
      if (signal.aborted) return abort();
      this.unfinished++;
      signal.addEventListener('abort', abort);
      this.pool.dispatch(
        { ...this.request, body },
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

  /** Idle connections do not keep the program alive, so only requests given up need ending. */
  async close(): Promise<void> {
    if (this.unfinished > 0) await this.pool.destroy();
    this.dialer.close();
  }
}
