import { resolve } from 'node:path';
import { CliError, usageError } from '../../core/errors';
import type { Message } from '../../core/language';
import { common, sentences } from '../../core/messages';
import { ngkvCommand } from '../../core/values/shell';
import { byText } from '../../core/values/text';
import { list as listOf, type View } from '../../core/view';
import { type Endpoint, parseEndpoint } from '../../server/endpoint';
import {
  checkedToken,
  contextNamed,
  readCertificates,
  readSmallFile,
  readTokenFile,
  timeoutOf,
} from '../../state/local/connection';
import {
  readSettings,
  type SavedContext,
  type Settings,
  updateSettings,
} from '../../state/local/settings';
import type { Handler } from '../define';
import type { Session } from '../session';
import type * as commands from './context';
import { msg } from './messages';

/** The token to save; `''` when there is none, and the context will use the environment's. */
async function readToken(session: Session): Promise<string> {
  const { surroundings, invocation } = session;
  const { tokenFile } = invocation.options;
  if (tokenFile) return checkedToken(await readTokenFile(surroundings, tokenFile));
  const token = surroundings.stdin.isTTY
    ? await (await import('../../ui/terminal/prompts')).password(
        surroundings,
        session.terminal.words(msg.askToken),
      )
    : await readSmallFile(surroundings, '-');
  return token.trim() && checkedToken(token.trim());
}

/** ngkv never shows a query, so a context that is replaced under the same URL keeps its own. */
function endpointFor(typed: string, replaced?: SavedContext): Endpoint {
  const endpoint = parseEndpoint(typed);
  if (typed.includes('?') || endpoint.url !== replaced?.url) return endpoint;
  return parseEndpoint(endpoint.url + (replaced.query ?? ''));
}

/** On a terminal they are tried on the server. A script may save one that is not running yet. */
async function credentialsFor(
  session: Session,
  endpoint: Endpoint,
  ca?: string,
): Promise<Pick<SavedContext, 'token' | 'certificate'>> {
  const { surroundings, invocation } = session;
  const check = session.isInteractive ? await import('./check-server') : undefined;
  const server = { surroundings, endpoint, ca, timeout: timeoutOf(invocation.options), token: '' };
  const certificate = await check?.offerToPin(session, server);
  const token = await readToken(session);
  if (!token) return { certificate };
  session.secrets.hideToken(token);
  await check?.tryToken(session, { ...server, token, ca: ca || certificate });
  return { token, certificate };
}

function describe({ contexts, current_context }: Settings) {
  return contexts
    .map(({ name, url, token }) => ({
      name,
      url,
      current: name === current_context,
      has_token: Boolean(token),
    }))
    .sort((a, b) => byText(a.name, b.name));
}

async function change(
  { surroundings }: Session,
  update: (settings: Settings) => Message,
): Promise<View> {
  const [done, contexts] = await updateSettings(
    surroundings,
    (settings) => [update(settings), describe(settings)] as const,
  );
  const overriding = ['NODEGET_URL', 'NGKV_CONTEXT'].find((variable) => surroundings.env[variable]);
  const notes = overriding ? [{ note: msg.overridden({ variable: overriding }) }] : [];
  return { json: () => contexts, parts: () => [{ say: done }, ...notes] };
}

export const add: Handler<typeof commands.add> = async (session, { name, force }) => {
  const { surroundings } = session;
  const { url: typed, caFile } = session.invocation.options;
  if (!typed) {
    const command = ngkvCommand('context add', [name], ['--url', 'https://nodeget.example.com']);
    throw usageError(msg.needsUrl, common.forExample({ words: command }));
  }
  if (!/^[\p{L}\p{N}_][\p{L}\p{N}_.@-]*$/u.test(name)) throw usageError(msg.invalidName);
  const assertFree = ({ contexts }: Settings): void => {
    if (force || !contexts.some((each) => each.name === name)) return;
    throw new CliError('refused', msg.exists({ name }), common.addForce);
  };
  const before = readSettings(surroundings);
  assertFree(before);
  const endpoint = endpointFor(
    typed,
    before.contexts.find((each) => each.name === name),
  );
  const { url, query } = endpoint;
  const ca = caFile && (await readCertificates(surroundings, caFile));
  const { token, certificate } = await credentialsFor(session, endpoint, ca);

  return change(session, (settings) => {
    assertFree(settings);
    const saved = { name, url, query, token, ca_file: caFile && resolve(caFile), certificate };
    // Only the very first context becomes current: adding one must not redirect anyone's commands.
    if (settings.contexts.length === 0) settings.current_context = name;
    settings.contexts = [...settings.contexts.filter((each) => each.name !== name), saved];
    const next =
      settings.current_context === name
        ? msg.isCurrent
        : msg.switchTo({ command: ngkvCommand('context use', [name]) });
    const shown = { name, url: query ? `${url}?…` : url };
    return sentences(token ? msg.saved(shown) : msg.savedWithoutToken(shown), next);
  });
};

export const use: Handler<typeof commands.use> = (session, { name }) =>
  change(session, (settings) => {
    const { url } = contextNamed(session.surroundings, settings, name);
    settings.current_context = name;
    return msg.nowUsing({ name, url });
  });

export const remove: Handler<typeof commands.remove> = (session, { name }) =>
  change(session, (settings) => {
    const removed = contextNamed(session.surroundings, settings, name);
    settings.contexts = settings.contexts.filter((each) => each !== removed);
    if (settings.current_context !== name) return msg.removed({ name });
    settings.current_context = undefined;
    return sentences(msg.removed({ name }), msg.noneCurrent);
  });

export const list: Handler<typeof commands.list> = async ({ surroundings }) =>
  listOf(
    [
      { title: msg.nameTitle, cell: ({ name }) => name },
      { title: 'url', least: 24, cell: ({ url }) => url },
      { title: msg.tokenTitle, cell: ({ has_token }) => (has_token ? msg.hasToken : '') },
      { title: msg.currentTitle, cell: ({ current }) => (current ? '*' : '') },
    ],
    describe(readSettings(surroundings)),
    msg.none,
  );
