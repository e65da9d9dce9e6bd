import { parseDuration, SECOND } from '../conventions/durations';
import { CliError, usageError } from '../errors';
import { type Connection, type Endpoint, parseEndpoint, sameServer } from '../nodeget/endpoint';
import { processSurroundings } from '../surroundings';
import { didYouMean, quote } from '../values/text';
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

export function contextNamed(settings: Settings, name: string): SavedContext {
  const context = settings.contexts.find((each) => each.name === name);
  if (context) return context;
  const names = settings.contexts.map((each) => each.name);
  const inSandbox =
    process.env[SANDBOX_VARIABLE] && 'Saved contexts cannot be reached from inside a sandbox.';
  const hint = inSandbox || (didYouMean(name, names) ?? 'List them: ngkv context list');
  throw usageError(`There is no context ${quote(name)}.`, hint);
}

export async function readSmallFile(path: string): Promise<string> {
  const { readText } = await import('./input');
  return (await readText(path, { limit: 4 * 2 ** 20, surroundings: processSurroundings() })).trim();
}

export function checkedToken(token: string): string {
  if (/^[^\r\n]*[:|][^\r\n]*$/.test(token)) return token;
  const message = token === '' ? 'The token is empty.' : 'That is not a NodeGet token.';
  throw new CliError('denied', message, 'A token is one line: KEY:SECRET or USERNAME|PASSWORD.');
}

export async function readCertificates(path: string): Promise<string> {
  const text = await readSmallFile(path);
  if (text.includes('-----BEGIN ')) return text;
  throw usageError(
    `${path} holds no certificate.`,
    '--ca-file takes a PEM file, with BEGIN CERTIFICATE lines.',
  );
}

function chooseServer(
  options: ConnectionOptions,
  warn: (text: string) => void,
): { endpoint: Endpoint; saved?: SavedContext } {
  const { NODEGET_URL, NGKV_CONTEXT, [SANDBOX_VARIABLE]: sandbox } = process.env;
  const from = (saved: SavedContext) => ({ endpoint: parseEndpoint(saved.url), saved });
  if (options.url) {
    const endpoint = parseEndpoint(options.url);
    const saved = options.context ? contextNamed(readSettings(), options.context) : undefined;
    return saved && sameServer(saved.url, endpoint.url) ? { endpoint, saved } : { endpoint };
  }
  if (options.context) return from(contextNamed(readSettings(), options.context));
  if (sandbox) {
    // A shell's start-up file, or the script being rehearsed, may well point NODEGET_URL back at production.
    const own = contextNamed(readSettings(), SANDBOX_CONTEXT);
    if (NODEGET_URL && NODEGET_URL !== own.url)
      warn('NODEGET_URL is ignored inside a sandbox; only --url leaves it.');
    if (NODEGET_URL !== own.url) return from(own);
  }
  if (NODEGET_URL) return { endpoint: parseEndpoint(NODEGET_URL) };
  const settings = readSettings();
  const name = NGKV_CONTEXT || settings.current_context;
  const empty = ['NODEGET_URL', 'NGKV_CONTEXT'].find((variable) => process.env[variable] === '');
  // A script whose own variable is unset must not end up on whatever server is current.
  if (empty && name && !NGKV_CONTEXT)
    throw usageError(
      `${empty} is empty.`,
      `Give it a value, or unset it to use the context ${name}.`,
    );
  if (name) return from(contextNamed(settings, name));
  throw usageError(
    'No server is set.',
    'Save one with `ngkv context add NAME --url URL`, or set NODEGET_URL and NODEGET_TOKEN. To try ngkv without a server: ngkv sandbox --demo',
  );
}

async function chooseToken(options: ConnectionOptions, saved?: SavedContext): Promise<string> {
  const { NODEGET_TOKEN, NODEGET_TOKEN_FILE } = process.env;
  if (options.tokenFile) return readSmallFile(options.tokenFile);
  const token = saved?.token || NODEGET_TOKEN?.trim();
  if (token) return token;
  if (NODEGET_TOKEN_FILE) return readSmallFile(NODEGET_TOKEN_FILE);
  const hint =
    'Set NODEGET_TOKEN or NODEGET_TOKEN_FILE, pass --token-file, or save one with `ngkv context add`.';
  throw new CliError('denied', 'No token is set.', hint);
}

export async function resolveConnection(
  options: ConnectionOptions,
  warn: (text: string) => void,
): Promise<Connection> {
  const timeout =
    options.timeout === undefined ? 30 * SECOND : parseDuration(options.timeout, '--timeout');
  const { endpoint, saved } = chooseServer(options, warn);
  const inSandbox = Boolean(process.env[SANDBOX_VARIABLE]) && !options.url;
  const caFile = options.caFile ?? saved?.ca_file;
  return {
    surroundings: processSurroundings(),
    endpoint,
    timeout,
    token: checkedToken(await chooseToken(options, saved)),
    ca: caFile && (await readCertificates(caFile)),
    direct: inSandbox,
    context: saved?.name ?? (inSandbox ? SANDBOX_CONTEXT : undefined),
    usesSavedToken: !options.tokenFile && Boolean(saved?.token),
  };
}
