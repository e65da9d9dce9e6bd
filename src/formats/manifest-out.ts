import type { ValueType } from '../conventions/value-types';
import { readValue, typeFor } from '../conventions/values';
import { catching } from '../errors';
import { entryOf } from '../values/collections';
import { bare, type Json, sameValue, toJson } from '../values/json';
import { escapeDocument, sortedEntries } from '../values/text';
import { MANIFEST_VERSION } from './manifest';
import { type Tree, toYaml } from './yaml-out';

export type Format = 'yaml' | 'json';
type Section = Map<string, Map<string, Tree>>;

/** Whether the conversion of conventional keys would give this stored value back unchanged. */
function survives(type: ValueType, value: Json): boolean {
  if (value === null) return false;
  if (typeof value === 'object') return type.kind !== 'list' || !Array.isArray(value) || type.isValid(value);
  const back = catching(
    () => readValue(type, bare(value)).value,
    () => {},
  );
  return sameValue(back, value);
}

function plain(tree: Tree): Json {
  return tree instanceof Map ? Object.fromEntries([...tree].map(([key, value]) => [key, plain(value)])) : tree;
}

/** A manifest that gives exactly this data when applied, sorted so that it diffs well. */
export function formatManifest(data: ReadonlyMap<string, ReadonlyMap<string, Json>>, format: Format): string {
  const [namespaces, verbatim]: [Section, Section] = [new Map(), new Map()];
  for (const [namespace, values] of sortedEntries(data)) {
    const converted = entryOf(namespaces, namespace, () => new Map());
    for (const [key, value] of sortedEntries(values)) {
      const type = typeFor(namespace, key);
      if (type && !survives(type, value)) entryOf(verbatim, namespace, () => new Map()).set(key, value);
      else converted.set(key, type?.isValid(value) && type.doubt?.(value) ? `${value}ms` : value);
    }
  }
  const manifest = new Map<string, Tree>([
    ['version', MANIFEST_VERSION],
    ['namespaces', namespaces],
  ]);
  if (verbatim.size > 0) manifest.set('verbatim', verbatim);
  return format === 'yaml' ? toYaml(manifest) : `${escapeDocument(toJson(plain(manifest), 2))}\n`;
}
