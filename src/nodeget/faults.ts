import { CliError, errnoOf, reasonOf } from '../errors';
import { CODE, toCliError } from './replies';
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

const CHECK_URL = "Check that the URL is the server's own: the one that its agents connect to, not the dashboard's.";
const TRUST = 'Pass the certificate, or that of its authority, with --ca-file.';

const NETWORK: [code: RegExp, cause: string, hint: string][] = [
  [/^ECONNREFUSED$/, 'the connection was refused', 'Check that the server is running, and its address and port.'],
  [/^(ENOTFOUND|EAI_AGAIN)$/, 'its name was not found', "Check the host name and this machine's DNS."],
  [/^(EHOSTUNREACH|ENETUNREACH|ETIMEDOUT)$/, 'there is no route to it', 'Check the network and any firewall.'],
  [/^ENOENT$/, 'there is no such socket', "Check the path, and enable_unix_socket in the server's configuration."],
  [/^EACCES$/, 'permission was denied', 'Run as a user who may open the socket.'],
  [
    /^CERT_(HAS_EXPIRED|NOT_YET_VALID)$/,
    'its certificate has expired or is not yet valid',
    "Renew it, or check this machine's clock.",
  ],
  [/ALTNAME_INVALID$/, 'its certificate is for another name', 'Use the host name that the certificate was issued for.'],
  [/SELF_SIGNED/, 'its certificate is self-signed', TRUST],
  [/^UNABLE_TO_|^CERT_/, 'its certificate is not from a trusted authority', TRUST],
  [/^(EPROTO|ERR_SSL_)/, 'it does not speak TLS', 'A URL with no scheme means https; for plain HTTP write http://.'],
  [/^HPE_/, 'it does not speak HTTP', 'Check the port, and whether the URL should start with https://.'],
];
const DROPPED = /^(ECONNRESET|EPIPE|UND_ERR_SOCKET|UND_ERR_RES_CONTENT_LENGTH_MISMATCH|HPE_INVALID_EOF_STATE)$/;

export function brokenFault({ cause, sent }: Broken, url: string, proxy: string): Fault {
  if (cause instanceof CliError) return { error: cause, mayHaveRun: sent };
  const code = errnoOf((cause as Error).cause) ?? errnoOf(cause) ?? '';
  const via = proxy && ` The proxy ${new URL(proxy).host} is set: check it, or exempt the server with NO_PROXY.`;
  if (DROPPED.test(code)) {
    const hint = `Check the server's log, and whether the URL should start with http:// or https://.${via}`;
    const error = new CliError('server', `The connection to ${url} broke before an answer came.`, hint);
    return { error, mayHaveRun: sent, remedy: 'retry' };
  }
  const [, what, hint] = NETWORK.find(([pattern]) => pattern.test(code)) ?? [code, reasonOf(cause), CHECK_URL];
  return { error: new CliError('server', `Cannot reach ${url}: ${what}.`, hint + via), mayHaveRun: sent };
}

export function tooLargeFault(url: string, mayHaveRun: boolean): Fault {
  const error = toCliError({ code: CODE.requestTooLarge, message: `The request is too large for ${url} (HTTP 413)` });
  return { error, mayHaveRun, remedy: 'split' };
}

/** What a response that is not JSON-RPC means. Its body is never quoted: it may echo the request. */
export function responseFault({ status, headers, body }: Response, url: string): Fault {
  const mayHaveRun = status < 300 || status >= 500;
  const fault = (what: string, hint: string): Fault => ({
    error: new CliError('server', `${url} ${what}.`, hint),
    mayHaveRun,
  });
  if (status === 413) return tooLargeFault(url, false);
  if (status >= 300 && status < 400) {
    const target = String(headers.location ?? 'another address').replace(/[?#].*/, '');
    const hint = 'Redirects are not followed, since the token would go along. If that is your server, use its URL.';
    return fault(`redirects to ${target} (HTTP ${status})`, hint);
  }
  if ([429, 502, 503, 504].includes(status)) {
    const retry = { remedy: 'retry', retryAfter: Number(headers['retry-after']) * 1000 || undefined } as const;
    return status === 429
      ? { ...retry, ...fault('is too busy (HTTP 429)', 'Try again later, or raise its jsonrpc_max_connections.') }
      : { ...retry, ...fault(`is unavailable (HTTP ${status})`, 'Check that NodeGet is running behind its proxy.') };
  }
  if ([401, 403, 407].includes(status)) {
    const hint = 'A proxy or an access gateway stands before NodeGet: let this client through, or use another address.';
    return fault(`turned the request away (HTTP ${status})`, hint);
  }
  if (status >= 500) return fault(`failed (HTTP ${status})`, "Check the server's log, then try again.");
  const got =
    body.trim() === '' ? 'an empty body' : /^\s*</.test(body) ? 'a web page (a login page?)' : 'something else';
  return fault(
    `answered with ${got}, not NodeGet's JSON-RPC (HTTP ${status})`,
    `${CHECK_URL} Try the path /nodeget/rpc.`,
  );
}
