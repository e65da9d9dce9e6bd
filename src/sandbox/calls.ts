import { CODE } from '../nodeget/replies';
import { isObject, type Json, type JsonObject } from '../values/json';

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
