import type { Message } from '../core/language';
import type { Json } from '../core/values/json';

/** The server's `data` is left out on purpose: it may quote the token. */
export interface RpcError {
  code: number;
  message: string;
  /** What to tell a person, when ngkv made this error in place of a reply that never came. */
  text?: Message;
}

export type Reply<T = Json> =
  { result: T; error?: undefined } | { result?: undefined; error: RpcError };

export const CODE = {
  malformedToken: 101,
  denied: 102,
  database: 103,
  notFound: 105,
  badInput: 108,
  other: 999,
  requestTooLarge: -32007,
  replyTooLarge: -32008,
  batchReplyTooLarge: -32011,
  invalidRequest: -32600,
  noSuchMethod: -32601,
  invalidParams: -32602,
  internal: -32603,
  parseError: -32700,
} as const;
