import { CliError } from '../core/errors';
import { CODE, type RpcError } from './codes';
import type { Connection } from './endpoint';
import { NEEDS_LOGIN, type Response } from './http/adapter';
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

export const CHECK_URL =
  "Check that the URL is the server's own: the one that its agents connect to, " +
  "not the dashboard's.";

/** Statuses that tell of a passing state. */
export const PASSING = [429, 502, 503, 504];
/** nginx makes this page itself, under `limit_req` and `limit_conn`, and passes nothing on. */
const NGINX_LIMIT = /<title>503 Service Temporarily Unavailable<.*<center>(nginx|openresty)/s;

export function timedOut({ endpoint, timeout }: Connection): CliError {
  const limit = timeout < 1000 ? `${timeout} ms` : `${timeout / 1000} s`;
  return new CliError(
    'server',
    `Timed out: ${endpoint.url} did not answer within ${limit}.`,
    'Check the server and the network, or allow more time with --timeout, such as --timeout 2m.',
  );
}

export function misshapenFault(url: string, method: string): Fault {
  return {
    error: new CliError('server', `${url} does not answer ${method} as NodeGet does.`, CHECK_URL),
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
  const what = whole ? `rejected the request: ${whole.message}` : 'left some calls unanswered';
  const error = new CliError('server', `${url} ${what}.`, CHECK_URL);
  return { error, mayHaveRun: true, remedy: whole ? undefined : 'retry' };
}

/** `Retry-After` holds seconds or a date. */
function waitAskedIn({ 'retry-after': after }: Response['headers'], now: number): number {
  const wait = Number.isNaN(Number(after)) ? Date.parse(String(after)) - now : Number(after) * 1000;
  return Math.max(wait || 0, 0);
}

function tooLargeFault(url: string): Fault {
  const error = toCliError({
    code: CODE.requestTooLarge,
    message: `The request is too large for ${url} (HTTP 413)`,
  });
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
  const fault = (what: string, hint: string): Fault => ({
    error: new CliError('server', `${url} ${what}.`, hint),
    mayHaveRun,
  });
  if (status === 413) return tooLargeFault(url);
  if (status >= 300 && status < 400) {
    const target = String(headers.location ?? 'another address').replace(
      /[?#].*|(?<=\/\/)[^/]*@/g,
      '',
    );
    const hint =
      'Redirects are not followed, since the token would go along. ' +
      'If that is your server, use its URL.';
    return fault(`redirects to ${target} (HTTP ${status})`, hint);
  }
  if (PASSING.includes(status)) {
    const retryAfter = waitAskedIn(headers, now);
    const asked = retryAfter > 0 ? `, and asks to wait ${Math.ceil(retryAfter / 1000)} s` : '';
    const busy = isLimited
      ? fault(
          `is too busy (HTTP ${status})${asked}`,
          "Try again later, or raise its jsonrpc_max_connections or its proxy's rate limit.",
        )
      : fault(
          `is unavailable (HTTP ${status})${asked}`,
          'Check that NodeGet is running behind its proxy.',
        );
    return { ...busy, remedy: 'retry', retryAfter, isBusy: isLimited || status === 503 };
  }
  if ([401, 403, 407].includes(status)) {
    const hint =
      status === NEEDS_LOGIN
        ? "Give the proxy's login as http://USER:PASSWORD@HOST:PORT."
        : 'A proxy or an access gateway stands before NodeGet: ' +
          'let this client through, or use another address.';
    return fault(`turned the request away (HTTP ${status})`, hint);
  }
  if (status >= 500)
    return fault(`failed (HTTP ${status})`, "Check the server's log, then try again.");
  if (status === 400 && /plain HTTP|HTTP request to an HTTPS|speaking plain/i.test(body))
    return fault('expects TLS (HTTP 400)', 'Start the URL with https://.');
  const got =
    body.trim() === ''
      ? 'an empty body'
      : /^\s*</.test(body)
        ? 'a web page (a login page?)'
        : 'something else';
  return fault(
    `answered with ${got}, not NodeGet's JSON-RPC (HTTP ${status})`,
    `${CHECK_URL} Try the path /nodeget/rpc.`,
  );
}
