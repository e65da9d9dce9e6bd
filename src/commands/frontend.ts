import { type Intent, set as setTo, type WriteOptions } from '../changes/model';
import { write } from '../changes/write';
import type { Context } from '../cli/context';
import { FRONTEND_PARTS } from '../conventions/catalogue';
import { DEFAULT_THEME, FRONTEND_PREFIX, TOKEN_KEY } from '../conventions/namespaces';
import { MASK } from '../conventions/secrets';
import { usageError } from '../errors';
import { CODE } from '../nodeget/replies';
import { deniedRead, HIDDEN } from '../nodeget/snapshot';
import { bare } from '../values/json';
import { escapeDocument } from '../values/text';

interface Target {
  theme?: string;
  tokenKey?: string;
}

interface SetInput extends Target, WriteOptions {
  title?: string;
  description?: string;
  headFile?: string;
  bodyFile?: string;
  encoding?: string;
}

function themeNamespace({ theme = DEFAULT_THEME, tokenKey }: Target): string {
  if (tokenKey !== undefined && !TOKEN_KEY.test(tokenKey)) {
    throw usageError(
      '--token-key takes 16 letters and digits: the part of a token before the colon, never its secret.',
    );
  }
  return theme.startsWith(FRONTEND_PREFIX) ? theme : FRONTEND_PREFIX + theme;
}

export async function get(
  context: Context,
  input: Target & { merge?: 'prefer' | 'join'; secrets?: boolean },
): Promise<void> {
  const { out } = context;
  const theme = themeNamespace(input);
  const sources = FRONTEND_PARTS.map(({ key, tokenKey }) => [
    { namespace: theme, key },
    ...(input.tokenKey && tokenKey ? [{ namespace: input.tokenKey, key: tokenKey }] : []),
  ]);
  const snapshot = await context.snapshot();
  await snapshot.loadKeys(sources.flat());
  const unread = sources
    .flat()
    .filter(({ namespace, key }) => snapshot.get(namespace, key) === HIDDEN);
  if (unread.length === sources.flat().length) throw deniedRead(theme);
  for (const { namespace, key } of unread) out.warn(`This token may not read ${namespace}/${key}.`);

  const parts = FRONTEND_PARTS.map(({ name }, i): [string, string | null] => {
    const texts = (sources[i] ?? []).flatMap(({ namespace, key }) => {
      const value = snapshot.values(namespace).get(key) ?? undefined;
      return value === undefined
        ? []
        : !input.secrets && out.isSecret(namespace, key, value)
          ? MASK
          : bare(value);
    });
    const filled = texts.filter((text) => text !== '');
    return [
      name,
      texts.length === 0
        ? null
        : input.merge === 'join'
          ? filled.join('\n')
          : (filled.at(-1) ?? ''),
    ];
  });
  if (out.wantsJson) return out.json(Object.fromEntries(parts));
  if (!out.isTerminal)
    return out.table(
      [],
      parts.map(([name, text]) => [name, text ?? '']),
    );
  for (const [name, text] of parts) {
    out.write(
      `${out.paint.bold(name)}\n${text ? escapeDocument(text.trimEnd()).replace(/^/gm, '  ') : out.paint.dim('  (not set)')}\n`,
    );
  }
}

export async function set(context: Context, input: SetInput): Promise<void> {
  const { tokenKey, headFile, bodyFile, encoding } = input;
  const theme = themeNamespace(input);
  if (headFile === '-' && bodyFile === '-')
    throw usageError('Standard input can stand for only one of the files.');
  const read = async (path: string | undefined): Promise<string | undefined> =>
    path &&
    (await import('../local/input')).readValueFile(path, {
      surroundings: context.surroundings,
      encoding,
    });
  const given = { ...input, head: await read(headFile), body: await read(bodyFile) };

  const intents = FRONTEND_PARTS.flatMap((part): Intent[] => {
    const value = given[part.name];
    if (value === undefined) return [];
    if (!tokenKey) return [setTo(theme, part.key, { value })];
    if (part.tokenKey) return [setTo(tokenKey, part.tokenKey, { value })];
    throw usageError(
      `A token has no ${part.name} of its own.`,
      `Set --${part.name} for the theme, without --token-key.`,
    );
  });
  if (intents.length === 0)
    throw usageError(
      'There is nothing to set.',
      'Give --title, --description, --head-file or --body-file.',
    );
  await write(context, { intents, create: true }, input);

  const client = await context.client();
  const owner = tokenKey
    ? await client
        .ask('token_get', { token: tokenKey, supertoken: client.connection.token })
        .catch(() => undefined)
    : undefined;
  if (owner?.error?.code === CODE.notFound)
    context.out.warn(`No token has the key ${tokenKey}, so no visitor will get this.`);
}
