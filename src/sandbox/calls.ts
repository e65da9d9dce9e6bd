import { isUuid } from '../core/conventions/namespaces';
import { isObject, type Json, type JsonObject } from '../core/values/json';
import { CODE } from '../server/codes';

export type Method = (params: JsonObject) => Json;

/** A JSON-RPC error, in the real server's code and words. */
export class Refusal extends Error {
  constructor(
    readonly code: number,
    message: string,
    readonly data?: string,
  ) {
    super(message);
  }
}

export function denied(what: string): Refusal {
  return new Refusal(CODE.denied, `Permission denied: ${what}`);
}

export function badInput(what: string): Refusal {
  return new Refusal(CODE.badInput, `Invalid input: ${what}`);
}

export function notFound(what: string): Refusal {
  return new Refusal(CODE.notFound, `Not found in database: ${what}`);
}

export function databaseError(what: string): Refusal {
  return new Refusal(CODE.database, `Database error: ${what}`);
}

/** It has the code of a malformed token, whatever it is that is wrong. */
export function parseError(what: string): Refusal {
  return new Refusal(CODE.malformedToken, `Parse error: ${what}`);
}

export function invalidParams(why: string): Refusal {
  return new Refusal(CODE.invalidParams, 'Invalid params', why);
}

function param<T extends Json>(
  params: Json | undefined,
  name: string,
  isRight: (value: Json) => boolean,
): T {
  const value = isObject(params) ? params[name] : undefined;
  if (value === undefined) throw invalidParams(`missing field \`${name}\``);
  if (!isRight(value)) throw invalidParams(`invalid type for \`${name}\``);
  return value as T;
}

export const text = (params: Json, name: string): string =>
  param(params, name, (value) => typeof value === 'string' && value.isWellFormed());
export const list = (params: Json, name: string): Json[] => param(params, name, Array.isArray);
export const object = (params: Json, name: string): JsonObject => param(params, name, isObject);
export const anything = (params: Json, name: string): Json => param(params, name, () => true);
export const flag = (params: Json, name: string): boolean =>
  param(params, name, (value) => typeof value === 'boolean');
export const integer = (params: Json, name: string): number =>
  param(params, name, (value) => typeof value === 'bigint' || Number.isSafeInteger(value));

/** What `read` gives, or null for a member that is absent or null. */
export function optional<T>(
  read: (params: Json, name: string) => T,
  params: JsonObject,
  name: string,
): T | null {
  return (params[name] ?? null) === null ? null : read(params, name);
}

export function uuidOf(value: Json | undefined): string {
  const uuid = typeof value === 'string' ? value.toLowerCase() : '';
  if (!isUuid(uuid)) throw invalidParams('UUID parsing failed');
  return uuid;
}
