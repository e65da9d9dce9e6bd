import { CliError, errnoOf, reasonOf } from '../core/errors';
import { CHECK_URL, type Fault, PASSING } from './faults';
import { type Broken, NEEDS_LOGIN, ProxyRefusal } from './http/adapter';
import type { ProxyServer } from './http/proxy';
import { SIZE_LIMITS } from './replies';

const TRUST =
  'Pass the certificate, or that of its authority, with --ca-file; ' +
  'or pin it by running `ngkv context add` (again, with --force) in a terminal.';

/** By the error's code, as Node.js, undici or Bun spells it. */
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
    "Use the host name that it was issued for, or pass the server's own with --ca-file.",
  ],
  [/SELF_SIGNED/, 'its certificate is self-signed', TRUST],
  [/^UNABLE_TO_|^CERT_/, 'its certificate is not from a trusted authority', TRUST],
  [
    /^(EPROTO|ERR_SSL_)/,
    'it does not speak TLS',
    'A URL with no scheme means https; for plain HTTP write http://.',
  ],
  [
    /^HPE_|^HTTPParserError$|^Malformed_HTTP/,
    'it does not speak HTTP',
    'Check the port, and whether the URL should start with https://.',
  ],
];
const DROPPED =
  /^(ECONNRESET|EPIPE|UND_ERR_SOCKET|UND_ERR_RES_CONTENT_LENGTH_MISMATCH|HPE_INVALID_EOF_STATE)$/;

function proxyHint(proxy?: ProxyServer): string {
  if (!proxy) return '';
  const { variable, host, port } = proxy;
  const advice = 'check it, or exempt the server with NO_PROXY';
  return ` ${variable} names the proxy ${host}:${port}: ${advice}.`;
}

function refusalFault({ message, status }: ProxyRefusal, url: string, proxy?: ProxyServer): Fault {
  const login =
    status === NEEDS_LOGIN ? `Give its login as ${proxy?.scheme}://USER:PASSWORD@HOST:PORT.` : '';
  const what = `Cannot reach ${url}: the proxy refused (${message}).`;
  return {
    error: new CliError('server', what, (login + proxyHint(proxy)).trim()),
    mayHaveRun: false,
    remedy: status && PASSING.includes(status) ? 'retry' : undefined,
  };
}

/** What it means that a request got no complete response. */
export function brokenFault(
  { cause, sent }: Broken,
  url: string,
  proxy: ProxyServer | undefined,
  isLarge: boolean,
): Fault {
  if (cause instanceof CliError) return { error: cause, mayHaveRun: sent };
  if (cause instanceof ProxyRefusal) return refusalFault(cause, url, proxy);
  const fault = (message: string, hint: string): Fault => ({
    error: new CliError('server', message, hint + proxyHint(proxy)),
    mayHaveRun: sent,
  });
  const code = errnoOf((cause as Error).cause) ?? errnoOf(cause) ?? (cause as Error).name;
  if (DROPPED.test(code)) {
    const hint = isLarge
      ? `The request may be too large. ${SIZE_LIMITS}`
      : "Check the server's log, and whether the URL should start with http:// or https://.";
    const broke = fault(`The connection to ${url} broke before an answer came.`, hint);
    return { ...broke, remedy: 'retry' };
  }
  const [, what = reasonOf(cause), hint = CHECK_URL] =
    NETWORK.find(([pattern]) => pattern.test(code)) ?? [];
  return fault(`Cannot reach ${url}: ${what}.`, hint);
}
