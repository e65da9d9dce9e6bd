import { FRONTEND_PARTS, FRONTEND_REACH } from '../../core/conventions/catalogue';
import { DEFAULT_THEME, FRONTEND_PREFIX, TOKEN_KEY } from '../../core/conventions/namespaces';
import type { Secrets } from '../../core/conventions/secrets';
import { usageError } from '../../core/errors';
import { bare } from '../../core/values/json';
import { showPath } from '../../core/values/text';
import { Guarded, type Line, stored, withNotes } from '../../core/view';
import { type Intent, type SetIntent, set as setTo } from '../../plan/model';
import { msg as serverMsg } from '../../server/messages';
import { deniedRead } from '../../server/read-errors';
import { isUnknownTokenKey } from '../../server/server-facts';
import { HIDDEN } from '../../server/snapshot';
import type { Handler } from '../define';
import { write } from '../writing/carry-out';
import type * as commands from './frontend';
import { msg } from './messages';

function themeNamespace({
  theme = DEFAULT_THEME,
  tokenKey,
}: {
  theme?: string;
  tokenKey?: string;
}): string {
  if (tokenKey !== undefined && !TOKEN_KEY.test(tokenKey)) {
    throw usageError(msg.notTokenKey);
  }
  return theme.startsWith(FRONTEND_PREFIX) ? theme : FRONTEND_PREFIX + theme;
}

function partLines([name, text]: [string, string | null]): Line[] {
  const body: Line[] = text
    ? text
        .trimEnd()
        .split('\n')
        .map((line) => `  ${line}`)
    : [['  ', { text: msg.notSet, colour: 'dim' }]];
  return [{ text: msg.part({ name }), colour: 'bold' }, ...body];
}

export const get: Handler<typeof commands.get> = async (session, input) => {
  const theme = themeNamespace(input);
  const sources = FRONTEND_PARTS.map(({ key, tokenKey }) => [
    { namespace: theme, key },
    ...(input.tokenKey && tokenKey ? [{ namespace: input.tokenKey, key: tokenKey }] : []),
  ]);
  const snapshot = await session.snapshot();
  await snapshot.loadKeys(sources.flat());
  const unread = sources
    .flat()
    .filter(({ namespace, key }) => snapshot.get(namespace, key) === HIDDEN);
  if (unread.length === sources.flat().length)
    throw deniedRead(serverMsg.mayNotRead({ path: theme }));
  for (const { namespace, key } of unread)
    session.note(serverMsg.mayNotRead({ path: showPath(namespace, key) }));

  const texts = (secrets: Secrets): [string, string | null][] =>
    FRONTEND_PARTS.map(({ name }, i) => {
      const values = (sources[i] ?? []).map(({ namespace, key }) =>
        stored(namespace, key, snapshot.values(namespace).get(key)).resolve(secrets),
      );
      const present = values.filter((value) => value !== null).map((value) => bare(value));
      const filled = present.filter((text) => text !== '');
      if (present.length === 0) return [name, null];
      return [name, input.merge === 'join' ? filled.join('\n') : (filled.at(-1) ?? '')];
    });
  return {
    json: () => new Guarded((secrets) => Object.fromEntries(texts(secrets))),
    parts: () => [new Guarded(async (secrets) => [{ lines: texts(secrets).flatMap(partLines) }])],
    piped: () => [
      new Guarded(async (secrets) => [
        { columns: [], rows: texts(secrets).map(([name, text]) => [name, text ?? '']) },
      ]),
    ],
    showsSecrets: input.secrets,
  };
};

export const set: Handler<typeof commands.set> = async (session, input) => {
  const { tokenKey, headFile, bodyFile, encoding } = input;
  const theme = themeNamespace(input);
  if (headFile === '-' && bodyFile === '-') throw usageError(msg.stdinTwice);
  type Given = Pick<SetIntent, 'value' | 'fromEmpty'> | undefined;
  const typed = (value: string | undefined): Given => (value === undefined ? undefined : { value });
  async function read(path: string | undefined): Promise<Given> {
    if (!path) return undefined;
    const { readValueFile, valueIn } = await import('../../state/local/input');
    const value = valueIn(
      path,
      await readValueFile(path, { surroundings: session.surroundings, encoding }),
    );
    return { value, fromEmpty: value.trim() === '' ? 'file' : undefined };
  }
  const given = {
    title: typed(input.title),
    description: typed(input.description),
    head: await read(headFile),
    body: await read(bodyFile),
  };

  const intents = FRONTEND_PARTS.flatMap((part): Intent[] => {
    const reading = given[part.name];
    if (!reading) return [];
    if (!tokenKey) return [setTo(theme, part.key, reading)];
    if (part.tokenKey) return [setTo(tokenKey, part.tokenKey, reading)];
    throw usageError(msg.notForToken({ name: part.name }), msg.setForTheme({ name: part.name }));
  });
  if (intents.length === 0) {
    throw usageError(msg.nothingToSet, msg.whatToGive);
  }
  const view = await write(session, intents, input, { create: true });
  const isOrphan = tokenKey && (await isUnknownTokenKey(await session.client(), tokenKey));
  return withNotes(view, [isOrphan ? msg.noSuchToken({ key: tokenKey }) : FRONTEND_REACH]);
};
