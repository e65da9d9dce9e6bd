import { set as setTo, type WriteOptions } from '../changes/model';
import { readFor } from '../changes/read';
import { write } from '../changes/write';
import type { Context } from '../cli/context';
import { readJson } from '../conventions/free-values';
import { type Reading, readValue, typeFor } from '../conventions/values';
import { CliError, usageError } from '../errors';
import { JSON_NUMBER, type Json, parseNumber, sameValue } from '../values/json';
import { assertKey } from './key-shared';

export interface KeyInput extends WriteOptions {
  ns: string;
  key: string;
  type?: 'string' | 'json';
  createNs?: boolean;
}

interface Input extends KeyInput {
  value?: string;
  file?: string;
  encoding?: string;
  ifAbsent?: boolean;
  ifValue?: string;
}

export function readTyped({ ns, key, type }: KeyInput, text: string): Reading {
  if (type) return { value: type === 'string' ? text : readJson(text) };
  try {
    return readValue(typeFor(ns, key), text);
  } catch (error) {
    throw error instanceof CliError
      ? usageError(`${ns}/${key}: ${error.message}`, error.hint)
      : error;
  }
}

async function givenText(
  { surroundings }: Context,
  { value, file, encoding }: Input,
): Promise<string> {
  if ((value === undefined) === (file === undefined)) {
    throw usageError('Give either a VALUE or --file.', 'To read standard input, use --file -');
  }
  return (
    value ??
    (await import('../local/input')).readValueFile(file as string, { surroundings, encoding })
  );
}

/** `--if-value` also takes what `key get` printed, and a number in any spelling. */
function says(text: string, value: Json | undefined): boolean {
  return value === text || (JSON_NUMBER.test(text) && sameValue(value, parseNumber(text)));
}

export async function set(context: Context, input: Input): Promise<void> {
  const { ns, key, ifAbsent, ifValue } = input;
  assertKey(key);
  const intents = [setTo(ns, key, readTyped(input, await givenText(context, input)))];
  const expected = ifValue === undefined ? undefined : readTyped(input, ifValue).value;
  const snapshot = await context.snapshot();
  await readFor(intents, snapshot);

  const current = ifAbsent || expected !== undefined ? snapshot.need(ns, key) : undefined;
  if (
    expected !== undefined &&
    snapshot.exists(ns) !== false &&
    !sameValue(current, expected) &&
    !says(ifValue ?? '', current)
  ) {
    const state = current === undefined ? 'is absent' : 'holds another value than --if-value';
    throw new CliError('refused', `${ns}/${key} ${state}; nothing was written.`);
  }
  const kept = ifAbsent && current !== undefined;
  await write(
    context,
    {
      intents: kept ? [] : intents,
      snapshot,
      create: input.createNs,
      idle: kept ? `${ns}/${key} exists, and is left as it is.` : undefined,
    },
    input,
  );
}
