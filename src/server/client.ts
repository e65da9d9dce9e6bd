import type { Secrets } from '../core/conventions/secrets';
import { BadToken, type CliError } from '../core/errors';
import { unique } from '../core/values/collections';
import { ngkvCommand } from '../core/values/shell';
import { CODE, type Reply, type RpcError } from './codes';
import type { Connection } from './endpoint';
import { msg } from './messages';
import {
  type MethodName,
  methodNamed,
  type ParamsOf,
  type Request,
  type ResultOf,
} from './methods';
import { Grants, type TokenInfo } from './permissions';
import { isBadToken, isDenied, toCliError } from './replies';
import { BATCH_CALLS, type Call, LANES, Rpc, type SendOptions } from './rpc';

export interface Identity {
  info: TokenInfo;
  /** Absent for the super token, which may do everything whatever limits it lists. */
  grants?: Grants;
}

export interface ClientOptions {
  /** What this run must not show. */
  secrets: Secrets;
  /** Under `--dry-run`, a call that changes anything is a bug, and is never sent. */
  readOnly?: boolean;
  trace?(line: string): void;
}

interface Waiting {
  call: Call;
  resolve(reply: Reply<unknown>): void;
  reject(error: unknown): void;
}

/** Calls to one server. Questions asked in the same turn of the event loop share a round trip. */
export class Client {
  readonly secrets: Secrets;
  private readonly rpc: Rpc;
  private waiting: Waiting[] = [];
  private readonly remembered = new Map<string, Promise<unknown>>();

  constructor(
    readonly connection: Connection,
    private readonly options: ClientOptions,
  ) {
    this.secrets = options.secrets;
    this.rpc = new Rpc(connection, options.trace);
  }

  get url(): string {
    return this.connection.endpoint.url;
  }

  /** The server as plans and reports name it. */
  get name(): string {
    return this.connection.context ? `${this.connection.context} (${this.url})` : this.url;
  }

  now(): number {
    return this.connection.surroundings.now();
  }

  /** The time by the server's clock. Until an answer has given it, this machine's stands in. */
  serverNow(): number {
    return this.now() + this.rpc.clockOffset;
  }

  private callFor(method: MethodName, params: object = {}, weight?: number): Call {
    const { tokenAs = 'token', sql } = methodNamed(method);
    const { token } = this.connection;
    if (sql) return { method, sentAs: 'nodeget-server_exec_sql', params: { token, sql } };
    return { method, params: { [tokenAs]: token, ...params }, weight };
  }

  /**
   * A call that changes nothing, and the server's reply to it. Rejects only when no reply comes.
   */
  ask<M extends MethodName>(
    method: M,
    params?: ParamsOf<M>,
    weight?: number,
  ): Promise<Reply<ResultOf<M>>> {
    if (methodNamed(method).effect !== 'reads') throw new Error(`${method} is no question`);
    if (this.waiting.length === 0) setImmediate(() => this.flush());
    return new Promise((resolve, reject) => {
      this.waiting.push({ call: this.callFor(method, params, weight), resolve, reject } as Waiting);
    });
  }

  private async flush(): Promise<void> {
    const waiting = this.waiting.splice(0);
    const weight = waiting.reduce((sum, { call }) => sum + (call.weight ?? 1), 0);
    // However much is asked, it is spread over the lanes, so that round trips do not grow with the
    // fleet.
    const size = Math.max(BATCH_CALLS, Math.ceil(weight / LANES));
    try {
      const calls = waiting.map(({ call }) => call);
      const { outcomes, failure } = await this.rpc.send(calls, { size });
      for (const [i, { resolve, reject }] of waiting.entries()) {
        const reply = outcomes[i]?.reply;
        if (reply) resolve(reply);
        else reject(failure);
      }
    } catch (error) {
      for (const { reject } of waiting) reject(error);
    }
  }

  /** Calls that change the server. Only `plan/send.ts` makes them. */
  send(requests: Request[], options: Omit<SendOptions, 'once'>): ReturnType<Rpc['send']> {
    if (this.options.readOnly) throw new Error('a dry run tried to change the server');
    const methods = unique(requests.map(({ method }) => methodNamed(method)));
    const once = methods.some(({ effect }) => effect === 'once');
    const isSlow = methods.some((method) => method.isSlow);
    const timeout =
      this.connection.timeout * Math.max(...methods.map(({ patience = 1 }) => patience));
    const calls = requests.map(({ method, params }) => this.callFor(method, params));
    return this.rpc.send(calls, { ...options, once, isSlow, timeout });
  }

  /** The result of a call that the command cannot do without. */
  async need<M extends MethodName>(method: M, params?: ParamsOf<M>): Promise<ResultOf<M>> {
    const reply = await this.ask(method, params);
    if (reply.error) throw this.refusal(reply.error);
    return reply.result;
  }

  /**
   * The result of a call, or `undefined` when this token may not make it or the server is too old.
   */
  async may<M extends MethodName>(
    method: M,
    params?: ParamsOf<M>,
  ): Promise<ResultOf<M> | undefined> {
    const { result, error } = await this.ask(method, params);
    if (!error) return result;
    if (error.code === CODE.noSuchMethod || isDenied(error)) return undefined;
    throw this.refusal(error);
  }

  refusal(error: RpcError): CliError {
    const { context, usesSavedToken } = this.connection;
    if (!context || !usesSavedToken || !isBadToken(error)) return toCliError(error);
    const command = ngkvCommand('context add', [context], ['--url', this.url, '--force']);
    return new BadToken(msg.badSavedToken({ context }), msg.replaceSavedToken({ command }));
  }

  /** Asks once in a run, however often it is wanted. */
  once<T>(name: string, find: () => Promise<T>): Promise<T> {
    if (!this.remembered.has(name)) this.remembered.set(name, find());
    return this.remembered.get(name) as Promise<T>;
  }

  /**
   * Who the token is, even when it has expired. Only the super token may pass itself as
   * `supertoken`.
   */
  identity(): Promise<Identity> {
    return this.once('identity', async () => {
      const [info, asSuper] = await Promise.all([
        this.need('token_get'),
        this.ask('token_get', { supertoken: this.connection.token }),
      ]);
      return { info, grants: asSuper.error ? new Grants(info.token_limit) : undefined };
    });
  }

  serverUuid(): Promise<string | undefined> {
    return this.once('uuid', () => this.may('nodeget-server_uuid'));
  }

  close(): Promise<void> {
    return this.rpc.close();
  }
}
