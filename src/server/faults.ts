import { CliError } from '../core/errors';
import type { Message } from '../core/language';
import { sentences } from '../core/messages';
import { CODE, type RpcError } from './codes';
import { msg } from './faults.messages';
import { NEEDS_LOGIN, type Response } from './http/adapter';
import { msg as serverMsg } from './messages';
import { toCliError } from './replies';

/** A request that got no JSON-RPC answer, and what may be done about it. */
export interface Fault {
  error: CliError;
  /** The server may have acted on the calls. */
  mayHaveRun: boolean;
  remedy?: 'retry' | 'split';
  /** Milliseconds that the server asked us to wait. */
  retryAfter?: number;
  /** The server may be limiting the rate of requests. */
  isBusy?: boolean;
}

/** Statuses that tell of a passing state. */
export const PASSING = [429, 502, 503, 504];
/** nginx makes this page itself, under `limit_req` and `limit_conn`, and passes nothing on. */
const NGINX_LIMIT = /<title>503 Service Temporarily Unavailable<.*<center>(nginx|openresty)/s;

export function misshapenFault(url: string, method: string): Fault {
  return {
    error: new CliError('server', msg.misshapen({ url, method }), msg.checkUrl),
    mayHaveRun: true,
  };
}

/** JSON-RPC came back, but not for every call. `whole` is its error for the whole request. */
export function unansweredFault(url: string, whole?: RpcError): Fault {
  if (whole?.code === CODE.requestTooLarge) return tooLargeFault(url);
  if (whole?.code === CODE.batchReplyTooLarge) {
    return {
      error: toCliError({ ...whole, code: CODE.replyTooLarge }),
      mayHaveRun: true,
      remedy: 'split',
    };
  }
  const what = whole ? msg.rejected({ url, said: whole.message }) : msg.unanswered({ url });
  const error = new CliError('server', what, msg.checkUrl);
  return { error, mayHaveRun: true, remedy: whole ? undefined : 'retry' };
}

/** `Retry-After` holds seconds or a date. */
function waitAskedIn({ 'retry-after': after }: Response['headers'], now: number): number {
  const wait = Number.isNaN(Number(after)) ? Date.parse(String(after)) - now : Number(after) * 1000;
  return Math.max(wait || 0, 0);
}

function tooLargeFault(url: string): Fault {
  const error = new CliError('server', serverMsg.requestTooLarge({ url }), serverMsg.sizeLimits);
  return { error, mayHaveRun: false, remedy: 'split' };
}

/** What a response that is not JSON-RPC means. Its body may echo the token, so is never quoted. */
export function responseFault(
  { status, headers, body }: Response,
  url: string,
  now: number,
): Fault {
  const isLimited = status === 429 || (status === 503 && NGINX_LIMIT.test(body));
  const mayHaveRun = status < 300 || (status >= 500 && !isLimited);
  const fault = (what: Message, hint: Message): Fault => ({
    error: new CliError('server', what, hint),
    mayHaveRun,
  });
  if (status === 413) return tooLargeFault(url);
  if (status >= 300 && status < 400) {
    const target = headers.location?.toString().replace(/[?#].*|(?<=\/\/)[^/]*@/g, '');
    return fault(msg.redirects({ url, status, target }), msg.useTarget);
  }
  if (PASSING.includes(status)) {
    const retryAfter = waitAskedIn(headers, now);
    const wait = Math.ceil(retryAfter / 1000);
    const busy = isLimited
      ? fault(msg.busy({ url, status, wait }), msg.raiseRateLimit)
      : fault(msg.unavailable({ url, status, wait }), msg.checkBehindProxy);
    return { ...busy, remedy: 'retry', retryAfter, isBusy: isLimited || status === 503 };
  }
  if ([401, 403, 407].includes(status)) {
    const hint = status === NEEDS_LOGIN ? msg.giveProxyLogin({ scheme: 'http' }) : msg.passGateway;
    return fault(msg.turnedAway({ url, status }), hint);
  }
  if (status >= 500) return fault(msg.failed({ url, status }), serverMsg.checkLog);
  if (status === 400 && /plain HTTP|HTTP request to an HTTPS|speaking plain/i.test(body))
    return fault(msg.expectsTls({ url }), msg.useHttps);
  const kind = body.trim() === '' ? 'empty' : /^\s*</.test(body) ? 'page' : 'other';
  return fault(
    msg.notJsonRpc({ url, status, body: kind }),
    sentences(msg.checkUrl, msg.tryRpcPath),
  );
}
