import { readFileSync } from 'node:fs';
import * as v from 'valibot';
import { errnoOf, reasonOf } from '../../core/errors';
import { parseJson } from '../../core/values/json';
import { isFromNewerRelease } from './settings';

/** Why a file cannot be used. It follows the word "is". */
export type Unusable = 'damaged' | 'from a newer ngkv' | `unreadable (${string})`;

/** Reads a JSON file of the history or of tracking. Returns `undefined` if there is no such file. */
export function readStored<Schema extends v.GenericSchema>(
  path: string,
  schema: Schema,
): { data: v.InferInput<Schema> } | { unusable: Unusable } | undefined {
  try {
    const data: unknown = parseJson(readFileSync(path, 'utf8'));
    if (v.is(schema, data)) return { data };
    return { unusable: isFromNewerRelease(data) ? 'from a newer ngkv' : 'damaged' };
  } catch (error) {
    if (errnoOf(error) === 'ENOENT') return undefined;
    return { unusable: errnoOf(error) ? `unreadable (${reasonOf(error)})` : 'damaged' };
  }
}
