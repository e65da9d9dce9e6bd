import { resolve } from 'node:path';
import type { Context } from '../cli/context';
import { CliError, usageError } from '../errors';
import { checkedToken, contextNamed, readCertificates, readSmallFile } from '../local/connection';
import { readSettings, type Settings, updateSettings } from '../local/settings';
import { parseEndpoint } from '../nodeget/endpoint';
import { byText, quote } from '../values/text';

/** The token to save; `''` when there is none, and the context will use the environment's. */
async function readToken(context: Context): Promise<string> {
  const { tokenFile } = context.options;
  if (tokenFile) return checkedToken(await readSmallFile(tokenFile));
  const token = process.stdin.isTTY
    ? await (await import('../terminal/prompts')).password('Token (empty for none)')
    : await readSmallFile('-');
  return token.trim() && checkedToken(token.trim());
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

async function change({ out }: Context, update: (settings: Settings) => string): Promise<void> {
  let done = '';
  await updateSettings((settings) => {
    done = update(settings);
  });
  if (out.wantsJson) return out.json(describe(readSettings()));
  out.note(done);
  const overriding = ['NODEGET_URL', 'NGKV_CONTEXT'].find((variable) => process.env[variable]);
  if (overriding) out.warn(`${overriding} is set, and comes before the current context.`);
}

export async function add(
  context: Context,
  { name, force }: { name: string; force?: boolean },
): Promise<void> {
  const { url: typed, caFile } = context.options;
  if (!typed)
    throw usageError(
      'A context needs --url.',
      `For example: ngkv context add ${name} --url https://nodeget.example.com`,
    );
  if (!/^[\p{L}\p{N}_][\p{L}\p{N}_.@-]*$/u.test(name))
    throw usageError("A context's name is made of letters, digits and _ . @ -");
  const { url } = parseEndpoint(typed);
  const assertFree = ({ contexts }: Settings): void => {
    if (force || !contexts.some((each) => each.name === name)) return;
    throw new CliError(
      'refused',
      `The context ${quote(name)} already exists.`,
      'Add --force to replace it.',
    );
  };
  assertFree(readSettings());
  if (caFile) await readCertificates(caFile);
  const token = await readToken(context);

  await change(context, (settings) => {
    assertFree(settings);
    const saved = { name, url, token: token || undefined, ca_file: caFile && resolve(caFile) };
    // Only the very first context becomes current by itself: adding one must not redirect anyone's commands.
    if (settings.contexts.length === 0) settings.current_context = name;
    settings.contexts = [...settings.contexts.filter((each) => each.name !== name), saved];
    const next =
      settings.current_context === name
        ? 'It is the current context; try: ngkv status'
        : `Switch to it: ngkv context use ${name}`;
    return `Saved ${name} (${url})${token ? '' : ' with no token, so it will use NODEGET_TOKEN'}. ${next}`;
  });
}

export function use(context: Context, { name }: { name: string }): Promise<void> {
  return change(context, (settings) => {
    const { url } = contextNamed(settings, name);
    settings.current_context = name;
    return `Now using ${name} (${url}).`;
  });
}

export function remove(context: Context, { name }: { name: string }): Promise<void> {
  return change(context, (settings) => {
    const removed = contextNamed(settings, name);
    settings.contexts = settings.contexts.filter((each) => each !== removed);
    if (settings.current_context !== name) return `Removed ${name}.`;
    settings.current_context = undefined;
    return `Removed ${name}. No context is current now.`;
  });
}

export async function list({ out }: Context): Promise<void> {
  const contexts = describe(readSettings());
  if (out.wantsJson) return out.json(contexts);
  if (contexts.length === 0)
    out.note('No context is saved. Add one: ngkv context add NAME --url URL');
  await out.table(
    [{ title: 'name' }, { title: 'url', least: 24 }, { title: 'token' }, { title: 'current' }],
    contexts.map(({ name, url, has_token, current }) => [
      name,
      url,
      has_token ? 'saved' : '',
      current ? '*' : '',
    ]),
  );
}
