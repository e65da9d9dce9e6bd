import { pathOf } from '../changes/model';
import type { Context } from '../cli/context';
import { ruleFor } from '../conventions/catalogue';
import { MARKER } from '../conventions/namespaces';
import { CliError } from '../errors';
import { type Destination, deliver, fileOf } from '../local/deliver';
import { type Format, formatManifest } from '../manifests/format';
import { type ScopeOptions, scopeOf } from '../manifests/scope';
import { deniedRead, noSuchNamespace } from '../nodeget/snapshot';
import { withProgress } from '../terminal/progress';
import { unique } from '../values/collections';
import type { Json } from '../values/json';

interface Input extends ScopeOptions, Destination {
  ns: string[];
  format?: Format;
  state?: boolean;
}

export async function exportStore(context: Context, input: Input): Promise<void> {
  const { out } = context;
  const scope = scopeOf(input);
  const snapshot = await context.snapshot();
  const named = input.ns.length > 0;
  const candidates = named ? unique(input.ns) : await snapshot.reachable();
  if (!candidates)
    throw new CliError(
      'denied',
      'This token may not list namespaces.',
      'Name those to export: ngkv export global',
    );
  const names = candidates.filter(scope.hasNamespace);
  const unread = await withProgress(out, 'Reading', scope.load(snapshot, names));

  const missing = names.find((name) => named && snapshot.exists(name) === false);
  if (missing !== undefined) throw noSuchNamespace(missing);
  if (unread.length > 0)
    throw deniedRead('all that the export would hold; narrow it with --only', unread.slice(0, 20));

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
      const isHidden = !input.secrets && out.isSecret(namespace, key, value);
      if (isHidden) leftOut.push(pathOf({ namespace, key }));
      return !isHidden;
    });
    if (kept.length > 0 || scope.hasKey(namespace, MARKER)) data.set(namespace, new Map(kept));
  }

  if (input.only && data.size === 0 && leftOut.length === 0)
    throw new CliError(
      'not-found',
      'Nothing matches --only; nothing was exported.',
      'List the namespaces: ngkv ns list',
    );

  const file = fileOf(input);
  const text = formatManifest(
    data,
    input.format ?? ((file ? /\.json$/i.test(file) : out.wantsJson) ? 'json' : 'yaml'),
  );
  deliver(out, input, text, {
    keys: [...data.values()].reduce((sum, { size }) => sum + size, 0),
    namespaces: data.size,
  });
  if (!named && !snapshot.listsAll)
    out.warn('This token sees only some namespaces; there may be others.');
  out.warnOfLeftOut(leftOut);
}
