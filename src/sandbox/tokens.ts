import { randomInt } from 'node:crypto';
import type { JsonObject } from '../core/values/json';
import {
  Grants,
  isCurrent,
  type Scope,
  type TokenInfo,
  type TokenLimit,
} from '../server/permissions';
import { denied, parseError, text } from './calls';
import type { Clock } from './clock';

export class Caller {
  private grants: Grants;
  /** Its two ways in: `key:secret` and `username|password`. */
  token = '';
  login = '';

  constructor(
    private readonly clock: Clock,
    readonly id: number,
    readonly info: TokenInfo,
    readonly isSuper: boolean,
  ) {
    this.grants = new Grants(info.token_limit);
  }

  setLimits(limits: TokenLimit[]): void {
    this.info.token_limit = limits;
    this.grants = new Grants(limits);
  }

  readonly may = (area: string, action: string, scope?: Scope, subject?: string): boolean =>
    this.isSuper ||
    (isCurrent(this.info, this.clock.now()) && this.grants.allows(area, action, scope, subject));

  /** Whether it may do the action on anything at all in the scope. */
  readonly maySome = (area: string, action: string, scope?: Scope): boolean =>
    this.isSuper ||
    (isCurrent(this.info, this.clock.now()) &&
      this.grants.patterns(area, action, scope).length > 0);

  /** Whether it may do the action in any scope. */
  mayAnywhere(area: string, action: string): boolean {
    const scopes = this.info.token_limit.flatMap((limit) => limit.scopes);
    return this.isSuper || scopes.some((scope) => this.may(area, action, scope));
  }
}

const ALPHABET = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789';

function randomText(length: number): string {
  return Array.from({ length }, () => ALPHABET[randomInt(ALPHABET.length)]).join('');
}

export class Tokens {
  private readonly callers = new Map<string, Caller>();
  private lastId = 0;
  readonly root: string;

  constructor(private readonly clock: Clock) {
    this.root = this.create({ token_limit: [], username: 'root' }, true);
  }

  /**
   * Returns the token as `key:secret`. With a user name and a password, `username|password` works
   * too.
   */
  create(creation: Partial<TokenInfo> & { password?: string | null }, isSuper = false): string {
    const {
      token_limit = [],
      username = null,
      timestamp_from = null,
      timestamp_to = null,
      password,
    } = creation;
    const info = {
      version: 1,
      token_key: randomText(16),
      timestamp_from,
      timestamp_to,
      token_limit,
      username,
    };
    const caller = new Caller(this.clock, ++this.lastId, info, isSuper);
    if (password) this.setPassword(caller, password);
    return this.rollSecret(caller);
  }

  /** Ends the token's secret, if it has one, and returns the new `key:secret`. */
  rollSecret(caller: Caller): string {
    this.callers.delete(caller.token);
    caller.token = `${caller.info.token_key}:${randomText(32)}`;
    this.callers.set(caller.token, caller);
    return caller.token;
  }

  /** A login that has a colon is read as `key:secret`, and so never works. */
  setPassword(caller: Caller, password: string): void {
    const { username } = caller.info;
    this.callers.delete(caller.login);
    caller.login = `${username}|${password}`;
    if (username && !caller.login.includes(':')) this.callers.set(caller.login, caller);
  }

  private find(token: string): Caller | undefined {
    if (/[:|]/.test(token)) return this.callers.get(token);
    const format = "Invalid token format: must be 'key:secret' or 'username|password'";
    throw parseError(`Failed to parse token: ${format}`);
  }

  caller(params: JsonObject): Caller {
    const caller = this.find(text(params, 'token'));
    if (!caller) throw denied('Invalid credentials');
    return caller;
  }

  assertSuper(params: JsonObject, toDo: string, parameter = 'token'): void {
    if (!this.find(text(params, parameter))?.isSuper) throw denied(`Only SuperToken can ${toDo}`);
  }

  all(): Caller[] {
    return [...new Set(this.callers.values())];
  }

  /** By key, or else by user name. */
  named(name: string): Caller | undefined {
    const all = this.all();
    return (
      all.find(({ info }) => info.token_key === name) ??
      all.find(({ info }) => info.username === name)
    );
  }

  delete(doomed: Caller): void {
    for (const [token, caller] of this.callers) if (caller === doomed) this.callers.delete(token);
  }
}
