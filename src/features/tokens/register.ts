import { CliError } from '../../core/errors';
import type { Message } from '../../core/language';
import type { Client } from '../../server/client';
import type { TokenInfo } from '../../server/permissions';
import { deniedRead } from '../../server/read-errors';
import { allTokens } from '../../server/server-facts';
import { msg } from './messages';

export interface Register {
  tokens: TokenInfo[];
  superKey: string;
}

/** The server's tokens, which only the super token may see or change. */
export async function readRegister(client: Client): Promise<Register> {
  const [tokens, { info }] = await Promise.all([allTokens(client), client.identity()]);
  if (tokens) return { tokens, superKey: info.token_key };
  throw deniedRead(msg.onlySuper);
}

export function tokenLabel({ token_key, username }: TokenInfo): string {
  return username === null ? token_key : `${token_key} (${username})`;
}

/**
 * The token to change, by its key, its name or the whole `KEY:SECRET`. What was typed may be a
 * secret, so it is neither sent nor quoted.
 */
export function tokenToChange(
  { tokens, superKey }: Register,
  typed: string,
  ifSuper?: Message,
): TokenInfo {
  const found =
    tokens.find(({ token_key }) => token_key === typed.trim().split(':')[0]) ??
    tokens.find(({ username }) => username === typed);
  if (!found) throw new CliError('not-found', msg.noSuchToken, msg.listThem);
  if (found.token_key === superKey) throw new CliError('refused', msg.isSuper, ifSuper);
  return found;
}
