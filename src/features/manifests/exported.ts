import type { Surroundings } from '../../core/surroundings';
import { entryOf } from '../../core/values/collections';
import type { Json } from '../../core/values/json';
import { readText } from '../../state/local/input';
import { Budget, MAX_MANIFEST_BYTES } from './budget';
import { readNode } from './node-values';
import type { YamlEntry, YamlNode } from './yaml-nodes';
import { parseYaml } from './yaml-tree';

const WITH_KEYS = ['namespaces', 'verbatim'];
const SECTIONS = ['version', ...WITH_KEYS, 'prune', 'deleted_agents'];

function entriesIn(node: YamlNode | undefined): YamlEntry[] {
  return node?.kind === 'map' ? node.entries : [];
}

/**
 * The keys of an exported manifest, by namespace. It gives `undefined`, or throws, for a file that
 * no export could have written, such as one with `!env` or `!file`.
 */
export async function readExportedManifest(
  file: string,
  surroundings: Surroundings,
): Promise<Map<string, Map<string, Json>> | undefined> {
  const text = await readText(file, { surroundings, limit: MAX_MANIFEST_BYTES });
  const [root, ...others] = parseYaml(text, file, new Budget(surroundings.prepareHeap)).documents;
  const sections = entriesIn(root);
  const isLaidOut =
    sections[0]?.key === 'version' && sections.every(({ key }) => SECTIONS.includes(key));
  if (others.length > 0 || !isLaidOut) return undefined;
  const json = text.trimStart().startsWith('{');
  const data = new Map<string, Map<string, Json>>();
  for (const section of sections.filter(({ key }) => WITH_KEYS.includes(key))) {
    for (const { key: namespace, value: keys } of entriesIn(section.value)) {
      const values = entryOf(data, namespace, () => new Map());
      for (const { key, value } of entriesIn(keys))
        values.set(key, readNode(value, undefined, { json }).value);
    }
  }
  return data;
}
