import { pathOf } from '../changes/model';
import { isMasked } from '../changes/view';
import type { Context } from '../cli/context';
import { ruleFor } from '../conventions/catalogue';
import { MARKER } from '../conventions/namespaces';
import { CliError } from '../errors';
import { type Format, formatManifest } from '../formats/manifest-out';
import { type ScopeOptions, scopeOf } from '../formats/scope';
import { OWNER_ONLY, saveFile } from '../local/files';
import { deniedRead, noSuchNamespace } from '../nodeget/snapshot';
import { withProgress } from '../terminal/progress';
import { unique } from '../values/collections';
import type { Json } from '../values/json';
import { plural, shorten } from '../values/text';

interface Input extends ScopeOptions {
  ns: string[];
  output?: string;
  format?: Format;
  secrets?: boolean;
  state?: boolean;
}

export async function exportStore(context: Context, input: Input): Promise<void> {
  const { out } = context;
  const scope = scopeOf(input);
  const snapshot = await context.snapshot();
  const named = input.ns.length > 0;
  const candidates = named ? unique(input.ns) : await snapshot.reachable();
  if (!candidates)
    throw new CliError('denied', 'This token may not list namespaces.', 'Name those to export: ngkv export global');
  const names = candidates.filter(scope.hasNamespace);
  const unread = await withProgress(out, 'Reading', scope.load(snapshot, names));

  const missing = names.find((name) => named && snapshot.exists(name) === false);
  if (missing !== undefined) throw noSuchNamespace(missing);
  if (unread.length > 0) throw deniedRead('all that the export would hold; narrow it with --only', unread.slice(0, 20));

  const leftOut: string[] = [];
  const data = new Map<string, Map<string, Json>>();
  for (const namespace of names.filter((name) => snapshot.exists(name) !== false)) {
    const kept = [...snapshot.values(namespace)].filter(([key, value]) => {
      if (
        key === MARKER ||
        !scope.hasKey(namespace, key) ||
        (!input.state && ruleFor(namespace, key)?.role === 'state')
      )
        return false;
      const isHidden = !input.secrets && isMasked(out, namespace, key, value);
      if (isHidden) leftOut.push(pathOf({ namespace, key }));
      return !isHidden;
    });
    if (kept.length > 0 || scope.hasKey(namespace, MARKER)) data.set(namespace, new Map(kept));
  }

  const file = input.output === '-' ? undefined : input.output;
  const text = formatManifest(data, input.format ?? ((file ? /\.json$/i.test(file) : out.wantsJson) ? 'json' : 'yaml'));
  if (file) saveFile(file, text, input.secrets ? OWNER_ONLY : undefined);
  else out.document(text);

  const counts = { namespaces: data.size, keys: [...data.values()].reduce((sum, { size }) => sum + size, 0) };
  const { grants } = await snapshot.client.identity();
  if (!named && grants && !grants.allows('kv', 'list_all_namespace'))
    out.warn('This token sees only some namespaces; there may be others.');
  if (leftOut.length > 0)
    out.warn(
      `Left out ${plural(leftOut.length, 'secret')} (--secrets includes them): ${shorten(leftOut.join(', '), 300)}`,
    );
  if (file && out.wantsJson) out.json({ file, ...counts });
  else if (file)
    out.note(`Wrote ${plural(counts.keys, 'key')} in ${plural(counts.namespaces, 'namespace')} to ${file}.`);
}
