import { isObject, type Json, type JsonObject } from '../core/values/json';
import type { TokenLimit } from '../server/permissions';
import {
  badInput,
  databaseError,
  denied,
  integer,
  invalidParams,
  list,
  type Method,
  notFound,
  object,
  optional,
  parseError,
  text,
} from './calls';
import type { Caller, Tokens } from './tokens';

/** The server's permissions, by area. An action that ends in `=` takes a key, a field or a kind. */
const ACTIONS: Record<string, string> = {
  kv: 'list_all_namespace list_all_keys read= write= delete=',
  node_get: 'list_all_agent_uuid get_rt_pool delete_agent_uuid exec_sql',
  monitoring_uuid: 'list delete',
  static_monitoring: 'read= write delete',
  dynamic_monitoring: 'read= write delete',
  dynamic_monitoring_summary: 'read write delete',
  task: 'create= read= write= delete= listen',
  crontab: 'read write delete',
  crontab_result: 'read= delete=',
  js_result: 'read= delete=',
  js_worker: 'list_all_js_worker create read write delete run_defined_js_worker run_raw_js_worker',
  terminal: 'connect',
  static_bucket: 'read write delete',
  static_bucket_file: 'read write delete list',
  db: 'list read create update delete exec_sql',
};

function isPermission(permission: Json): boolean {
  const [[area = '', what] = [], extra] = isObject(permission) ? Object.entries(permission) : [];
  const action = isObject(what) ? `${Object.keys(what)}=` : String(what);
  return !extra && Boolean(ACTIONS[area]?.split(' ').includes(action));
}

function limitsIn(params: JsonObject, name: string): TokenLimit[] {
  return list(params, name).map((limit) => {
    const [scopes, permissions] = [list(limit, 'scopes'), list(limit, 'permissions')];
    if (!permissions.every(isPermission)) throw invalidParams('unknown variant of a permission');
    return { scopes, permissions } as TokenLimit;
  });
}

export function tokenMethods(tokens: Tokens): Record<string, Method> {
  /** The refusal quotes the name, as the real one does even when that is a whole token. */
  function named(name: string): Caller {
    const found = tokens.named(name);
    if (!found) throw notFound(`Token not found by key/username: ${name}`);
    return found;
  }

  return {
    token_get(params) {
      if (optional(text, params, 'supertoken') === null) return tokens.caller(params).info;
      tokens.assertSuper(params, 'query by username/token_key in token_get', 'supertoken');
      const name = text(params, 'token');
      return (/[:|]/.test(name) ? tokens.caller(params) : named(name)).info;
    },
    token_list_all_tokens(params) {
      tokens.assertSuper(params, 'list all tokens');
      return { tokens: tokens.all().map(({ info }) => info) };
    },
    token_create(params) {
      const given = object(params, 'token_creation');
      const creation = {
        token_limit: limitsIn(given, 'token_limit'),
        username: optional(text, given, 'username'),
        password: optional(text, given, 'password'),
        timestamp_from: optional(integer, given, 'timestamp_from'),
        timestamp_to: optional(integer, given, 'timestamp_to'),
      };
      const { username, password } = creation;
      tokens.assertSuper(params, 'create tokens', 'father_token');
      if ((username === null) !== (password === null))
        throw parseError('Username and Password must be both provided or both absent');
      if (username !== null && tokens.named(username))
        throw databaseError('Database insert error: UNIQUE constraint failed: token.username');
      const [key = '', secret = ''] = tokens.create(creation).split(':');
      return { key, secret };
    },
    token_edit(params) {
      const limits = limitsIn(params, 'limit');
      tokens.assertSuper(params, 'edit token limits');
      const target = named(text(params, 'target_token'));
      target.setLimits(limits);
      return { success: true, id: target.id, token_key: target.info.token_key };
    },
    token_roll_token_secret(params) {
      const [name = ''] = text(params, 'target_token').split(':');
      tokens.assertSuper(params, 'perform this operation');
      const [key = '', secret = ''] = tokens.rollSecret(named(name)).split(':');
      return { key, secret };
    },
    token_change_password(params) {
      const password = text(params, 'new_password');
      tokens.assertSuper(params, 'perform this operation');
      if (Buffer.byteLength(password) < 6)
        throw badInput('New password must be at least 6 characters long');
      tokens.setPassword(named(text(params, 'target_token')), password);
      return { success: true, message: 'Password changed successfully' };
    },
    token_delete(params) {
      const name = text(params, 'target_token');
      tokens.assertSuper(params, 'delete tokens');
      const target = named(name);
      if (target.isSuper) throw denied('SuperToken cannot be deleted');
      tokens.delete(target);
      return {
        matched_by: target.info.token_key === name ? 'token_key' : 'username',
        message: `Token ${name} deleted successfully by SuperToken`,
        rows_affected: 1,
      };
    },
  };
}
