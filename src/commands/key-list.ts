import type { Context } from '../cli/context';
import { MARKER } from '../conventions/namespaces';
import { MASK } from '../conventions/secrets';
import { typeFor, valueInWords } from '../conventions/values';
import { CODE, isMissingNamespace } from '../nodeget/replies';
import { noSuchNamespace } from '../nodeget/snapshot';
import { bare, type Json } from '../values/json';
import { byText, shorten, sortedEntries } from '../values/text';
import { assertPrefix, readUnder } from './key-shared';

interface Input {
  ns: string;
  prefix?: string;
  values?: boolean;
  all?: boolean;
  secrets?: boolean;
}

async function keysOf(context: Context, namespace: string, prefix: string): Promise<string[]> {
  const client = await context.client();
  const { result, error } = await client.ask<string[]>('kv_get_all_keys', { namespace });
  if (!error) return result.filter((key) => key.startsWith(prefix));
  if (isMissingNamespace(error)) throw noSuchNamespace(namespace);
  // The right to read keys is enough to name them.
  if (error.code === CODE.denied) return [...(await readUnder(context, namespace, prefix)).keys()];
  throw await client.explain(error);
}

export async function list(
  context: Context,
  { ns: namespace, prefix = '', ...input }: Input,
): Promise<void> {
  const { out } = context;
  assertPrefix(prefix);
  const isListed = (key: string): boolean => input.all || key !== MARKER;
  if (!input.values) {
    const keys = (await keysOf(context, namespace, prefix))
      .filter(isListed)
      .sort(byText)
      .map((key) => (input.secrets ? key : out.mask(key)));
    if (out.wantsJson) return out.json(keys);
    if (keys.length === 0 && out.isTerminal) out.note('No keys.');
    return out.lines(keys);
  }

  const entries = sortedEntries(await readUnder(context, namespace, prefix)).filter(([key]) =>
    isListed(key),
  );
  const isHidden = ([key, value]: [string, Json]): boolean =>
    !input.secrets && out.isSecret(namespace, key, value);
  if (out.wantsJson) {
    out.warnOfLeftOut(entries.filter(isHidden).map(([key]) => key));
    return out.json(Object.fromEntries(entries.filter((entry) => !isHidden(entry))));
  }
  if (entries.length === 0 && out.isTerminal) out.note('No keys.');
  await out.table(
    [
      { title: 'key', least: 44 },
      { title: 'value', least: 16 },
    ],
    entries.map(([key, value]) => {
      if (isHidden([key, value])) return [key, { text: MASK, colour: 'dim' }];
      const type = typeFor(namespace, key);
      const isInvalid = type && !type.isValid(value);
      const text =
        isInvalid || type?.inWords ? valueInWords(type, value) : shorten(bare(value), 400);
      return [key, { text, piped: bare(value), colour: isInvalid ? 'red' : undefined }];
    }),
  );
}
