import { CliError, errnoOf, reasonOf } from '../core/errors';
import type { Message } from '../core/language';
import { sentences } from '../core/messages';
import type { Connection } from './endpoint';
import { type Fault, PASSING } from './faults';
import { msg } from './faults.messages';
import { type Broken, Distrusted, NEEDS_LOGIN, ProxyRefusal, TimedOut } from './http/adapter';
import type { ProxyServer } from './http/proxy';
import { msg as serverMsg } from './messages';

/** By the error's code, as Node.js, undici or Bun spells it. */
const NETWORK: [code: RegExp, what: (facts: { url: string }) => Message, hint: Message][] = [
  [/^ECONNREFUSED$/, msg.refused, msg.checkRunning],
  [/^(ENOTFOUND|EAI_AGAIN)$/, msg.unknownHost, msg.checkDns],
  [/^(EHOSTUNREACH|ENETUNREACH|ETIMEDOUT)$/, msg.noRoute, msg.checkNetwork],
  [/^ENOENT$/, msg.noSocket, msg.checkSocket],
  [/^EACCES$/, msg.socketDenied, msg.changeUser],
  [/^CERT_(HAS_EXPIRED|NOT_YET_VALID)$/, msg.expiredCertificate, msg.renewCertificate],
  [/ALTNAME_INVALID$/, msg.wrongName, msg.useIssuedName],
  [/SELF_SIGNED/, msg.selfSigned, msg.howToTrust],
  [/^UNABLE_TO_|^CERT_/, msg.untrusted, msg.howToTrust],
  [/^(EPROTO|ERR_SSL_)/, msg.noTls, msg.useHttp],
  [/^HPE_|^HTTPParserError$|^Malformed_HTTP/, msg.noHttp, msg.checkPort],
];
const DROPPED =
  /^(ECONNRESET|EPIPE|UND_ERR_SOCKET|UND_ERR_RES_CONTENT_LENGTH_MISMATCH|HPE_INVALID_EOF_STATE)$/;

/** What it means that a request got no complete response. */
export function brokenFault(
  { cause, sent }: Broken,
  { endpoint: { url }, timeout }: Connection,
  proxy: ProxyServer | undefined,
  isLarge: boolean,
): Fault {
  if (cause instanceof CliError) return { error: cause, mayHaveRun: sent };
  if (cause instanceof TimedOut) {
    const error = new CliError('server', msg.timedOut({ url, ms: timeout }), msg.allowMoreTime);
    return { error, mayHaveRun: sent };
  }
  // The proxy's password must not become a fact of the message.
  const checkProxy =
    proxy && msg.checkProxy({ variable: proxy.variable, host: proxy.host, port: proxy.port });
  const fault = (what: Message, hint?: Message): Fault => ({
    error: new CliError('server', what, sentences(hint, checkProxy)),
    mayHaveRun: sent,
  });
  if (cause instanceof ProxyRefusal) {
    const { message: reason, status } = cause;
    const login =
      proxy && status === NEEDS_LOGIN ? msg.giveProxyLogin({ scheme: proxy.scheme }) : undefined;
    const remedy = status && PASSING.includes(status) ? 'retry' : undefined;
    return { ...fault(msg.proxyRefused({ url, reason }), login), mayHaveRun: false, remedy };
  }
  const code = errnoOf((cause as Error).cause) ?? errnoOf(cause) ?? (cause as Error).name;
  if (DROPPED.test(code)) {
    const hint = isLarge ? sentences(msg.mayBeTooLarge, serverMsg.sizeLimits) : msg.checkScheme;
    return { ...fault(msg.broke({ url }), hint), remedy: 'retry' };
  }
  const [, what, hint] = NETWORK.find(([pattern]) => pattern.test(code)) ?? [];
  if (what) return fault(what({ url }), hint);
  if (cause instanceof Distrusted)
    return fault(msg.invalidCertificate({ url, code }), msg.checkUrl);
  return fault(msg.unreachable({ url, reason: reasonOf(cause) }), msg.checkUrl);
}
