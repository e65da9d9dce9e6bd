import { randomInt } from 'node:crypto';
import {
  Grants,
  isCurrent,
  type Scope,
  type TokenInfo,
  type TokenLimit,
} from '../nodeget/permissions';
import { CODE } from '../nodeget/replies';
import type { JsonObject } from '../values/json';
import { denied, list, type Method, object, Refusal, text } from './calls';

export interface Caller {
  info: TokenInfo;
  isSuper: boolean;
  may(area: string, action: string, scope?: Scope, subject?: string): boolean;
  /** Whether it may do the action on anything at all in the scope. */
  maySome(area: string, action: string, scope?: Scope): boolean;
}

const ALPHABET = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789';

function randomText(length: number): string {
  return Array.from({ length }, () => ALPHABET[randomInt(ALPHABET.length)]).join('');
}

export class Tokens {
  private readonly callers = new Map<string, Caller>();
  readonly root = this.create({ token_limit: [], username: 'root' }, true);

  /** Returns the token as `key:secret`. With a user name and a password, `username|password` works too. */
  create(creation: Partial<TokenInfo> & { password?: string }, isSuper = false): string {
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
    const grants = new Grants(token_limit);
    const caller: Caller = {
      info,
      isSuper,
      may: (...what) => isSuper || (isCurrent(info) && grants.allows(...what)),
      maySome: (...what) => isSuper || (isCurrent(info) && grants.patterns(...what).length > 0),
    };
    const token = `${info.token_key}:${randomText(32)}`;
    this.callers.set(token, caller);
    if (username && password && !password.includes(':'))
      this.callers.set(`${username}|${password}`, caller);
    return token;
  }

  private find(token: string): Caller | undefined {
    if (/[:|]/.test(token)) return this.callers.get(token);
    const format = "Invalid token format: must be 'key:secret' or 'username|password'";
    throw new Refusal(CODE.malformedToken, `Parse error: Failed to parse token: ${format}`);
  }

  caller(params: JsonObject): Caller {
    const caller = this.find(text(params, 'token'));
    if (!caller) throw denied('Invalid credentials');
    return caller;
  }

  assertSuper(params: JsonObject, toDo: string, parameter = 'token'): void {
    if (!this.find(text(params, parameter))?.isSuper) throw denied(`Only SuperToken can ${toDo}`);
  }

  methods(): Record<string, Method> {
    const all = (): TokenInfo[] => [...new Set(this.callers.values())].map(({ info }) => info);
    return {
      token_get: (params) => {
        if (params.supertoken === undefined || params.supertoken === null)
          return this.caller(params).info;
        this.assertSuper(params, 'query by username/token_key in token_get', 'supertoken');
        const name = text(params, 'token');
        const info = /[:|]/.test(name)
          ? this.caller(params).info
          : all().find(({ token_key, username }) => token_key === name || username === name);
        if (!info)
          throw new Refusal(
            CODE.notFound,
            `Not found in database: Token not found by key/username: ${name}`,
          );
        return info;
      },
      token_list_all_tokens: (params) => {
        this.assertSuper(params, 'list all tokens');
        return { tokens: all() };
      },
      token_create: (params) => {
        const creation = object(params, 'token_creation');
        this.assertSuper(params, 'create tokens', 'father_token');
        const [key = '', secret = ''] = this.create({
          ...creation,
          token_limit: list(creation, 'token_limit') as TokenLimit[],
        }).split(':');
        return { key, secret };
      },
    };
  }
}
