import { CliError, errnoOf, reasonOf } from '../errors';
import type { Connection } from './endpoint';
import { CODE, type RpcError, SIZE_LIMITS, toCliError } from './replies';
import type { Broken, Response } from './transport';

/** A request that got no JSON-RPC answer, and what may be done about it. */
export interface Fault {
  error: CliError;
  /** The server may have acted on the calls. */
  mayHaveRun: boolean;
  remedy?: 'retry' | 'split';
  /** Milliseconds that the server asked us to wait. */
  retryAfter?: number;
}

const CHECK_URL =
  "Check that the URL is the server's own: the one that its agents connect to, not the dashboard's.";
const TRUST = 'Pass the certificate, or that of its authority, with --ca-file.';

const NETWORK: [code: RegExp, cause: string, hint: string][] = [
  [
    /^ECONNREFUSED$/,
    'the connection was refused',
    'Check that the server is running, and its address and port.',
  ],
  [
    /^(ENOTFOUND|EAI_AGAIN)$/,
    'its name was not found',
    "Check the host name and this machine's DNS.",
  ],
  [
    /^(EHOSTUNREACH|ENETUNREACH|ETIMEDOUT)$/,
    'there is no route to it',
    'Check the network and any firewall.',
  ],
  [
    /^ENOENT$/,
    'there is no such socket',
    "Check the path, and enable_unix_socket in the server's configuration.",
  ],
  [/^EACCES$/, 'permission was denied', 'Run as a user who may open the socket.'],
  [
    /^CERT_(HAS_EXPIRED|NOT_YET_VALID)$/,
    'its certificate has expired or is not yet valid',
    "Renew it, or check this machine's clock.",
  ],
  [
    /ALTNAME_INVALID$/,
    'its certificate is for another name',
    'Use the host name that the certificate was issued for.',
  ],
  [/SELF_SIGNED/, 'its certificate is self-signed', TRUST],
  [/^UNABLE_TO_|^CERT_/, 'its certificate is not from a trusted authority', TRUST],
  [
    /^(EPROTO|ERR_SSL_)/,
    'it does not speak TLS',
    'A URL with no scheme means https; for plain HTTP write http://.',
  ],
  [
    /^HPE_|^HTTPParserError$/,
    'it does not speak HTTP',
    'Check the port, and whether the URL should start with https://.',
  ],
];
/** Statuses that tell of a passing state. */
const PASSING = [429, 502, 503, 504];
const DROPPED =
  /^(ECONNRESET|EPIPE|UND_ERR_SOCKET|UND_ERR_RES_CONTENT_LENGTH_MISMATCH|HPE_INVALID_EOF_STATE)$/;

export function timedOut({ endpoint, timeout }: Connection): CliError {
  return new CliError(
    'server',
    `Timed out: ${endpoint.url} did not answer within ${timeout < 1000 ? `${timeout} ms` : `${timeout / 1000} s`}.`,
    'Check the server and the network, or allow more time with --timeout, such as --timeout 2m.',
  );
}

export function brokenFault(
  { cause, sent }: Broken,
  url: string,
  proxy: string,
  isLarge: boolean,
): Fault {
  if (cause instanceof CliError) return { error: cause, mayHaveRun: sent };
  const code = errnoOf((cause as Error).cause) ?? errnoOf(cause) ?? (cause as Error).name;
  const via =
    proxy &&
    ` The proxy ${new URL(proxy).host} is set: check it, or exempt the server with NO_PROXY.`;
  // undici tells of a proxy's refusal only in the words of its error.
  const refusal = /^Proxy .*\((\d{3})\)/.exec(reasonOf(cause))?.[1];
  if (refusal) {
    const hint =
      refusal === '407' ? `Give its login as http://USER:PASSWORD@HOST:PORT.${via}` : via.trim();
    const error = new CliError(
      'server',
      `Cannot reach ${url}: the proxy refused (HTTP ${refusal}).`,
      hint,
    );
    return {
      error,
      mayHaveRun: false,
      remedy: PASSING.includes(Number(refusal)) ? 'retry' : undefined,
    };
  }
  if (DROPPED.test(code)) {
    const hint = isLarge
      ? `The request may be too large. ${SIZE_LIMITS}`
      : "Check the server's log, and whether the URL should start with http:// or https://.";
    const error = new CliError(
      'server',
      `The connection to ${url} broke before an answer came.`,
      hint + via,
    );
    return { error, mayHaveRun: sent, remedy: 'retry' };
  }
  const [, what, hint] = NETWORK.find(([pattern]) => pattern.test(code)) ?? [
    code,
    reasonOf(cause),
    CHECK_URL,
  ];
  return {
    error: new CliError('server', `Cannot reach ${url}: ${what}.`, hint + via),
    mayHaveRun: sent,
  };
}

export function misshapenFault(url: string, method: string): Fault {
  return {
    error: new CliError('server', `${url} does not answer ${method} as NodeGet does.`, CHECK_URL),
    mayHaveRun: true,
  };
}

/** JSON-RPC came back, but not for every call. `whole` is an error that it gave for the request as a whole. */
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
function waitAskedIn({ 'retry-after': after }: Response['headers']): number {
  const wait = Number.isNaN(Number(after))
    ? Date.parse(String(after)) - Date.now()
    : Number(after) * 1000;
  return Math.max(wait || 0, 0);
}

function tooLargeFault(url: string): Fault {
  const error = toCliError({
    code: CODE.requestTooLarge,
    message: `The request is too large for ${url} (HTTP 413)`,
  });
  return { error, mayHaveRun: false, remedy: 'split' };
}

/** What a response that is not JSON-RPC means. Its body is never quoted: it may echo the request. */
export function responseFault({ status, headers, body }: Response, url: string): Fault {
  const mayHaveRun = status < 300 || status >= 500;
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
      'Redirects are not followed, since the token would go along. If that is your server, use its URL.';
    return fault(`redirects to ${target} (HTTP ${status})`, hint);
  }
  if (PASSING.includes(status)) {
    const retryAfter = waitAskedIn(headers);
    const asked = retryAfter > 0 ? `, and asks to wait ${Math.ceil(retryAfter / 1000)} s` : '';
    const busy =
      status === 429
        ? fault(
            `is too busy (HTTP 429)${asked}`,
            'Try again later, or raise its jsonrpc_max_connections.',
          )
        : fault(
            `is unavailable (HTTP ${status})${asked}`,
            'Check that NodeGet is running behind its proxy.',
          );
    return { ...busy, remedy: 'retry', retryAfter };
  }
  if ([401, 403, 407].includes(status)) {
    const hint =
      'A proxy or an access gateway stands before NodeGet: let this client through, or use another address.';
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
