import type { Context } from '../cli/context';
import { readValue, typeFor } from '../conventions/values';
import { CliError } from '../errors';
import type { Client } from '../nodeget/client';
import { readItems } from '../nodeget/reads';
import { isMissingNamespace } from '../nodeget/replies';
import { noSuchNamespace } from '../nodeget/snapshot';
import type { Json } from '../values/json';
import { quote, shellCommand } from '../values/text';

/** The server answers `null` for an absent key too. A token that can neither list nor read by prefix cannot tell. */
async function isStored(client: Client, namespace: string, key: string): Promise<boolean> {
  const rows = await readItems(client, [{ namespace, key: `${key}*` }]);
  const keys =
    rows?.map((row) => row.key) ?? (await client.may<string[]>('kv_get_all_keys', { namespace }));
  return keys?.includes(key) ?? false;
}

export async function get(
  context: Context,
  input: { ns: string; key: string; default?: string },
): Promise<void> {
  const { out } = context;
  const { ns: namespace, key } = input;
  const client = await context.client();
  const { result, error } = await client.ask<Json>('kv_get_value', { namespace, key });
  if (error && !isMissingNamespace(error)) throw await client.explain(error);

  let value = result === null && !(await isStored(client, namespace, key)) ? undefined : result;
  if (value === undefined && input.default !== undefined)
    value = readValue(typeFor(namespace, key), input.default).value;
  if (value === undefined) {
    if (error) throw noSuchNamespace(namespace);
    const hint = `List the keys: ${shellCommand('ngkv', 'key', 'list', namespace)}`;
    throw new CliError('not-found', `There is no key ${quote(key)} in ${namespace}.`, hint);
  }
  if (out.wantsJson || typeof value !== 'string') out.json(value);
  else out.document(`${value}\n`);
}
