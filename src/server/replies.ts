import { MASK } from '../core/conventions/secret-signs';
import { BadToken, CliError } from '../core/errors';
import { asInJson, isObject, type Json, parseJson } from '../core/values/json';
import { CODE, type Reply, type RpcError } from './codes';
import { msg } from './messages';
import { means } from './methods';

const UNSTORABLE = /unsupported Unicode escape|invalid byte sequence|index row (size|requires)/;
const BUSY = /database (table )?is locked/i;

function parseOrNothing(body: string): Json[] {
  try {
    return [parseJson(body)].flat();
  } catch {
    return [];
  }
}

/**
 * The JSON-RPC replies in a body, by id. A message may quote the request, so the secret is taken
 * out of it here.
 */
export function parseReplies(body: string, secret: string): Map<Json, Reply> {
  const replies = new Map<Json, Reply>();
  for (const each of parseOrNothing(body)) {
    const { id, result, error } = isObject(each) ? each : ({} as Record<string, undefined>);
    if (id === undefined) continue;
    if (isObject(error) && typeof error.message === 'string') {
      const message = error.message.replaceAll(asInJson(secret), MASK).replaceAll(secret, MASK);
      replies.set(id, { error: { code: Number(error.code), message } });
    } else if (result !== undefined && !error) replies.set(id, { result });
  }
  return replies;
}

export function isTooLarge(error: RpcError | undefined): boolean {
  return error?.code === CODE.requestTooLarge || error?.code === CODE.replyTooLarge;
}

export function isBadToken(error: RpcError): boolean {
  return (
    error.code === CODE.malformedToken || error.message === 'Permission denied: Invalid credentials'
  );
}

/** The token is known to the server, but may not do this. */
export function isDenied(error: RpcError): boolean {
  return error.code === CODE.denied && !isBadToken(error);
}

/** The call did nothing and may well work next time, as when SQLite was busy. */
export function isTransient(method: string, { error }: Reply): boolean {
  if (error?.code !== CODE.other && error?.code !== CODE.database) return false;
  return BUSY.test(error.message) || means(method, error, 'passing');
}

/**
 * Whether the error shows that the call took no effect. A database that dies after its commit gives
 * one too.
 */
export function provesFailure(method: string, error: RpcError): boolean {
  if (error.code === CODE.replyTooLarge) return false;
  if (![CODE.database, CODE.other, CODE.internal].some((code) => code === error.code)) return true;
  const isRefusal = [BUSY, UNSTORABLE, /unique constraint|is full/i].some((words) =>
    words.test(error.message),
  );
  return isRefusal || means(method, error, 'absent') || means(method, error, 'present');
}

export function toCliError(error: RpcError): CliError {
  const said = error.message
    .replace(/^((permission denied|database error|invalid input|other error): )+/i, '')
    .replace(/\.$/, '');
  if (isBadToken(error)) return new BadToken(msg.badToken, msg.tokenForms);
  if (means('kv_set_value', error, 'absent'))
    return new CliError('not-found', msg.notFound({ said }), msg.createNamespace);
  if (BUSY.test(error.message))
    return new CliError('server', msg.databaseLocked, msg.waitForDatabase);
  if (UNSTORABLE.test(error.message))
    return new CliError('usage', msg.unstorable({ said }), msg.postgresLimits);
  switch (error.code) {
    case CODE.denied:
      return new CliError('denied', msg.notAllowed({ said }), msg.seePermissions);
    case CODE.badInput:
      return new CliError('usage', msg.badInput({ said }));
    case CODE.requestTooLarge:
      return new CliError('server', error.text ?? msg.requestTooLarge({}), msg.sizeLimits);
    case CODE.replyTooLarge:
      return new CliError('server', msg.replyTooLarge, msg.raiseReplyLimit);
    case CODE.noSuchMethod:
      return new CliError('server', msg.noSuchMethod, msg.upgradeServer);
    default:
      return new CliError('server', msg.failed({ said }), msg.checkLog);
  }
}
