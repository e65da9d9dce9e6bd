import { parseDuration, SECOND } from '../../core/conventions/durations';
import { CliError, usageError } from '../../core/errors';
import type { Message } from '../../core/language';
import type { Surroundings } from '../../core/surroundings';
import { didYouMean } from '../../core/values/typos';
import { type Connection, type Endpoint, parseEndpoint, sameServer } from '../../server/endpoint';
import { msg } from './messages';
import { SANDBOX_VARIABLE } from './paths';
import { readSettings, type SavedContext, type Settings } from './settings';

export interface ConnectionOptions {
  url?: string;
  context?: string;
  tokenFile?: string;
  caFile?: string;
  timeout?: string;
}

/** The context that a sandbox saves for itself in its own settings. */
export const SANDBOX_CONTEXT = 'sandbox';

export function contextNamed(
  surroundings: Surroundings,
  settings: Settings,
  name: string,
): SavedContext {
  const context = settings.contexts.find((each) => each.name === name);
  if (context) return context;
  const names = settings.contexts.map((each) => each.name);
  const hint = surroundings.env[SANDBOX_VARIABLE]
    ? msg.noContextsInSandbox
    : (didYouMean(name, names) ?? msg.listContexts);
  throw usageError(msg.noSuchContext({ name }), hint);
}

export async function readSmallFile(surroundings: Surroundings, path: string): Promise<string> {
  const { readText } = await import('./input');
  return (await readText(path, { limit: 4 * 2 ** 20, surroundings })).trim();
}

/** The error never quotes the path, which may be the token itself, given in the wrong place. */
export function readTokenFile(surroundings: Surroundings, path: string): Promise<string> {
  return readSmallFile(surroundings, path).catch((error) => {
    if (!(error instanceof CliError) || !/[:|]/.test(path.replace(/^[a-z]:[\\/]/i, '')))
      throw error;
    throw usageError(msg.tokenAsPath, msg.giveTokenPath);
  });
}

export function checkedToken(token: string): string {
  if (/^[^\r\n]*[:|][^\r\n]*$/.test(token)) return token;
  throw new CliError('denied', token === '' ? msg.emptyToken : msg.notAToken, msg.tokenForms);
}

export async function readCertificates(surroundings: Surroundings, path: string): Promise<string> {
  const text = await readSmallFile(surroundings, path);
  if (/-----BEGIN [A-Z\d ]*CERTIFICATE-----/.test(text)) return text;
  throw usageError(msg.noCertificate({ path }), msg.givePem);
}

function chooseServer(
  surroundings: Surroundings,
  options: ConnectionOptions,
  note: (text: Message) => void,
): { endpoint: Endpoint; saved?: SavedContext } {
  const { NODEGET_URL, NGKV_CONTEXT, [SANDBOX_VARIABLE]: sandbox } = surroundings.env;
  const from = (saved: SavedContext, url = saved.url) => ({
    endpoint: parseEndpoint(url + (saved.query ?? '')),
    saved,
  });
  if (options.url) {
    const endpoint = parseEndpoint(options.url);
    const saved = options.context
      ? contextNamed(surroundings, readSettings(surroundings), options.context)
      : undefined;
    if (!saved || !sameServer(saved.url, endpoint.url)) return { endpoint };
    return endpoint.query ? { endpoint, saved } : from(saved, endpoint.url);
  }
  if (options.context)
    return from(contextNamed(surroundings, readSettings(surroundings), options.context));
  if (sandbox) {
    // A shell's start-up file, or the script being rehearsed, may point NODEGET_URL at production.
    const own = contextNamed(surroundings, readSettings(surroundings), SANDBOX_CONTEXT);
    if (NODEGET_URL && NODEGET_URL !== own.url) note(msg.urlIgnored);
    if (NODEGET_URL !== own.url) return from(own);
  }
  if (NODEGET_URL) return { endpoint: parseEndpoint(NODEGET_URL) };
  const settings = readSettings(surroundings);
  const name = NGKV_CONTEXT || settings.current_context;
  const empty = ['NODEGET_URL', 'NGKV_CONTEXT'].find(
    (variable) => surroundings.env[variable] === '',
  );
  // A script whose own variable is unset must not end up on whatever server is current.
  if (empty && name && !NGKV_CONTEXT)
    throw usageError(msg.emptyVariable({ variable: empty }), msg.setOrUnset({ context: name }));
  if (name) return from(contextNamed(surroundings, settings, name));
  throw usageError(msg.noServer, msg.howToSetServer);
}

async function chooseToken(
  surroundings: Surroundings,
  options: ConnectionOptions,
  saved?: SavedContext,
): Promise<string> {
  const { NODEGET_TOKEN, NODEGET_TOKEN_FILE } = surroundings.env;
  if (options.tokenFile) return readTokenFile(surroundings, options.tokenFile);
  const token = saved?.token || NODEGET_TOKEN?.trim();
  if (token) return token;
  if (NODEGET_TOKEN_FILE) return readTokenFile(surroundings, NODEGET_TOKEN_FILE);
  throw new CliError('denied', msg.noToken, msg.howToSetToken);
}

export function timeoutOf({ timeout }: ConnectionOptions): number {
  return timeout === undefined ? 30 * SECOND : parseDuration(timeout, '--timeout');
}

export async function resolveConnection(
  surroundings: Surroundings,
  options: ConnectionOptions,
  note: (text: Message) => void,
): Promise<Connection> {
  const timeout = timeoutOf(options);
  const { endpoint, saved } = chooseServer(surroundings, options, note);
  const inSandbox = Boolean(surroundings.env[SANDBOX_VARIABLE]) && !options.url;
  const usesSavedToken = !options.tokenFile && Boolean(saved?.token);
  const { NODEGET_URL, NODEGET_TOKEN } = surroundings.env;
  // With NODEGET_URL, the variable may be meant for that other server.
  if (
    saved &&
    usesSavedToken &&
    !NODEGET_URL &&
    NODEGET_TOKEN &&
    NODEGET_TOKEN.trim() !== saved.token
  )
    note(msg.tokenIgnored({ context: saved.name }));
  const caFile = options.caFile ?? saved?.ca_file ?? undefined;
  return {
    surroundings,
    endpoint,
    timeout,
    token: checkedToken(await chooseToken(surroundings, options, saved)),
    ca: caFile ? await readCertificates(surroundings, caFile) : (saved?.certificate ?? undefined),
    inSandbox,
    context: saved?.name ?? (inSandbox ? SANDBOX_CONTEXT : undefined),
    usesSavedToken,
  };
}
