import { errnoOf } from '../../core/errors';
import type { Endpoint } from '../endpoint';
import { type Adapter, errorWithCode, HEADERS } from './adapter';

/** `fetch` does not say whether it sent anything, but only connecting ends in these errors. */
const BEFORE_SENDING =
  /^(ECONNREFUSED|ENOTFOUND|EAI_AGAIN|ENOENT|EACCES|EPROTO)$|CERT|^UNABLE_TO_|WRONG_VERSION/;

function wasSent(cause: unknown): boolean {
  const { syscall } = cause as NodeJS.ErrnoException;
  return syscall !== 'connect' && !BEFORE_SENDING.test(errnoOf(cause) ?? '');
}

/** Bun's `fetch`, with all that it would take from the environment switched off. */
export function fetchAdapter({ origin, path, socketPath }: Endpoint): Adapter {
  const options = {
    method: 'POST',
    headers: HEADERS,
    redirect: 'manual',
    unix: socketPath,
    proxy: false,
    timeout: false,
    decompress: false,
    verbose: false,
    tls: { rejectUnauthorized: true },
  } as const;
  return {
    async post(body, signal) {
      if (signal.aborted) return { cause: signal.reason, sent: false };
      try {
        const response = await fetch(origin + path, { ...options, body, signal });
        const headers = Object.fromEntries(response.headers);
        return { status: response.status, headers, body: await response.text() };
      } catch (cause) {
        if (signal.aborted) return { cause: signal.reason, sent: true };
        // Its message quotes the URL, whose query may hold a secret.
        return { cause: errorWithCode(errnoOf(cause) ?? 'UNKNOWN'), sent: wasSent(cause) };
      }
    },
    async close() {},
  };
}
