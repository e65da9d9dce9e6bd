import { CliError } from '../errors';
import type { JsonObject } from '../values/json';
import type { Connection } from './endpoint';
import { Grants, isCurrent, type TokenInfo } from './permissions';
import { CODE, isBadToken, isDenied, type Reply, type RpcError, toCliError } from './replies';
import { BATCH_CALLS, type Call, LANES, Rpc } from './rpc';

export interface Identity {
  info: TokenInfo;
  /** Absent for the super token, which lists no limits. Nor does a token that may do nothing, as it soon finds. */
  grants?: Grants;
}

interface Waiting {
  call: Call;
  resolve: (reply: Reply) => void;
  reject: (error: unknown) => void;
}

/** Questions to one server. Those asked in the same turn of the event loop share a round trip. */
export class Client {
  readonly rpc: Rpc;
  private waiting: Waiting[] = [];
  private knownIdentity?: Promise<Identity>;
  private knownCrons?: Promise<string[]>;
  private knownUuid?: Promise<string | undefined>;

  constructor(
    readonly connection: Connection,
    trace?: (line: string) => void,
  ) {
    this.rpc = new Rpc(connection, trace);
  }

  /** The server as plans and reports name it. */
  get name(): string {
    const { endpoint, context } = this.connection;
    return context ? `${context} (${endpoint.url})` : endpoint.url;
  }

  call(method: string, params: JsonObject = {}, weight?: number): Call {
    return { method, params: { token: this.connection.token, ...params }, weight };
  }

  /** A call that changes nothing, and the server's reply to it. Rejects only when no reply comes. */
  ask<T>(method: string, params?: JsonObject, weight?: number): Promise<Reply<T>> {
    if (this.waiting.length === 0) setImmediate(() => this.flush());
    return new Promise<Reply>((resolve, reject) => {
      this.waiting.push({ call: this.call(method, params, weight), resolve, reject });
    }) as Promise<Reply<T>>;
  }

  private async flush(): Promise<void> {
    const waiting = this.waiting.splice(0);
    const weight = waiting.reduce((sum, { call }) => sum + (call.weight ?? 1), 0);
    // However much is asked, it is spread over the lanes, so that round trips do not grow with the fleet.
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

  /** The result of a call that the command cannot do without. */
  async need<T>(method: string, params?: JsonObject): Promise<T> {
    const { result, error } = await this.ask<T>(method, params);
    if (error) throw await this.explain(error);
    return result;
  }

  /** The result of a call, or `undefined` when this token may not make it or the server is too old for it. */
  async may<T>(method: string, params?: JsonObject): Promise<T | undefined> {
    const { result, error } = await this.ask<T>(method, params);
    if (!error) return result;
    if (error.code === CODE.noSuchMethod || isDenied(error)) return undefined;
    throw this.refusal(error);
  }

  private refusal(error: RpcError): CliError {
    const { context, endpoint, usesSavedToken } = this.connection;
    if (!usesSavedToken || !isBadToken(error)) return toCliError(error);
    const hint = `It comes before NODEGET_TOKEN. To replace it: ngkv context add ${context} --url ${endpoint.url} --force`;
    return new CliError(
      'denied',
      `The server does not accept the token saved in the context ${context}.`,
      hint,
    );
  }

  /** The server denies an expired token in the same words as a narrow one; this tells them apart. */
  async explain(error: RpcError): Promise<CliError> {
    if (isDenied(error)) await this.identity();
    return this.refusal(error);
  }

  /** Who the token is, even when it has expired. */
  async tokenInfo(): Promise<TokenInfo> {
    const { result, error } = await this.ask<TokenInfo>('token_get');
    if (error) throw this.refusal(error);
    return result;
  }

  identity(): Promise<Identity> {
    this.knownIdentity ??= this.tokenInfo().then((info) => {
      assertCurrent(info);
      return {
        info,
        grants: info.token_limit.length > 0 ? new Grants(info.token_limit) : undefined,
      };
    });
    return this.knownIdentity;
  }

  serverUuid(): Promise<string | undefined> {
    this.knownUuid ??= this.may<string>('nodeget-server_uuid');
    return this.knownUuid;
  }

  /** Only ever a courtesy, so any refusal counts as none. */
  enabledCrons(): Promise<string[]> {
    this.knownCrons ??= this.ask<{ name: string; enable: boolean }[]>('crontab_get').then(
      ({ result = [] }) => result.filter(({ enable }) => enable).map(({ name }) => name),
    );
    return this.knownCrons;
  }
}

export function assertCurrent(info: TokenInfo): void {
  if (isCurrent(info)) return;
  const expired = Date.now() > (info.timestamp_to ?? Infinity);
  const when = new Date((expired ? info.timestamp_to : info.timestamp_from) ?? 0).toISOString();
  const message = expired
    ? `This token expired at ${when}.`
    : `This token is not valid before ${when}.`;
  throw new CliError('denied', message, 'Use another token, or change its dates in the dashboard.');
}
