import { randomBytes } from 'node:crypto';
import type { Secrets } from '../../core/conventions/secrets';
import { type Action, action } from '../../plan/steps';
import type { ResultOf } from '../../server/methods';
import type { TokenInfo, TokenLimit } from '../../server/permissions';
import { agentTokenLimits, agentTokenNames } from './agent-tokens';
import { msg } from './messages';
import { tokenLabel } from './register';

export interface NewToken {
  username: string;
  password: string;
  token_limit: TokenLimit[];
  timestamp_to: number | null;
}

export type MadeToken = ResultOf<'token_create'>;

/** The server takes a name only with a password, which is a second way in: nobody learns this one. */
export function unknownPassword(secrets: Secrets): string {
  const password = randomBytes(32).toString('hex');
  secrets.hide(password);
  return password;
}

export function createToken(token: NewToken): Action {
  return action({
    op: 'create-token',
    target: token.username,
    description: msg.createStep({ name: token.username }),
    request: { method: 'token_create', params: { token_creation: { ...token } } },
  });
}

export function createAgentToken(uuid: string, secrets: Secrets): Action {
  const token = { token_limit: agentTokenLimits(uuid), timestamp_to: null };
  const password = unknownPassword(secrets);
  const [usual, encoded] = agentTokenNames(uuid);
  return {
    ...createToken({ ...token, password, username: usual }),
    fallback: createToken({ ...token, password, username: encoded }),
  };
}

export function rollSecret(token: TokenInfo): Action {
  return action({
    op: 'rotate-token',
    target: token.token_key,
    description: msg.rotateStep({ name: tokenLabel(token) }),
    request: { method: 'token_roll_token_secret', params: { target_token: token.token_key } },
  });
}

/** A new secret leaves `username|password` working, and the server cannot remove a password. */
export function discardPassword(token: TokenInfo, secrets: Secrets): Action {
  const params = { target_token: token.token_key, new_password: unknownPassword(secrets) };
  return action({
    op: 'change-password',
    target: token.token_key,
    description: msg.passwordStep({ name: tokenLabel(token) }),
    request: { method: 'token_change_password', params },
  });
}

/** The token that an applied `createToken` or `rollSecret` step has made. */
export function madeBy({ result }: Action): MadeToken {
  return result as MadeToken;
}

export function editToken(token: TokenInfo, limit: TokenLimit[]): Action {
  return action({
    op: 'update-token',
    target: token.token_key,
    description: msg.updateStep({ name: tokenLabel(token) }),
    request: { method: 'token_edit', params: { target_token: token.token_key, limit } },
  });
}

export function deleteToken({
  token_key,
  username,
}: Pick<TokenInfo, 'token_key' | 'username'>): Action {
  return action({
    op: 'delete-token',
    target: token_key,
    description: msg.deleteStep({ name: username ?? token_key }),
    request: { method: 'token_delete', params: { target_token: token_key } },
    removes: true,
  });
}
