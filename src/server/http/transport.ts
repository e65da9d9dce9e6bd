import type { Connection } from '../endpoint';
import type { Adapter, Broken, Response } from './adapter';
import { fetchAdapter } from './fetch-adapter';
import { type ProxyServer, proxyFor } from './proxy';

/** HTTP to one server: directly, over a Unix socket, or through the environment's proxy. */
export class Transport {
  private adapter?: Promise<Adapter>;
  /** Known from the first request on. */
  proxy?: ProxyServer;

  constructor(private readonly connection: Connection) {}

  private async open(): Promise<Adapter> {
    const { connection } = this;
    this.proxy = await proxyFor(connection);
    // The executable's own `fetch` starts far sooner than undici, but knows neither SOCKS nor pins.
    if ('Bun' in globalThis && !this.proxy && !connection.ca)
      return fetchAdapter(connection.endpoint);
    const { UndiciAdapter } = await import('./undici-adapter');
    return new UndiciAdapter(connection, this.proxy);
  }

  post(body: string, signal: AbortSignal): Promise<Response | Broken> {
    this.connection.surroundings.tidyMemory();
    this.adapter ??= this.open();
    return this.adapter.then(
      (adapter) => adapter.post(body, signal),
      (cause) => ({ cause, sent: false }),
    );
  }

  async close(): Promise<void> {
    const adapter = await this.adapter?.catch(() => undefined);
    await adapter?.close();
  }
}
