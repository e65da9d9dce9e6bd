import { NoSuchNamespace, noSuchKey } from '../../nodeget/read-errors';
import { readKey } from '../../nodeget/reads';
import type { Json } from '../../values/json';
import { memberAt, noSuchMember } from '../../values/pointer';
import { showPath } from '../../values/text';
import { Document } from '../../view/model';
import type { Handler } from '../define';
import type * as commands from './get';

async function defaultValue(
  namespace: string,
  key: string,
  text: string,
  isMember: boolean,
): Promise<Json> {
  const { readValue, typeFor } = await import('../../conventions/values');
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
