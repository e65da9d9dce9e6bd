import { NoSuchNamespace, noSuchKey } from '../../nodeget/read-errors';
import { readKey } from '../../nodeget/reads';
import type { Json } from '../../values/json';
import { Document } from '../../view/model';
import type { Handler } from '../define';
import type * as commands from './get';

async function defaultValue(namespace: string, key: string, text: string): Promise<Json> {
  const { readValue, typeFor } = await import('../../conventions/values');
  return readValue(typeFor(namespace, key), text).value;
}

export const get: Handler<typeof commands.get> = async (
  session,
  { ns: namespace, key, default: fallback },
) => {
  const found = await readKey(await session.client(), { namespace, key }).catch((error) => {
    if (fallback === undefined || !(error instanceof NoSuchNamespace)) throw error;
    return undefined;
  });
  if (found === undefined && fallback === undefined) throw noSuchKey(namespace, key);
  const value =
    found === undefined ? await defaultValue(namespace, key, fallback as string) : found;
  return {
    json: () => value,
    parts: () => [typeof value === 'string' ? new Document(value, true) : { json: value }],
    showsSecrets: true,
  };
};
