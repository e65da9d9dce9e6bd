import { type Action, action } from '../../plan/steps';
import type { ResultOf } from '../../server/methods';
import type { TokenInfo, TokenLimit } from '../../server/permissions';
import { msg } from './messages';
import { tokenLabel } from './register';

export interface NewToken {
  username: string;
  password: string;
  token_limit: TokenLimit[];
  timestamp_to: number | null;
}

export type MadeToken = ResultOf<'token_create'>;

export function createToken(token: NewToken): Action {
  return action({
    op: 'create-token',
    target: token.username,
    description: msg.createStep({ name: token.username }),
    request: { method: 'token_create', params: { token_creation: { ...token } } },
  });
}

/** The token that an applied `createToken` step has made. */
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
