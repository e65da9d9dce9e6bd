import { readFileSync } from 'node:fs';
import * as v from 'valibot';
import { errnoOf, reasonOf } from '../../core/errors';
import type { Message } from '../../core/language';
import { parseJson } from '../../core/values/json';
import { isFromNewerRelease } from './settings';
import { msg } from './stored.messages';

/** Why a file cannot be used. It is a whole sentence. */
export type Unusable = Message;

/** Reads a JSON file of the history or of tracking. Returns `undefined` if there is no such file. */
export function readStored<Schema extends v.GenericSchema>(
  path: string,
  schema: Schema,
): { data: v.InferInput<Schema> } | { unusable: Unusable } | undefined {
  try {
    const data: unknown = parseJson(readFileSync(path, 'utf8'));
    if (v.is(schema, data)) return { data };
    return { unusable: isFromNewerRelease(data) ? msg.newer : msg.damaged };
  } catch (error) {
    if (errnoOf(error) === 'ENOENT') return undefined;
    return { unusable: errnoOf(error) ? msg.unreadable({ reason: reasonOf(error) }) : msg.damaged };
  }
}
