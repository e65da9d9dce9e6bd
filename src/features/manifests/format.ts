import { ruleNamed } from '../../core/conventions/catalogue';
import { typeFor } from '../../core/conventions/values';
import { entryOf } from '../../core/values/collections';
import { type Json, plain, toJson } from '../../core/values/json';
import { escapeDocument, sortedEntries } from '../../core/values/text';
import type { ScopeOptions } from '../../plan/scope';
import { MANIFEST_VERSION } from './sections';
import { doubtAbout } from './validate';
import { type Tree, toYaml } from './yaml-out';

export type Format = 'yaml' | 'json';
type Section = Map<string, Map<string, Tree>>;

/**
 * A value as `namespaces` spells it. Conversion gives every valid value back; any other it might
 * change, and the schema would refuse it, so that is `undefined`, and goes under `verbatim`.
 */
function convertible(namespace: string, key: string, stored: Json): Json | undefined {
  const type = typeFor(namespace, key);
  if (!type) return ruleNamed(key)?.homeOnly ? undefined : stored;
  const value = plain(stored);
  if (!type.isValid(value)) return undefined;
  return type.unitProblem?.(value) ? `${value}ms` : value;
}

function asJson(tree: Tree): Json {
  return tree instanceof Map
    ? Object.fromEntries([...tree].map(([key, value]) => [key, asJson(value)]))
    : tree;
}

/** What an export says beside its keys. */
export interface Preamble {
  prune?: ScopeOptions;
  deletedAgents?: string[];
}

/** A manifest that gives exactly this data when applied, sorted so that it diffs well. */
export function formatManifest(
  data: ReadonlyMap<string, ReadonlyMap<string, Json>>,
  format: Format,
  { prune, deletedAgents = [] }: Preamble = {},
): string {
  const [namespaces, verbatim]: [Section, Section] = [new Map(), new Map()];
  for (const [namespace, values] of sortedEntries(data)) {
    // `validate` takes a doubtful name for a mistake, unless it stands under `verbatim`.
    const isDoubted = doubtAbout(namespace) !== undefined;
    const converted = entryOf(isDoubted ? verbatim : namespaces, namespace, () => new Map());
    for (const [key, value] of sortedEntries(values)) {
      const spelt =
        isDoubted || doubtAbout(namespace, key) ? undefined : convertible(namespace, key, value);
      if (spelt === undefined) entryOf(verbatim, namespace, () => new Map()).set(key, value);
      else converted.set(key, spelt);
    }
  }
  const manifest = new Map<string, Tree>([['version', MANIFEST_VERSION]]);
  if (prune) manifest.set('prune', { ...prune });
  if (deletedAgents.length > 0) manifest.set('deleted_agents', deletedAgents);
  manifest.set('namespaces', namespaces);
  if (verbatim.size > 0) manifest.set('verbatim', verbatim);
  return format === 'yaml' ? toYaml(manifest) : `${escapeDocument(toJson(asJson(manifest), 2))}\n`;
}
