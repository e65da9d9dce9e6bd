import { usageError } from '../errors';
import type { Message } from '../language';
import {
  assertParsable,
  assertStorable,
  type Json,
  parseJson,
  parseNumber,
  toJson,
} from '../values/json';
import { msg } from './messages';

/**
 * JSON that someone wrote. The error gives a position and never quotes the text, which may be a
 * secret.
 */
export function readJson(text: string, hint?: Message): Json {
  assertParsable(text);
  let value: Json;
  try {
    value = parseJson(text);
  } catch (error) {
    const position = /position (\d+)/.exec((error as Error).message)?.[1];
    throw usageError(msg.notJson({ position: position ? Number(position) + 1 : undefined }), hint);
  }
  assertStorable(value);
  return value;
}

function printsBack(text: string): boolean {
  return (
    /^(0|-?[1-9]\d*)$/.test(text) ||
    (Number.isFinite(Number(text)) && toJson(Number(text)) === text)
  );
}

/**
 * The value of a key without a convention: JSON where the text plainly is JSON, and a string
 * otherwise.
 */
export function inferValue(text: string): Json {
  if (/^\s*[[{]/.test(text)) {
    return readJson(text, msg.jsonOrText);
  }
  if (text === 'true' || text === 'false' || text === 'null') return JSON.parse(text);
  if (printsBack(text)) return parseNumber(text);
  if (!text.startsWith('"')) return text;
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

/** The text that `inferValue` reads back as `value`. */
export function inferableText(value: Json): string {
  if (typeof value !== 'string') return toJson(value);
  return !/^\s*[[{]/.test(value) && inferValue(value) === value ? value : toJson(value);
}
