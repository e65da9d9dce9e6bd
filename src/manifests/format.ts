import { ruleNamed } from '../conventions/catalogue';
import { typeFor } from '../conventions/values';
import { entryOf } from '../values/collections';
import { type Json, toJson } from '../values/json';
import { escapeDocument, sortedEntries } from '../values/text';
import { MANIFEST_VERSION } from './manifest';
import { type Tree, toYaml } from './yaml-out';

export type Format = 'yaml' | 'json';
type Section = Map<string, Map<string, Tree>>;

/** Conversion gives every valid value back as it was. Any other it might change, and the schema would refuse it. */
function isVerbatim(namespace: string, key: string, value: Json): boolean {
  const type = typeFor(namespace, key);
  return type ? !type.isValid(value) : Boolean(ruleNamed(key)?.homeOnly);
}

function plain(tree: Tree): Json {
  return tree instanceof Map
    ? Object.fromEntries([...tree].map(([key, value]) => [key, plain(value)]))
    : tree;
}

/** A manifest that gives exactly this data when applied, sorted so that it diffs well. */
export function formatManifest(
  data: ReadonlyMap<string, ReadonlyMap<string, Json>>,
  format: Format,
): string {
  const [namespaces, verbatim]: [Section, Section] = [new Map(), new Map()];
  for (const [namespace, values] of sortedEntries(data)) {
    const converted = entryOf(namespaces, namespace, () => new Map());
    for (const [key, value] of sortedEntries(values)) {
      if (isVerbatim(namespace, key, value))
        entryOf(verbatim, namespace, () => new Map()).set(key, value);
      else converted.set(key, typeFor(namespace, key)?.unitProblem?.(value) ? `${value}ms` : value);
    }
  }
  const manifest = new Map<string, Tree>([
    ['version', MANIFEST_VERSION],
    ['namespaces', namespaces],
  ]);
  if (verbatim.size > 0) manifest.set('verbatim', verbatim);
  return format === 'yaml' ? toYaml(manifest) : `${escapeDocument(toJson(plain(manifest), 2))}\n`;
}
