export interface Response {
  status: number;
  headers: Record<string, string | string[] | undefined>;
  body: string;
}

/** The request got no complete response. Unless it was `sent`, the server cannot have acted. */
export interface Broken {
  cause: unknown;
  sent: boolean;
}

/** Posts to one server. It follows no redirect, repeats nothing, and has no deadline of its own. */
export interface Adapter {
  /** Never rejects. When `signal` is aborted, its reason is the cause. */
  post(body: string, signal: AbortSignal): Promise<Response | Broken>;
  close(): Promise<void>;
}

export const HEADERS = {
  'content-type': 'application/json',
  accept: 'application/json',
  'user-agent': 'ngkv',
};

/** An error as the system would give it. */
export function errorWithCode(code: string): Error {
  return Object.assign(new Error(code), { code });
}

export const NEEDS_LOGIN = 407;

/** A proxy gave no tunnel to the server. `status` is HTTP's word for why. */
export class ProxyRefusal extends Error {
  constructor(
    reason: string,
    readonly status?: number,
  ) {
    super(reason);
  }
}

/** The server did not answer before the deadline. */
export class TimedOut extends Error {}

/** The certificate of a server or proxy is not trusted. `code` is OpenSSL's word for why. */
export class Distrusted extends Error {
  constructor(readonly code: string) {
    super(code);
  }
}
