import { generateKeyPairSync, sign, X509Certificate } from 'node:crypto';

function der(tag, ...parts) {
  const body = Buffer.concat(parts.map((part) => Buffer.from(part)));
  const { length } = body;
  const size =
    length < 128 ? [length] : length < 256 ? [0x81, length] : [0x82, length >> 8, length & 255];
  return Buffer.concat([Buffer.from([tag, ...size]), body]);
}

const list = (...parts) => der(0x30, ...parts);
const oid = (hex) => der(6, Buffer.from(hex, 'hex'));
const nameOf = (text) => list(der(0x31, list(oid('550403'), der(12, text))));
const ECDSA_WITH_SHA256 = list(oid('2a8648ce3d040302'));
const IS_AUTHORITY = list(oid('551d13'), der(4, list(der(1, [255]))));

/**
 * A new certificate for a host name or an IPv4 address, self-signed unless it has an `issuer`.
 * Node.js cannot make one, and openssl's flags for past dates differ by version.
 */
export function certificate({
  until = '491231000000Z',
  host = '127.0.0.1',
  isAuthority = false,
  issuer = undefined,
  name = isAuthority ? 'authority' : 'test',
} = {}) {
  const { publicKey, privateKey } = generateKeyPairSync('ec', { namedCurve: 'P-256' });
  const altName = /^\d/.test(host) ? der(0x87, host.split('.').map(Number)) : der(0x82, host);
  const signed = list(
    der(0xa0, der(2, [2])),
    der(2, [1]),
    ECDSA_WITH_SHA256,
    nameOf(issuer?.name ?? name),
    list(der(0x17, '000101000000Z'), der(0x17, until)),
    nameOf(name),
    publicKey.export({ type: 'spki', format: 'der' }),
    der(0xa3, list(isAuthority ? IS_AUTHORITY : list(oid('551d11'), der(4, list(altName))))),
  );
  const signature = sign('sha256', signed, issuer?.key ?? privateKey);
  return {
    name,
    key: privateKey.export({ type: 'pkcs8', format: 'pem' }),
    cert: new X509Certificate(list(signed, ECDSA_WITH_SHA256, der(3, [0], signature))).toString(),
  };
}
