import { GLOBAL } from '../../core/conventions/namespaces';
import { isContainer, isObject, type Json, toJson } from '../../core/values/json';
import type { Client } from '../../server/client';
import { means } from '../../server/methods';
import type { TokenInfo } from '../../server/permissions';
import type { Snapshot } from '../../server/snapshot';

/** Where the dashboard keeps the tokens that it offers to themes. */
export const THEME_TOKENS = { namespace: GLOBAL, key: 'theme_token' };
/** A theme's settings. Like every file in a bucket, it is public. */
export const THEME_FILE = 'config.json';

const KEY_AND_SECRET = /[A-Za-z0-9]{16}:[A-Za-z0-9]{32}/g;

/** A token as a theme holds it. A theme may list several servers, so it may be another's. */
export interface HeldToken {
  /** With its secret. */
  token: string;
  /** The address of the server that it is listed for. */
  address?: string;
}

export interface ThemeFile {
  bucket: string;
  /** Absent when the server failed to read the file. */
  tokens?: HeldToken[];
}

function entriesIn(value: Json): HeldToken[] {
  if (!isContainer(value)) return [];
  if (!isObject(value) || typeof value.token !== 'string')
    return Object.values(value).flatMap(entriesIn);
  const { token, backend_url } = value;
  return [{ token, address: typeof backend_url === 'string' ? backend_url : undefined }];
}

/** The listed tokens, and any others in the text: JSON that is broken is just as public. */
function tokensIn(text: string): HeldToken[] {
  let listed: HeldToken[];
  try {
    listed = entriesIn(JSON.parse(text));
  } catch {
    listed = [];
  }
  const strays = new Set(text.match(KEY_AND_SECRET));
  for (const { token } of listed) strays.delete(token);
  return [...listed, ...[...strays].map((token) => ({ token }))];
}

/** The tokens in `global/theme_token`, which the snapshot must have read. */
export function presetTokens(snapshot: Snapshot): HeldToken[] {
  return tokensIn(toJson(snapshot.values(GLOBAL).get(THEME_TOKENS.key) ?? null));
}

/** The settings in every bucket, in two round trips; `undefined` for any but the super token. */
export async function readThemeFiles(client: Client): Promise<ThemeFile[] | undefined> {
  async function read(bucket: string): Promise<ThemeFile[]> {
    const method = 'static-bucket-file_read';
    const { result, error } = await client.ask(method, { name: bucket, path: THEME_FILE });
    if (error) return means(method, error, 'absent') ? [] : [{ bucket }];
    return [{ bucket, tokens: tokensIn(new TextDecoder().decode(Buffer.from(result, 'base64'))) }];
  }
  const buckets = await client.may('static-bucket_list');
  return buckets && (await Promise.all(buckets.map(read))).flat();
}

/** Whether the held token has this one's key or user name. Its secret may still be an old one. */
export function isHeld({ token_key, username }: TokenInfo, { token }: HeldToken): boolean {
  const [name, separator] = token.trim().split(/([:|])/);
  return name === (separator === '|' ? username : token_key);
}

/** Whether `global/theme_token` or a theme's settings hold the token. */
export async function isThemeToken(snapshot: Snapshot, token: TokenInfo): Promise<boolean> {
  const [files = []] = await Promise.all([
    readThemeFiles(snapshot.client),
    snapshot.loadKeys([THEME_TOKENS]),
  ]);
  const held = [...presetTokens(snapshot), ...files.flatMap(({ tokens = [] }) => tokens)];
  return held.some((each) => isHeld(token, each));
}
