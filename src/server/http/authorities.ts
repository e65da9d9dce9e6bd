import { readFileSync } from 'node:fs';
import { createSecureContext, rootCertificates, type SecureContext } from 'node:tls';
import type { Environment } from '../../core/surroundings';
import { entryOf } from '../../core/values/collections';

/** Parsing the usual authorities takes longer than a handshake, so it is done once. */
const CONTEXTS = new Map<string, SecureContext>();

/** The runtimes pass over a file that they cannot read, too. */
function contentOf(path: string | undefined): string[] {
  try {
    return path ? [readFileSync(path, 'utf8')] : [];
  } catch {
    return [];
  }
}

/** Bun adds the authorities in SSL_CERT_FILE to the usual ones. This does so for Node.js. */
export function usualAuthorities(env: Environment): SecureContext | undefined {
  const { SSL_CERT_FILE: file, NODE_EXTRA_CA_CERTS: extra } = env;
  if ('Bun' in globalThis || !file || file === extra) return undefined;
  return entryOf(CONTEXTS, file, () =>
    createSecureContext({ ca: [...rootCertificates, ...contentOf(extra), ...contentOf(file)] }),
  );
}
