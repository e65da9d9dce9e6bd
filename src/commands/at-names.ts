import { kindOf, MARKER } from '../core/conventions/namespaces';
import { CliError } from '../core/errors';
import type { Message } from '../core/language';
import { shellCommand } from '../core/values/shell';
import { Fleet } from '../features/fleet/fleet';
import { msg } from './at-names.messages';
import type { Session } from './session';

/** For names that the server does not know, such as an agent that only a backup still has. */
export type OtherNames = (name: string) => Promise<string | undefined>;

/**
 * Each text as the namespace that it means: `@NAME` is that agent's, unless a namespace has that
 * very name.
 */
export async function resolveAtNames(
  session: Session,
  texts: string[],
  elsewhere?: OtherNames,
): Promise<string[]> {
  const isAtName = (text: string): boolean => /^@[^*]+$/.test(text);
  if (!texts.some(isAtName)) return texts;
  const snapshot = await session.unlockedSnapshot();
  const only = texts.filter(isAtName).map((text) => text.slice(1));
  const loading = Fleet.load(snapshot, {}, { only });
  await Promise.all([
    loading.catch(() => {}),
    // Reading any key shows whether a namespace of that very name exists.
    snapshot.loadKeys(only.map((name) => ({ namespace: `@${name}`, key: MARKER }))),
  ]);

  async function resolve(text: string): Promise<string> {
    if (!isAtName(text) || snapshot.exists(text)) return text;
    try {
      return (await loading).find(text.slice(1)).uuid;
    } catch (error) {
      const isUnknown = error instanceof CliError && error.code === 'not-found';
      const other = isUnknown ? await elsewhere?.(text.slice(1)) : undefined;
      // A token that may write to a namespace and nothing else cannot learn that it exists.
      const isBlind =
        error instanceof CliError && error.code === 'denied' && snapshot.exists(text) === undefined;
      const { grants } = await snapshot.client.identity();
      if (other || (isBlind && grants?.namespaces.has(text))) return other ?? text;
      throw error;
    }
  }
  return Promise.all(texts.map(resolve));
}

/** Patterns of `--only` and `--exclude`, with the same done to their namespaces. */
export async function resolvePatterns<T extends { only?: string[]; exclude?: string[] }>(
  session: Session,
  input: T,
  elsewhere?: OtherNames,
): Promise<T> {
  const parts = [...(input.only ?? []), ...(input.exclude ?? [])].map((text) =>
    text.split(/(?=\/)/),
  );
  const heads = await resolveAtNames(
    session,
    parts.map(([head = '']) => head),
    elsewhere,
  );
  const patterns = parts.map(([, ...rest], i) => [heads[i], ...rest].join(''));
  const count = input.only?.length ?? 0;
  return { ...input, only: input.only && patterns.slice(0, count), exclude: patterns.slice(count) };
}

/**
 * The hint for a missing namespace that is really an agent's name. Whatever goes wrong, there is
 * merely none.
 */
export async function agentHint(session: Session, namespace: string): Promise<Message | undefined> {
  if (!['other', 'token'].includes(kindOf(namespace))) return undefined;
  const fleet = await Fleet.load(await session.unlockedSnapshot(), {}).catch(() => undefined);
  if (!fleet?.called(namespace).length) return undefined;
  return msg.isAgentName({ atName: shellCommand(`@${namespace}`) });
}
