import { EXIT } from '../errors';
import type { ConnectionOptions } from '../local/connection';
import type { Client } from '../nodeget/client';
import type { Snapshot } from '../nodeget/snapshot';
import { processSurroundings } from '../surroundings';
import { Output } from '../terminal/output';

export interface GlobalOptions extends ConnectionOptions {
  json?: boolean;
  verbose?: boolean;
}

/** What a command gets from its surroundings: streams, the terminal, and a client made on first use. */
export class Context {
  readonly surroundings = processSurroundings();
  readonly out = new Output();
  options: GlobalOptions = {};
  /** The command as the history records it: without any value. */
  command = '';
  private connected?: Promise<Client>;
  private onInterrupt?: () => void;

  /** Whether a person can be asked. */
  get isInteractive(): boolean {
    return Boolean(process.stdin.isTTY && process.stderr.isTTY);
  }

  client(): Promise<Client> {
    this.connected ??= import('./connect').then(({ connect }) => connect(this.options, this.out));
    return this.connected;
  }

  /** A fresh, empty view of the server. */
  async snapshot(): Promise<Snapshot> {
    const { Snapshot } = await import('../nodeget/snapshot');
    return new Snapshot(await this.client());
  }

  /** Ctrl-C ends the program at once, unless work that must be wound down has taken it over. */
  interrupt(): void {
    if (this.onInterrupt) this.onInterrupt();
    else process.exit(EXIT.cancelled);
  }

  async handlingInterrupts<T>(onInterrupt: () => void, work: () => Promise<T>): Promise<T> {
    this.onInterrupt = onInterrupt;
    try {
      return await work();
    } finally {
      this.onInterrupt = undefined;
    }
  }

  async close(): Promise<void> {
    const client = await this.connected?.catch(() => undefined);
    await client?.rpc.close();
  }
}
