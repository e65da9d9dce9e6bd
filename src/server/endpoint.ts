import { resolve } from 'node:path';
import { usageError } from '../core/errors';
import type { Surroundings } from '../core/surroundings';
import { msg } from './messages';

export interface Endpoint {
  /** One spelling for each server: it is shown, saved and compared. */
  url: string;
  origin: string;
  /** With the query. */
  path: string;
  /** With its `?`. It is never shown, since a gateway's secret may be in it. */
  query?: string;
  socketPath?: string;
}

/** Everything needed to talk to one server. */
export interface Connection {
  /** For the proxy variables, and the clock. */
  surroundings: Surroundings;
  endpoint: Endpoint;
  token: string;
  /** Milliseconds for one request, its retries included. */
  timeout: number;
  /** Certificates to trust in place of the usual ones. */
  ca?: string;
  /** The server is this run's sandbox, which is never reached through a proxy. */
  inSandbox?: boolean;
  /** The saved context that this came from. */
  context?: string;
  usesSavedToken?: boolean;
}

const SCHEMES: Record<string, string> = {
  'http:': 'http:',
  'https:': 'https:',
  'ws:': 'http:',
  'wss:': 'https:',
};

/** Errors do not quote the text: a token pasted in the wrong place must not reach a log. */
export function parseEndpoint(input: string): Endpoint {
  const text = input.trim();
  const socket = /^unix:(?:\/\/)?(.+)/.exec(text)?.[1];
  if (socket)
    return {
      url: `unix:${resolve(socket)}`,
      origin: 'http://localhost',
      path: '/',
      socketPath: resolve(socket),
    };

  const full = /^[a-z][a-z\d+.-]*:\/\//i.test(text) ? text : `https://${text}`;
  const url = URL.canParse(full) && !text.startsWith('/') ? new URL(full) : undefined;
  if (!url || !SCHEMES[url.protocol]) throw usageError(msg.invalidUrl, msg.urlForms);
  if (url.username || url.password) throw usageError(msg.loginInUrl, msg.putTokenInVariable);
  const origin = `${SCHEMES[url.protocol]}//${url.host}`;
  return {
    url: origin + url.pathname.replace(/^\/$/, ''),
    origin,
    path: url.pathname + url.search,
    query: url.search || undefined,
  };
}

/** A normalised URL without the path of the API, which a server offers at two. */
export function serverRoot(url: string): string {
  return url.replace(/(\/nodeget\/rpc)?\/?$/, '');
}

export function sameServer(a: string, b: string): boolean {
  return serverRoot(a) === serverRoot(b);
}
