import { GLOBAL } from '../../core/conventions/namespaces';
import type { Message } from '../../core/language';
import { unique } from '../../core/values/collections';
import type { Client } from '../../server/client';
import { parseEndpoint, serverRoot } from '../../server/endpoint';
import type { TokenInfo } from '../../server/permissions';
import { isBadToken } from '../../server/replies';
import type { Snapshot } from '../../server/snapshot';
import { type HeldToken, isHeld, presetTokens, type ThemeFile } from '../tokens/themes';
import { msg } from './theme.messages';

/** A token of this server that a theme holds. */
export interface ThemeToken {
  /** The bucket whose settings hold it. Absent for one in `global/theme_token`. */
  bucket?: string;
  /** Its key, where that can be told from its secret. */
  key?: string;
  /** What the server takes it for. Absent when the server refuses it. */
  info?: TokenInfo;
  isSuper: boolean;
}

/** One spelling for an address, or none for what is no address. */
function rootOf(address: unknown): string[] {
  try {
    return typeof address === 'string' ? [serverRoot(parseEndpoint(address).url)] : [];
  } catch {
    return [];
  }
}

/**
 * Tells this server's tokens from those of others. A token is this server's if its key is known
 * here, or if it is listed for one of this server's addresses. ngkv may reach the server at another
 * address than visitors do, so the tokens themselves show which other addresses those are.
 */
function ownTest(
  snapshot: Snapshot,
  held: HeldToken[],
  presets: HeldToken[],
  tokens: TokenInfo[],
): (each: HeldToken) => boolean {
  const keys = new Set(tokens.map(({ token_key }) => token_key));
  const hasKnownKey = ({ token }: HeldToken): boolean => keys.has(token.trim().split(':')[0] ?? '');
  const presetRoots = unique(presets.flatMap(({ address }) => rootOf(address)));
  const roots = new Set([
    ...rootOf(snapshot.client.url),
    ...rootOf(snapshot.values(GLOBAL).get('agent_config_ws_url')),
    ...held.filter(hasKnownKey).flatMap(({ address }) => rootOf(address)),
    // The dashboard lists its own server there, and only a person adds another.
    ...(presetRoots.length === 1 ? presetRoots : []),
  ]);
  return (each) => hasKnownKey(each) || rootOf(each.address).some((root) => roots.has(root));
}

function infoOf(client: Client, token: string): Promise<TokenInfo | undefined> {
  return client.once(`theme token ${token}`, async () => {
    const { result, error } = await client.ask('token_get', { token });
    if (error && !isBadToken(error)) throw client.refusal(error);
    return result;
  });
}

/**
 * Asks the server about its own tokens in themes, in one round trip. No other token is sent
 * anywhere. `files` and `tokens` are what the super token sees.
 */
export async function surveyThemes(
  snapshot: Snapshot,
  files: ThemeFile[] | undefined,
  tokens: TokenInfo[],
): Promise<{ tokens: ThemeToken[]; notes: Message[] }> {
  const { client } = snapshot;
  const { info: self, grants } = await client.identity();
  const presets = presetTokens(snapshot);
  const held: (HeldToken & { bucket?: string })[] = [
    ...presets,
    ...(files ?? []).flatMap(({ bucket, tokens = [] }) =>
      tokens.map((each) => ({ ...each, bucket })),
    ),
  ];
  const isOwn = ownTest(snapshot, held, presets, tokens);
  // Two servers may have the same user name, so only its password shows whose such a token is.
  const mayBeOwn = (each: HeldToken): boolean =>
    isOwn(each) || tokens.some((token) => isHeld(token, each));
  const asked = await Promise.all(
    held
      .filter(mayBeOwn)
      .map(async (each) => ({ ...each, info: await infoOf(client, each.token) })),
  );
  const own = asked
    .filter((each) => each.info || isOwn(each))
    .map(({ bucket, token, info }) => ({
      bucket,
      key: info?.token_key ?? /^[A-Za-z0-9]{16}(?=:)/.exec(token)?.[0],
      info,
      isSuper: !grants && info?.token_key === self.token_key,
    }));

  const bucketsWhere = (test: (file: ThemeFile) => boolean): string[] =>
    (files ?? []).filter(test).map(({ bucket }) => bucket);
  const unread = bucketsWhere((file) => !file.tokens);
  const foreign = bucketsWhere(
    (file) => Boolean(file.tokens?.length) && !own.some(({ bucket }) => bucket === file.bucket),
  );
  const notes = [
    !files && presets.length > 0 ? msg.needsSuper : [],
    unread.length > 0 ? msg.unread({ buckets: unread }) : [],
    foreign.length > 0 ? msg.allForeign({ buckets: foreign }) : [],
  ];
  return { tokens: own, notes: notes.flat() };
}
