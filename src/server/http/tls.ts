import { X509Certificate } from 'node:crypto';
import { once } from 'node:events';
import { isIP, type Socket } from 'node:net';
import { connect, type TLSSocket } from 'node:tls';
import type { Surroundings } from '../../core/surroundings';
import { Distrusted } from './adapter';
import { usualAuthorities } from './authorities';

interface Trust {
  /** PEM certificates to trust in place of the usual ones: authorities, or the server's own. */
  ca?: string;
  surroundings: Surroundings;
}

const PEM = /-----BEGIN CERTIFICATE-----([^-]+)-----END CERTIFICATE-----/g;

/** Speaks TLS, and checks nothing: ask `distrustOf` before anything is sent. */
export async function handshake(
  socket: Socket,
  host: string,
  { ca, surroundings }: Trust,
): Promise<TLSSocket> {
  const secured = connect({
    socket,
    host,
    servername: isIP(host) ? undefined : host,
    // Without a partial chain, an intermediate authority would count only beside its root.
    ...(ca
      ? { ca, allowPartialTrustChain: true }
      : { secureContext: usualAuthorities(surroundings.env) }),
    ALPNProtocols: ['http/1.1'],
    rejectUnauthorized: false,
  });
  await once(secured, 'secureConnect');
  return secured.on('error', () => {});
}

export function certificateOf(socket: TLSSocket): X509Certificate {
  return new X509Certificate(socket.getPeerCertificate().raw);
}

function isPinned({ raw }: X509Certificate, ca: string): boolean {
  return [...ca.matchAll(PEM)].some(([, text = '']) => raw.equals(Buffer.from(text, 'base64')));
}

/** Why the peer is not to be trusted, in OpenSSL's words. A pin stands for the name and issuer. */
export function distrustOf(socket: TLSSocket, trust: Trust): string | undefined {
  if (socket.authorized) return undefined;
  const certificate = certificateOf(socket);
  if (!trust.ca || !isPinned(certificate, trust.ca)) return String(socket.authorizationError);
  const now = trust.surroundings.now();
  if (now > Date.parse(certificate.validTo)) return 'CERT_HAS_EXPIRED';
  return now < Date.parse(certificate.validFrom) ? 'CERT_NOT_YET_VALID' : undefined;
}

/** TLS over `socket`, to a peer that has proved to be `host`. No variable can switch that off. */
export async function secure(socket: Socket, host: string, trust: Trust): Promise<TLSSocket> {
  const secured = await handshake(socket, host, trust);
  const code = distrustOf(secured, trust);
  if (code === undefined) return secured;
  secured.destroy();
  throw new Distrusted(code);
}
