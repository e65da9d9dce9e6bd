import { isUtf8 } from 'node:buffer';
import { createReadStream, statSync } from 'node:fs';
import { legacyHookDecode, normalizeEncoding } from '@exodus/bytes/encoding.js';
import { type CliError, reasonOf, usageError } from '../../core/errors';
import type { Message, Text } from '../../core/language';
import { at, common } from '../../core/messages';
import type { Surroundings } from '../../core/surroundings';
import { MAX_VALUE_BYTES } from '../../core/values/json';
import { msg } from './input.messages';

export interface InputOptions {
  /** For `-`, standard input. */
  surroundings: Surroundings;
  /** The most bytes to accept. */
  limit: number;
  encoding?: string;
}

export const REPLACEMENT = '\ufffd';

export function inputName(path: string): Text {
  return path === '-' ? msg.standardInput : path;
}

export async function readBytes(
  path: string,
  { limit, surroundings }: InputOptions,
): Promise<Buffer> {
  const parts: Buffer[] = [];
  let size = 0;
  try {
    for await (const part of path === '-'
      ? surroundings.stdin
      : createReadStream(path, { highWaterMark: 2 ** 20 })) {
      size += part.length;
      if (size > limit) break;
      parts.push(part);
    }
  } catch (error) {
    throw usageError(common.cannotRead({ name: inputName(path), reason: reasonOf(error) }));
  }
  if (size > limit) throw usageError(msg.tooLarge({ name: inputName(path), limit }));
  return Buffer.concat(parts);
}

/** When the text is `garbled`, each `REPLACEMENT` stands for bytes that are no text. */
export function decodeLossy(bytes: Buffer, label = 'utf-8'): { text: string; garbled: boolean } {
  const encoding = normalizeEncoding(label);
  if (!encoding || encoding === 'replacement') {
    throw usageError(msg.unknownEncoding({ label }), msg.commonEncodings);
  }
  const text = legacyHookDecode(bytes, encoding);
  return { text, garbled: text.includes(REPLACEMENT) && !(encoding === 'utf-8' && isUtf8(bytes)) };
}

export function garbledText(encoding: string | undefined): Message {
  return msg.garbled({ encoding: encoding ?? 'UTF-8' });
}

/** A file, or standard input for `-`. */
export async function readText(path: string, options: InputOptions): Promise<string> {
  const { text, garbled } = decodeLossy(await readBytes(path, options), options.encoding);
  if (!garbled) return text;
  const line = text.slice(0, text.indexOf(REPLACEMENT)).split('\n').length;
  throw usageError(at(msg.line({ name: inputName(path), line }), garbledText(options.encoding)));
}

/** A pipe that failed looks just like one that had nothing to say. */
function emptyInput(path: string): CliError {
  return usageError(msg.emptyPipe({ name: inputName(path) }), msg.howToStoreEmpty);
}

/** The text of a file that holds a value, to the last line break. An empty pipe is an error. */
export async function readValueFile(
  path: string,
  options: Omit<InputOptions, 'limit'>,
): Promise<string> {
  // There is room for UTF-16 and for indented JSON; the value itself is measured when it is
  // planned.
  const text = await readText(path, { ...options, limit: 4 * MAX_VALUE_BYTES });
  if (text === '' && (path === '-' || statSync(path).isFIFO() || statSync(path).isSocket()))
    throw emptyInput(path);
  return text;
}

/**
 * The value in such a text. A shell ends what it pipes with a line break, which is not part of it.
 */
export function valueIn(path: string, text: string): string {
  if (path !== '-') return text;
  const value = text.replace(/\r?\n$/, '');
  if (value === '') throw emptyInput(path);
  return value;
}
