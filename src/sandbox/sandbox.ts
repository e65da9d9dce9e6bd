import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import type { Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { isUuid, MARKER } from '../core/conventions/namespaces';
import { errnoOf, reasonOf, usageError } from '../core/errors';
import { type Json, toJson } from '../core/values/json';
import { TABLES } from '../server/tables';
import { Buckets } from './buckets';
import type { Method } from './calls';
import type { Clock } from './clock';
import { Crontab, type NewCron, type StoredCron } from './crontab';
import { DatabaseFile } from './database-file';
import { rpcServer, type SizeLimits } from './http';
import { kvMethods } from './kv-methods';
import { msg } from './messages';
import { Monitoring } from './monitoring';
import { registryMethods } from './registry-methods';
import { reportMethods } from './report-methods';
import { Store, type StoreOptions } from './store';
import { storedForm } from './stored-form';
import { tokenMethods } from './token-methods';
import { Tokens } from './tokens';

/** The release whose behaviour the sandbox follows. */
const NODEGET_VERSION = '0.5.15';
/** A row here is an agent's UUID and a time. */
const ROW_BYTES = 24;

/** A NodeGet server in memory, on loopback, with a random super token. */
export class Sandbox {
  readonly tokens: Tokens;
  readonly monitoring: Monitoring;
  private readonly crontab: Crontab;
  readonly crons: StoredCron[];
  readonly store: Store;
  readonly buckets = new Buckets();
  readonly file: DatabaseFile;
  private readonly server: Server;

  constructor(
    readonly clock: Clock,
    options: StoreOptions & SizeLimits = {},
  ) {
    this.tokens = new Tokens(clock);
    this.monitoring = new Monitoring(clock, this.tokens);
    this.crontab = new Crontab(this.tokens);
    this.crons = this.crontab.crons;
    this.store = new Store(clock, options);
    this.file = new DatabaseFile(this.monitoring, this.store);
    const methods = {
      ...this.buckets.methods(this.tokens),
      ...this.file.methods(this.tokens),
      ...this.ownMethods(),
      ...tokenMethods(this.tokens),
      ...this.crontab.methods(),
      ...registryMethods(this.monitoring.agents, this.tokens),
      ...reportMethods(this.monitoring, this.tokens),
      ...this.monitoring.methods(),
      ...kvMethods(this.store, this.tokens),
    };
    this.server = rpcServer(new Map(Object.entries(methods)), options);
  }

  private ownMethods(): Record<string, Method> {
    const { tokens, store, monitoring } = this;
    const uuid = randomUUID();
    return {
      'nodeget-server_hello': () => 'NodeGet Server Is Running!',
      'nodeget-server_version': () => ({ binary_type: 'Sandbox', cargo_version: NODEGET_VERSION }),
      'nodeget-server_uuid': () => uuid,
      'nodeget-server_database_storage': (params) => {
        tokens.assertSuper(params, 'query database storage');
        const cells = store
          .namespaces()
          .flatMap((name) =>
            store.keys(name).map((key) => toJson([name, key, store.get(name, key)])),
          );
        const sizes = [
          ...TABLES.map(({ name, area }) => [area, monitoring.count(name) * ROW_BYTES] as const),
          ['kv', Buffer.byteLength(cells.join(''))] as const,
        ];
        return {
          tables: Object.fromEntries(sizes),
          total: sizes.reduce((sum, [, bytes]) => sum + bytes, 0),
        };
      },
    };
  }

  /** Fills a namespace, unchecked. One that is named by a UUID gets a registered agent. */
  seed(namespace: string, values: Iterable<readonly [string, Json]>): void {
    let fits = this.store.setIfAbsent(namespace, MARKER, null);
    for (const [key, value] of values) fits &&= this.store.set(namespace, key, storedForm(value));
    if (!fits) throw usageError(msg.tooSmall, msg.raiseMaxKeys);
    if (isUuid(namespace)) this.monitoring.agents.set(namespace, false);
  }

  addCron(cron: NewCron): StoredCron {
    return this.crontab.add(cron);
  }

  /** Loses what the real server holds in memory alone. */
  restart(): void {
    this.monitoring.forgetReports();
  }

  /** Starts serving, and returns the URL. Port 0 is any free one. */
  async listen(port = 0): Promise<string> {
    try {
      await once(this.server.listen(port, '127.0.0.1'), 'listening');
    } catch (error) {
      const what =
        errnoOf(error) === 'EADDRINUSE'
          ? msg.portInUse({ port })
          : msg.cannotListen({ port, reason: reasonOf(error) });
      throw usageError(what, msg.useAnotherPort);
    }
    return `http://127.0.0.1:${(this.server.address() as AddressInfo).port}`;
  }

  close(): void {
    this.server.close();
    this.server.closeAllConnections();
  }
}
