import { messages } from '../core/language';

type Url = { url: string };
type Status = { url: string; status: number };
/** `wait` is how many seconds the server asked for, or 0. */
type Wait = Status & { wait: number };

const andWait = (seconds: number): string => (seconds > 0 ? `, and asks to wait ${seconds} s` : '');
const unreachable =
  (why: string) =>
  ({ url }: Url) =>
    `Cannot reach ${url}: ${why}.`;

export const msg = messages('faults', {
  timedOut: ({ url, ms }: Url & { ms: number }) =>
    `Timed out: ${url} did not answer within ${ms < 1000 ? `${ms} ms` : `${ms / 1000} s`}.`,
  allowMoreTime:
    'Check the server and the network, or allow more time with --timeout, such as --timeout 2m.',
  misshapen: ({ url, method }: Url & { method: string }) =>
    `${url} does not answer ${method} as NodeGet does.`,
  checkUrl:
    "Check that the URL is the server's own: the one that its agents connect to, not the dashboard's.",
  rejected: ({ url, said }: Url & { said: string }) => `${url} rejected the request: ${said}.`,
  unanswered: ({ url }: Url) => `${url} left some calls unanswered.`,
  redirects: ({ url, status, target }: Status & { target?: string }) =>
    `${url} redirects to ${target ?? 'another address'} (HTTP ${status}).`,
  useTarget:
    'ngkv does not follow redirects, since that would send the token to the other address. If that is your server, use its URL.',
  busy: ({ url, status, wait }: Wait) => `${url} is too busy (HTTP ${status})${andWait(wait)}.`,
  raiseRateLimit:
    "Try again later, or raise its jsonrpc_max_connections or its proxy's rate limit.",
  unavailable: ({ url, status, wait }: Wait) =>
    `${url} is unavailable (HTTP ${status})${andWait(wait)}.`,
  checkBehindProxy: 'Check that NodeGet is running behind its proxy.',
  turnedAway: ({ url, status }: Status) => `${url} turned the request away (HTTP ${status}).`,
  giveProxyLogin: ({ scheme }: { scheme: string }) =>
    `Give the proxy's login as ${scheme}://USER:PASSWORD@HOST:PORT.`,
  passGateway:
    'A proxy or an access gateway is in front of NodeGet. Let this client through, or use another address.',
  failed: ({ url, status }: Status) => `${url} failed (HTTP ${status}).`,
  expectsTls: ({ url }: Url) => `${url} expects TLS (HTTP 400).`,
  useHttps: 'Start the URL with https://.',
  notJsonRpc: ({ url, status, body }: Status & { body: 'empty' | 'page' | 'other' }) =>
    `${url} answered with ${
      { empty: 'an empty body', page: 'a web page (a login page?)', other: 'something else' }[body]
    }, not NodeGet's JSON-RPC (HTTP ${status}).`,
  tryRpcPath: 'Try the path /nodeget/rpc.',

  unreachable: ({ url, reason }: Url & { reason: string }) => `Cannot reach ${url}: ${reason}.`,
  refused: unreachable('the connection was refused'),
  checkRunning: 'Check that the server is running, and its address and port.',
  unknownHost: unreachable('its name was not found'),
  checkDns: "Check the host name and this machine's DNS.",
  noRoute: unreachable('there is no route to it'),
  checkNetwork: 'Check the network and any firewall.',
  noSocket: unreachable('there is no such socket'),
  checkSocket: "Check the path, and enable_unix_socket in the server's configuration.",
  socketDenied: unreachable('permission was denied'),
  changeUser: 'Run as a user who may open the socket.',
  expiredCertificate: unreachable('its certificate has expired or is not yet valid'),
  renewCertificate: "Renew it, or check this machine's clock.",
  wrongName: unreachable('its certificate is for another name'),
  useIssuedName:
    "Use the host name that it was issued for, or pass the server's own certificate with --ca-file.",
  selfSigned: unreachable('its certificate is self-signed'),
  untrusted: unreachable('its certificate is not from a trusted authority'),
  howToTrust:
    'Pass the certificate, or that of its authority, with --ca-file; or pin it by running `ngkv context add` (again, with --force) in a terminal.',
  invalidCertificate: ({ url, code }: Url & { code: string }) =>
    `Cannot reach ${url}: its certificate is not valid (${code}).`,
  noTls: unreachable('it does not speak TLS'),
  useHttp: 'A URL with no scheme means https; for plain HTTP write http://.',
  noHttp: unreachable('it does not speak HTTP'),
  checkPort: 'Check the port, and whether the URL should start with https://.',
  proxyRefused: ({ url, reason }: Url & { reason: string }) =>
    `Cannot reach ${url}: the proxy refused (${reason}).`,
  checkProxy: ({ variable, host, port }: { variable: string; host: string; port: number }) =>
    `${variable} names the proxy ${host}:${port}: check it, or exempt the server with NO_PROXY.`,
  broke: ({ url }: Url) => `The connection to ${url} broke before an answer came.`,
  mayBeTooLarge: 'The request may be too large.',
  checkScheme: "Check the server's log, and whether the URL should start with http:// or https://.",
});
