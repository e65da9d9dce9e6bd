import type { Json } from '../../core/values/json';
import { memberAt, noSuchMember } from '../../core/values/pointer';
import { showPath } from '../../core/values/text';
import { Document } from '../../core/view';
import { NoSuchNamespace, noSuchKey } from '../../server/read-errors';
import { readKey } from '../../server/reads';
import type { Handler } from '../define';
import type * as commands from './get';

async function defaultValue(
  namespace: string,
  key: string,
  text: string,
  isMember: boolean,
): Promise<Json> {
  const { readValue, typeFor } = await import('../../core/conventions/values');
  return readValue(isMember ? undefined : typeFor(namespace, key), text).value;
}

export const get: Handler<typeof commands.get> = async (
  session,
  { ns: namespace, key, path = [], default: fallback },
) => {
  const found = await readKey(await session.client(), { namespace, key }).catch((error) => {
    if (fallback === undefined || !(error instanceof NoSuchNamespace)) throw error;
    return undefined;
  });
  let value = memberAt(found, path);
  if (value === undefined) {
    if (fallback !== undefined)
      value = await defaultValue(namespace, key, fallback, path.length > 0);
    else if (found === undefined) throw noSuchKey(namespace, key);
    else throw noSuchMember(showPath(namespace, key), found, path);
  }
  return {
    json: () => value,
    parts: () => [typeof value === 'string' ? new Document(value, true) : { json: value }],
    showsSecrets: true,
  };
};
