import type { Intent, WriteOptions } from '../changes/model';
import { readFor } from '../changes/read';
import { write } from '../changes/write';
import type { Context } from '../cli/context';
import { kindOf } from '../conventions/namespaces';
import { CliError } from '../errors';
import type { TokenInfo } from '../nodeget/permissions';
import { noSuchNamespace } from '../nodeget/snapshot';
import { unique } from '../values/collections';
import { byText, quote } from '../values/text';

export async function list(context: Context): Promise<void> {
  const { out } = context;
  const client = await context.client();
  const [names, all] = await Promise.all([
    client.need<string[]>('kv_list_all_namespace'),
    client.may<{ tokens: TokenInfo[] }>('token_list_all_tokens'),
  ]);
  const tokenKeys = all && new Set(all.tokens.map(({ token_key }) => token_key));
  const namespaces = names.sort(byText).map((name) => {
    const kind = kindOf(name);
    return { name, kind: kind === 'token' && tokenKeys?.has(name) === false ? 'other' : kind };
  });
  if (out.wantsJson) return out.json(namespaces);
  if (namespaces.length === 0)
    out.note('No namespaces are listed. Create one: ngkv ns create global');
  await out.table(
    [{ title: 'name', least: 36 }, { title: 'kind' }],
    namespaces.map(({ name, kind }) => [name, kind]),
  );
}

async function prepare(
  context: Context,
  op: 'create-namespace' | 'delete-namespace',
  names: string[],
) {
  const snapshot = await context.snapshot();
  const intents = unique(names).map((namespace): Intent => ({ op, namespace }));
  await readFor(intents, snapshot);
  return { intents, snapshot };
}

export async function create(
  context: Context,
  input: WriteOptions & { name: string[]; ifAbsent?: boolean },
): Promise<void> {
  const request = await prepare(context, 'create-namespace', input.name);
  const existing = input.name.find((name) => request.snapshot.exists(name));
  if (existing !== undefined && !input.ifAbsent) {
    throw new CliError(
      'refused',
      `The namespace ${quote(existing)} already exists.`,
      'Add --if-absent to leave it as it is.',
    );
  }
  await write(context, { ...request, rerun: 'Run it again with --if-absent to finish it.' }, input);
}

export async function remove(
  context: Context,
  input: WriteOptions & { name: string[] },
): Promise<void> {
  const request = await prepare(context, 'delete-namespace', input.name);
  const missing = input.name.find((name) => request.snapshot.exists(name) === false);
  if (missing !== undefined) throw noSuchNamespace(missing);
  await write(
    context,
    { ...request, rerun: 'Run it again, for the namespaces that remain, to finish it.' },
    input,
  );
}
